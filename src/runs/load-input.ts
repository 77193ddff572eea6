/** Reads and checks all input into the spool, before anything is paid for. */
import { basename, dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { AssizeError, RowProblem } from "../base/errors.js";
import { count, isRecord, shorten } from "../base/text.js";
import { resolveDataset } from "../datasets/fetch.js";
import { languageOfPath } from "../languages/guess.js";
import { FIELD_NAMES } from "../records/field-names.js";
import { loadImages } from "../records/images.js";
import { joinTask, programsOfRow, samplesOfRow, taskIdOf } from "../records/interpret.js";
import { folderNameOf, isFolder, readFolder } from "../records/read/folder.js";
import { type RowSource, readRows } from "../records/read/read-rows.js";
import { type BadRow, InputError, MOST_PROBLEMS_SHOWN } from "../records/row.js";
import type { Fields, Sample } from "../records/sample.js";
import { answerOf } from "../replies/answer.js";
import { type Input, nameOf, Reading, type TaskTaker } from "./reading.js";
import { missingField, type Scorer } from "./scorer.js";
import type { Spool, Spooled } from "./spool.js";
import { type Named, TaskFinder } from "./task-finder.js";
import { runsTests, TestsCheck } from "./tests-check.js";

export interface Loaded {
  skipped: BadRow[];
  /** How many of those were rows of samples, not of tasks. */
  skippedSamples: number;
  /** Some metric will show a judge an image. */
  hasImages: boolean;
}

export function sampleOf({ fields, file }: Spooled, spool: Spool): Sample {
  const joined = joinTask(fields, spool.task(fields.task_id)) as Spooled["fields"];
  return { ...joined, ...answerOf(joined, file) };
}

/** For a command that has tasks and no samples. `accept` may throw a `RowProblem`. Gives the rows that were skipped. */
export async function loadTasks(input: Input, spool: Spool, accept: TaskTaker): Promise<BadRow[]> {
  const reading = new Reading(input);
  await reading.tasks(spool, accept);
  reading.unseenColumns.check();
  return reading.skipped;
}

export async function loadInput(input: Input, scorers: Scorer[], spool: Spool): Promise<Loaded> {
  const reading = new Reading(input);
  const { skipped } = reading;
  const testsCheck = scorers.some(runsTests) ? new TestsCheck() : undefined;
  const taskIds = input.sources.some(isFolder) ? new Map<string, string>() : undefined;
  await reading.tasks(spool, (task) => {
    testsCheck?.task(task);
    const folder = folderNameOf(task.task_id);
    if (taskIds?.get(folder) !== folder) taskIds?.set(folder, task.task_id);
  });
  const skippedTasks = skipped.length;

  const samplesIn = input.takesReferences ? programsOfRow : samplesOfRow;
  let seq = 0;
  let empty = 0;
  const showsImages = scorers.some((scorer) => scorer.showsImages);
  let checkedImages: string | undefined;
  for (const source of input.sources) {
    const model = defaultModel(source, input.sources);
    // A folder of samples is often named after its data set.
    const rows = isFolder(source)
      ? readFolder(source, { ...input, taskIds, languageOfPath })
      : readRows(await resolveDataset(source, input.progress, input.signal), model, input);
    const finder = new TaskFinder(spool, nameOf(source, model), input.warn);
    const habits = new Map<string, boolean>();
    await reading.each(rows, nameOf(source, model), (row) => {
      const task = (own: Named): Fields | undefined => finder.taskOf(own, row);
      for (const own of samplesIn(row, input.columns, input.warn, { habits, task })) {
        const given = { ...own, task_id: finder.idOf(own, row) };
        const author = isNamedAfter(row.place.file, given.task_id)
          ? basename(dirname(resolve(row.place.file)))
          : model;
        const spooled = { seq, file: row.place.file, fields: withDefaults(given, author, seq, input, spool) };
        const sample = sampleOf(spooled, spool);
        if (testsCheck && isStray(given, sample, scorers, input, spool)) {
          testsCheck.addStray(row.place, sample.task_id);
          continue;
        }
        input.onSample?.(sample, row);
        checkNeeds(sample, scorers, input, spool);
        const taskTests = spool.task(sample.task_id)?.tests;
        testsCheck?.sample(sample, given.tests !== undefined && taskTests === undefined);
        if (
          testsCheck &&
          given.tests !== undefined &&
          taskTests !== undefined &&
          !isPartOf(given.tests, taskTests)
        )
          input.warn(`${row.place.file} has tests of its own. Where a task has tests, only those are run.`);
        if (showsImages && sample.images && sample.images.join() !== checkedImages) {
          loadImages(sample.images);
          checkedImages = sample.images.join();
        }
        if (sample.code.trim() === "") empty++;
        spool.add({ ...spooled, language: sample.language, cluster: sample.variant_of });
        seq++;
      }
    });
    finder.finish();
  }

  reading.unseenColumns.check();
  if (skipped.length > 0 && (!input.skipInvalid || seq === 0))
    throw new InputError(skipped.slice(0, MOST_PROBLEMS_SHOWN), !input.skipInvalid);
  if (testsCheck?.strays.length) {
    if (seq === 0) throw new AssizeError(testsCheck.describeMismatch());
    input.warn(testsCheck.describeStrays());
    for (const stray of testsCheck.strays) skipped.push(stray);
  }
  if (empty > 0) input.warn(`${count(empty, "sample")} ${empty === 1 ? "has" : "have"} no code at all.`);
  return { skipped, skippedSamples: skipped.length - skippedTasks, hasImages: checkedImages !== undefined };
}

/** Samples often carry a copy of their task's row, or of some of its columns. */
function isPartOf(own: unknown, whole: unknown): boolean {
  return isDeepStrictEqual(isRecord(own) && isRecord(whole) ? { ...whole, ...own } : own, whole);
}

/** MultiPL-E writes a file for each task, in a folder for the model. */
function isNamedAfter(file: string, taskId: string | undefined): boolean {
  return file.includes(".json") && basename(file).replace(/(\.results)?\.json(\.gz)?$/, "") === taskId;
}

/** Data sets drop tasks from one version to the next, so old samples name tasks that can no longer be tested. */
function isStray(given: Fields, sample: Sample, scorers: Scorer[], input: Input, spool: Spool): boolean {
  if (input.tasks === undefined || given.task_id === undefined || spool.task(given.task_id)) return false;
  const canStay = input.skipInvalid && scorers.some((scorer) => missingField(scorer, sample) === undefined);
  return sample.tests === undefined && !canStay;
}

/** The file's name; its path where names alone would merge two models, as with `a/preds.json` and `b/preds.json`. */
export function defaultModel(source: RowSource, all: RowSource[]): string {
  if (typeof source !== "string") return "samples";
  if (source === "-") return "stdin";
  const stem = (path: string): string =>
    isFolder(path)
      ? basename(resolve(path))
      : basename(path)
          .replace(/\.gz$/i, "")
          .replace(/(?<=[^\\/])\.[a-z]\w{0,7}$/i, "");
  const isShared = all.some(
    (other) => typeof other === "string" && other !== source && stem(other) === stem(source),
  );
  return isShared ? source : stem(source);
}

function withDefaults(
  given: Fields,
  model: string,
  seq: number,
  input: Input,
  spool: Spool,
): Spooled["fields"] {
  const known = [given.task_id ?? given.id].find((id) => id !== undefined && spool.task(id));
  const task = known === undefined ? undefined : spool.task(known);
  const problem = given.problem ?? (task?.problem === undefined ? input.problem : undefined);
  const statement = problem ?? given.prompt;
  const task_id =
    given.task_id ?? known ?? (statement === undefined ? (given.id ?? `sample-${seq}`) : taskIdOf(statement));
  return {
    ...given,
    task_id,
    id: given.id ?? `${task_id}#${spool.sizeOf(task_id)}`,
    model: given.model ?? model,
    problem,
    language: given.language ?? task?.language ?? input.language,
  };
}

/** With `--skip-invalid`, a sample stays as long as some metric can score it. */
export function checkNeeds(sample: Sample, scorers: Scorer[], input: Input, spool: Spool): void {
  const lacks = scorers.flatMap((scorer) => {
    const field = missingField(scorer, sample);
    return field === undefined ? [] : [{ metric: scorer.name, field }];
  });
  if (!lacks[0] || (input.skipInvalid && lacks.length < scorers.length)) return;
  const { metric, field } = lacks[0];
  let fix = (FIELD_NAMES as string[]).includes(field)
    ? `Add it, or name its column with --column ${field}=NAME.`
    : "Add a column of that name.";
  if (input.tasks !== undefined && !spool.task(sample.task_id))
    fix = `Its task "${shorten(sample.task_id, 80)}" is not in the tasks file.`;
  else if (field === "tests")
    fix =
      "Add it, join it with --tasks FILE or a name such as --tasks humaneval+, or name its column with --column tests=NAME.";
  else if (field === "instructions")
    fix =
      "Add it, join it with --tasks FILE, pass --rules FILE, or name its column with --column instructions=NAME.";
  else if (field === "problem")
    fix =
      'Add it, join it with --tasks FILE, pass --problem "…", or name its column with --column problem=NAME.';
  throw new RowProblem(`${metric} needs the field "${field}", which this sample lacks. ${fix}`);
}
