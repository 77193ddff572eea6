/** Where a result file goes, and how it replaces an earlier one. */

import { createHash } from "node:crypto";
import {
  accessSync,
  constants,
  copyFileSync,
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AssizeError, codeOf, writeFailure } from "../../base/errors.js";
import { RUN_FILES } from "../../runs/run-folder.js";

const NAME = "eval_results.json";
/** The date comes first in the file, and differs between runs that are otherwise the same. */
const DATE_LENGTH = '{"date": "YYYY-MM-DD HH:MM"'.length;

/** Chooses a path for each file or folder of samples, and never the same one twice. */
export function resultPlaces(
  { outputFile, out = "." }: { outputFile?: string; out?: string },
  warn: (message: string) => void,
): (samples: string, isPath: boolean) => string {
  const taken = new Set<string>();
  const inRunFolder = (samples: string): string => {
    const stem = join(out, withoutExtension(basename(resolve(samples))));
    let path = `${stem}.${NAME}`;
    for (let number = 2; taken.has(resolve(path)); number++) path = `${stem}-${number}.${NAME}`;
    warn(`The result file cannot go beside ${samples}, so it is in the run folder: ${path}.`);
    return path;
  };
  return (samples, isPath) => {
    if (outputFile !== undefined) return outputFile;
    const beside = isPath ? placeBeside(samples) : undefined;
    const path = beside && canWrite(beside) && !taken.has(resolve(beside)) ? beside : inRunFolder(samples);
    taken.add(resolve(path));
    return path;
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
  const taken = [...inputs, ...(out === undefined ? [] : [out, ...RUN_FILES.map((name) => join(out, name))])];
  if (taken.some((other) => resolve(other) === resolve(path)))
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

function backUp(path: string): string {
  for (let number = 1; ; number++) {
    const backup = `${path}.bak${number === 1 ? "" : `.${number}`}`;
    try {
      copyFileSync(path, backup, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      return backup;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  }
}

async function hashWithoutDate(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { start: DATE_LENGTH })) hash.update(chunk);
  return hash.digest("hex");
}
