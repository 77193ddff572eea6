/** Reads and checks all input into the spool, before anything is paid for. */
import { basename, dirname, resolve } from "node:path";
import { AssizeError, RowProblem } from "../base/errors.js";
import { count, shorten } from "../base/text.js";
import { resolveDataset } from "../datasets/fetch.js";
import { joinTask, programsOfRow, samplesOfRow } from "../input/interpret.js";
import { languageOfPath } from "../languages/guess.js";
import { findQueryLanguage } from "../records/database.js";
import { FIELD_NAMES } from "../records/field-names.js";
import { loadImages } from "../records/images.js";
import { folderNameOf, isFolder, readFolder } from "../records/read/folder.js";
import { type RowSource, readRows } from "../records/read/read-rows.js";
import { decidesRepository, withRepository } from "../records/repository.js";
import { type BadRow, describePlace, InputError, MOST_PROBLEMS_SHOWN, type Place } from "../records/row.js";
import type { Fields, Sample } from "../records/sample.js";
import { taskIdOf } from "../records/sample.js";
import { answerOf } from "../replies/answer.js";
import { type Input, nameOf, Reading, type TaskTaker } from "./reading.js";
import { missingField, type Needs } from "./scorer.js";
import type { Spool, Spooled } from "./spool.js";
import { type Named, TaskFinder } from "./task-finder.js";

export interface Loaded {
  skipped: BadRow[];
  /** How many of those were rows of samples, not of tasks. */
  skippedSamples: number;
  /** Some metric will show a judge an image. */
  hasImages: boolean;
}

export function sampleOf({ fields, file }: Pick<Spooled, "fields" | "file">, spool: Spool): Sample {
  const joined = joinTask(fields, spool.task(fields.task_id)) as Spooled["fields"];
  return Object.assign(joined, spool.answers.get(fields) ?? answerOf(joined, file));
}

/** For a command that has tasks and no samples. `accept` may throw a `RowProblem`. Gives the rows that were skipped. */
export async function loadTasks(input: Input, spool: Spool, accept: TaskTaker): Promise<BadRow[]> {
  const reading = new Reading(input);
  await reading.tasks(spool, accept);
  reading.unseenColumns.check();
  return reading.skipped;
}

