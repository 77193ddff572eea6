import { AssizeError } from "../../base/errors.js";
import { datasetOfTask, tasksOfDataset } from "../../datasets/evalplus/options.js";
import { resolveDataset } from "../../datasets/fetch.js";
import { joinTask, samplesOfRow, taskOfRow } from "../../input/interpret.js";
import { readTests } from "../../input/read-tests.js";
import { languageOfPath } from "../../languages/guess.js";
import { languageNamed } from "../../languages/list.js";
import { folderNameOf, isFolder, readFolder } from "../../records/read/folder.js";
import type { ReadOptions } from "../../records/read/options.js";
import { type RowSource, readRows } from "../../records/read/read-rows.js";
import { atPlace, describePlace, isBad, type Row, type RowOrBad } from "../../records/row.js";
import type { Fields, Sample } from "../../records/sample.js";
import { UnseenColumns } from "../../records/unseen-columns.js";
import { answerOf } from "../../replies/answer.js";
import type { Plan } from "../../replies/program/program.js";
import { Spool } from "../../runs/spool.js";
import { TaskFinder } from "../../runs/task-finder.js";
import { feedbackFor } from "../shared/feedback.js";
import { toReadOptions } from "../shared/reading.js";
import type { SampleFileOptions } from "./options.js";

export interface SampleRow {
  row: Row;
  /** Several if the row holds a list of programs. */
  samples: [Sample, ...Sample[]];
  /** Tasks were read for it, and its own is not among them. */
  isStray: boolean;
}

export class SampleFile {
  /** The ids of all the tasks that have been read, by `folderNameOf`. */
  readonly taskIds = new Map<string, string>();
  readonly reading: ReadOptions;
  private readonly spool: Spool;
  private readonly unseenColumns: UnseenColumns;
  private readonly datasets = new Set<string>();
  private readonly plans = new Map<string, Plan>();

  constructor(
    private readonly path: string,
    private readonly options: SampleFileOptions,
  ) {
    if (typeof path !== "string" || path === "")
      throw new AssizeError("Name a file or a folder of samples, such as --samples samples.jsonl.");
    if (options.tasks !== undefined && options.dataset !== undefined)
      throw new AssizeError("--dataset and --tasks both name the tasks. Choose one.");
    this.reading = toReadOptions(options, feedbackFor(options));
    this.unseenColumns = new UnseenColumns(this.reading.columns);
    this.spool = new Spool(0);
  }

  async *rows(): AsyncGenerator<SampleRow> {
    const { tasks, dataset, signal } = this.options;
    const isNamed = tasks !== undefined || dataset !== undefined;
    if (tasks !== undefined) await this.readTasks(tasks);
    if (dataset !== undefined) await this.readDataset(dataset);
    let isEmpty = true;
    const { columns, warn } = this.reading;
    const finder = new TaskFinder(this.spool, this.path, warn);
    const habits = new Map<string, boolean>();
    for await (const read of isFolder(this.path)
      ? readFolder(this.path, { ...this.reading, taskIds: this.taskIds, languageOfPath })
      : readRows(this.path, this.path, this.reading)) {
      signal?.throwIfAborted();
      isEmpty = false;
      const row = sound(read);
      this.unseenColumns.see(row);
      const given = interpreted(row, () =>
        samplesOfRow(row, columns, warn, { habits, task: (own) => finder.taskOf(own, row) }).map((own) => ({
          ...own,
          task_id: finder.idOf(own, row),
        })),
      );
      const { id, task_id = id ?? "", tests } = given[0] as Fields;
      const implied = isNamed || tests !== undefined ? undefined : datasetOfTask(task_id);
      if (implied) await this.readDataset(implied);
      const task = this.spool.task(task_id);
      const samples = given.map((fields) => {
        const joined = joinTask(fields, task);
        joined.language ??= this.options.language;
        return { id: task_id, model: "", ...joined, task_id, ...answerOf(joined, row.place.file) };
      });
      const isStray = (isNamed || implied !== undefined) && !task && tests === undefined;
      yield { row, samples: samples as SampleRow["samples"], isStray };
    }
    finder.finish();
    if (isEmpty) throw new AssizeError(`${this.path} holds no rows. Check that it was written completely.`);
    this.unseenColumns.check();
  }

  /** What a sample's tests are like, without their cases. */
  planOf(sample: Sample, row: Row): Plan {
    if (sample.tests === undefined) {
      const named = sample.columns.entry_point;
      const entryPoint = typeof named === "string" && named ? named : undefined;
      // With nothing to say what is wanted, code that reads input may be the whole point.
      const reads = languageNamed(sample.language)?.replies?.usage.reads.test(sample.code);
      const isScript = !entryPoint && sample.completion === undefined && reads;
      return {
        entryPoint,
        suites: isScript ? [{ name: "", form: "stdin", cases: [] }] : [],
      };
    }
    const isShared = sample.tests === this.spool.task(sample.task_id)?.tests;
    let plan = isShared ? this.plans.get(sample.task_id) : undefined;
    if (!plan) {
      const { entryPoint, language, suites } = interpreted(row, () => readTests(sample));
      plan = {
        entryPoint,
        language,
        suites: suites.map((each) => (each.form === "code" ? each : { ...each, cases: [] })),
      };
      if (isShared) this.plans.set(sample.task_id, plan);
    }
    return plan;
  }

  close(): void {
    this.spool.close();
  }

  private async readDataset(name: string): Promise<void> {
    const dataset = String(name).toLowerCase();
    if (this.datasets.has(dataset)) return;
    this.datasets.add(dataset);
    const version = dataset === "mbpp" ? this.options.mbppVersion : undefined;
    await this.readTasks(tasksOfDataset({ dataset, version }));
  }

  private async readTasks(tasks: RowSource): Promise<void> {
    const { onProgress = () => {}, signal } = this.options;
    for await (const read of readRows(
      await resolveDataset(tasks, onProgress, signal),
      "tasks",
      this.reading,
    )) {
      const row = sound(read);
      this.unseenColumns.see(row);
      const task = interpreted(row, () => taskOfRow(row, this.reading.columns));
      this.spool.putTask(task.task_id, task);
      this.taskIds.set(folderNameOf(task.task_id), task.task_id);
    }
  }
}

function sound(row: RowOrBad): Row {
  if (isBad(row)) throw new AssizeError(`${describePlace(row.place)}: ${row.problem}`);
  return row;
}

function interpreted<T>(row: Row, interpret: () => T): T {
  const result = atPlace(row.place, () => ({ value: interpret() }));
  if (isBad(result)) throw new AssizeError(`${describePlace(result.place)}: ${result.problem}`);
  return result.value;
}
