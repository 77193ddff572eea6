/** Where a result file goes, and how it replaces an earlier one. */

import { createHash } from "node:crypto";
import {
  accessSync,
  constants,
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AssizeError, writeFailure } from "../../base/errors.js";
import { isTaken, ownSummary } from "../../runs/own-files.js";
import { backUp, prepareFolder, realPathOf } from "../../runs/run-folder.js";
import { isComplete, placeOfRun } from "../../runs/run-place.js";
import type { Summary } from "../../runs/summary.js";
import { filesOfRun } from "../score/exports/exports.js";
import type { TestOptions } from "./options.js";

const NAME = "eval_results.json";
/** The date comes first in the file, and differs between runs that are otherwise the same. */
const DATE_LENGTH = '{"date": "YYYY-MM-DD HH:MM"'.length;

export interface ResultPlace {
  path: string;
  /** It is a file of the run folder, which the next run there replaces like the others. */
  isOfRun?: boolean;
}

/** Chooses a place for each file or folder of samples, and never the same one twice. */
export function resultPlaces(
  { outputFile, out = ".", dataset, resultFile = dataset !== undefined }: TestOptions,
  summary: Summary,
  warn: (message: string) => void,
): (samples: string, isPath: boolean) => ResultPlace {
  const taken = new Set<string>();
  const inRunFolder = (samples: string): string => {
    const { folder } = placeOfRun(out, summary);
    prepareFolder(folder);
    const earlier = ownSummary(folder)?.result_files?.map((path) => basename(path)) ?? [];
    const isFree = (path: string): boolean =>
      !taken.has(resolve(path)) && (!isTaken(path) || earlier.includes(basename(path)));
    const stem = join(folder, withoutExtension(basename(resolve(samples))));
    let path = `${stem}.${NAME}`;
    for (let number = 2; !isFree(path); number++) path = `${stem}-${number}.${NAME}`;
    return path;
  };
  const mayWrite = (path: string): boolean =>
    canWrite(path) && !taken.has(resolve(path)) && (isComplete(summary) || !existsSync(path));
  return (samples, isPath) => {
    if (outputFile !== undefined) return { path: outputFile };
    const beside = isPath ? placeBeside(samples) : undefined;
    const path = resultFile && beside && mayWrite(beside) ? beside : inRunFolder(samples);
    const isOfRun = !resultFile || path !== beside;
    if (resultFile && isOfRun)
      warn(`The result file cannot go beside ${samples}, so it is in the run folder: ${path}.`);
    else if (beside && existsSync(beside) && resolve(beside) !== resolve(path))
      warn(`${beside} is of an earlier run, and stays as it is. This run's is ${path}.`);
    taken.add(resolve(path));
    return { path, isOfRun };
  };
}

/** EvalPlus's own place; `undefined` for samples that are no file or folder, such as a pipe or a named data set. */
function placeBeside(samples: string): string | undefined {
  const found = statSync(samples, { throwIfNoEntry: false });
  if (found?.isDirectory()) return join(samples, NAME);
  if (!found?.isFile() || /^\/(dev\/(fd\/|stdin)|proc\/)/.test(resolve(samples))) return undefined;
  const stem = withoutExtension(samples);
  return existsSync(`${stem}_${NAME}`) ? `${stem}_${NAME}` : `${stem}.${NAME}`;
}

export function withoutExtension(path: string): string {
  return path.replace(/(?<=[^\\/])(\.[a-z]\w{0,7})?(\.gz)?$/i, "");
}

/** A device, a link or a folder of that name is never replaced. */
function canWrite(path: string): boolean {
  try {
    accessSync(dirname(path), constants.W_OK);
    // Root may write anywhere, but a folder that nobody may write to is meant to stay as it is.
    const isReadOnly = (statSync(dirname(path)).mode & 0o222) === 0;
    return !isReadOnly && (lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? true);
  } catch {
    return false;
  }
}

/** Fails now if `--output-file` could not be written later. */
export function prepareOutputFile(path: string, inputs: string[], out: string | undefined): void {
  const taken = [
    ...inputs,
    ...(out === undefined ? [] : [out, ...filesOfRun(out)]),
    ...(ownSummary(dirname(path)) ? filesOfRun(dirname(path)) : []),
  ];
  if (taken.some((other) => realPathOf(other) === realPathOf(path)))
    throw new AssizeError(`The run reads or writes ${path} itself. Choose another --output-file.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw writeFailure(error, `the result file ${path}`, "choose another --output-file");
  }
  if (!canWrite(path))
    throw new AssizeError(
      `Cannot write the result file ${path}. With --output-file, name a plain file in a folder that you may write to, or pass --no-result-file.`,
    );
}

/** Renames `partial` to `path`. If an earlier file there says something else, returns where it was kept. */
export async function swapIn(partial: string, path: string): Promise<string | undefined> {
  const differs = existsSync(path) && (await hashWithoutDate(path)) !== (await hashWithoutDate(partial));
  const backup = differs ? backUp(path) : undefined;
  renameSync(partial, path);
  return backup;
}

async function hashWithoutDate(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { start: DATE_LENGTH })) hash.update(chunk);
  return hash.digest("hex");
}