export async function loadInput(input: Input, scorers: Needs[], spool: Spool): Promise<Loaded> {
  const reading = new Reading(input);
  const { skipped } = reading;
  const checks = scorers.flatMap((scorer) => scorer.checkInput?.(input, spool) ?? []);
  const taskIds = input.sources.some(isFolder) ? new Map<string, string>() : undefined;
  await reading.tasks(spool, (task) => {
    for (const check of checks) check.task(task);
    const folder = folderNameOf(task.task_id);
    if (taskIds?.get(folder) !== folder) taskIds?.set(folder, task.task_id);
  });
  const skippedTasks = skipped.length;

  const samplesIn = input.takesReferences ? programsOfRow : samplesOfRow;
  let seq = 0;
  let empty = 0;
  const vetted: [Place, Promise<string | undefined>][] = [];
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
      const answers = samplesIn(row, input.columns, input.warn, { habits, task }).flatMap((own) =>
        reading.forEachPart({ ...own, task_id: finder.idOf(own, row) }, spool),
      );
      for (const given of answers) {
        const author = isNamedAfter(row.place.file, given.task_id)
          ? basename(dirname(resolve(row.place.file)))
          : model;
        const named = withDefaults(given, author, seq, input, spool);
        const ofTask = spool.task(named.task_id);
        const fields = decidesRepository(ofTask) ? named : withRepository(named, row, input);
        const spooled = { seq, file: row.place.file, fields };
        const sample = sampleOf(spooled, spool);
        const canBeScored = (): boolean => scorers.some((scorer) => !missingField(scorer, sample));
        const arrival = { sample, given, place: row.place, canBeScored };
        if (checks.some((check) => check.leavesOut(arrival))) continue;
        input.onSample?.(sample, row);
        checkNeeds(sample, scorers, input, spool);
        for (const { vet } of scorers)
          for (const complaint of vet?.(sample) ?? []) vetted.push([row.place, complaint]);
        for (const check of checks) check.sample(arrival);
        if (showsImages && sample.images && sample.images.join() !== checkedImages) {
          loadImages(sample.images);
          checkedImages = sample.images.join();
        }
        if (!input.skipInvalid)
          noteDatabase(sample, reading.databasePlaces.get(sample.task_id) ?? row.place, spool);
        reading.noteEnvironment(sample, row.place);
        reading.noteRepository(sample, ofTask, row.place);
        if (sample.code.trim() === "") empty++;
        const { code, raw, language, languageSource, patch } = sample;
        spool.add(
          { ...spooled, language, isLanguageStated: languageSource === "stated", cluster: sample.variant_of },
          { code, raw, language, languageSource, patch },
        );
        seq++;
      }
    });
    finder.finish();
  }

  reading.unseenColumns.check();
  for (const [place, complaint] of vetted) {
    const problem = await complaint;
    if (problem) throw new AssizeError(`${describePlace(place)}: ${problem}`);
  }
  if (scorers.some((scorer) => scorer.runsCode)) {
    await reading.checkRepositories();
    await reading.checkEnvironments();
  }
  if (skipped.length > 0 && (!input.skipInvalid || seq === 0))
    throw new InputError(skipped.slice(0, MOST_PROBLEMS_SHOWN), !input.skipInvalid);
  for (const check of checks) for (const leftOut of check.finish(seq)) skipped.push(leftOut);
  if (empty > 0) input.warn(`${count(empty, "sample")} ${empty === 1 ? "has" : "have"} no code at all.`);
  return { skipped, skippedSamples: skipped.length - skippedTasks, hasImages: checkedImages !== undefined };
}

function noteDatabase(sample: Sample, place: Place, { databases }: Spool): void {
  const { database, databaseNamedIn } = sample;
  const language = database === undefined ? undefined : findQueryLanguage(sample);
  const key = JSON.stringify([database, databaseNamedIn]);
  if (language && !databases.has(key)) databases.set(key, { database, databaseNamedIn, language, place });
}

/** MultiPL-E writes a file for each task, in a folder for the model. */
function isNamedAfter(file: string, taskId: string | undefined): boolean {
  return file.includes(".json") && basename(file).replace(/(\.results)?\.json(\.gz)?$/, "") === taskId;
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
export function checkNeeds(sample: Sample, scorers: Needs[], input: Input, spool: Spool): void {
  const lacks = scorers.flatMap((scorer) => {
    const field = missingField(scorer, sample);
    return field === undefined ? [] : [{ metric: scorer.name, field }];
  });
  if (!lacks[0] || (input.skipInvalid && lacks.length < scorers.length)) return;
  const { metric, field } = lacks[0];
  const isTaskUnknown = input.tasks !== undefined && !spool.task(sample.task_id);
  const fix = isTaskUnknown
    ? `Its task "${shorten(sample.task_id, 80)}" is not in the tasks file.`
    : howToSupply(field);
  throw new RowProblem(`${metric} needs the field "${field}", which this sample lacks. ${fix}`);
}

/** The ways to give a field, apart from a column of the samples. */
const OTHER_SOURCES: Partial<Record<keyof Fields, string>> = {
  tests: "join it with --tasks FILE or a name such as --tasks humaneval+",
  instructions: "join it with --tasks FILE, pass --rules FILE",
  problem: 'join it with --tasks FILE, pass --problem "…"',
};

function howToSupply(field: string): string {
  if (!(FIELD_NAMES as string[]).includes(field)) return "Add a column of that name.";
  const ways = [
    "Add it",
    OTHER_SOURCES[field as keyof Fields],
    `or name its column with --column ${field}=NAME.`,
  ];
  return ways.filter(Boolean).join(", ");
}
