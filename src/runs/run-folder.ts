import {
  accessSync,
  appendFileSync,
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AssizeError, codeOf, writeFailure } from "../base/errors.js";
import { jsonText } from "../base/text.js";
import { foreignFile, hashOfContents, isTaken, ownSummary } from "./own-files.js";
import type { Heading } from "./summary.js";

export const RUN_FILES = ["results.jsonl", "report.html", "summary.json"] as const;
/** No user would give a file of their own this name, so `--out .` cannot replace one. */
export const GRADED_FILE = "assize-graded.jsonl";
export const CALLS_FILE = "assize-calls.jsonl";
/** The pairs or samples of `compare` and `probe`, for their table. */
export const GIVEN_FILE = "assize-given.jsonl";
const OPTIONAL_FILES = [GRADED_FILE, CALLS_FILE, GIVEN_FILE];
/** Those that a run of any command replaces or removes. */
export const SHARED_FILES = [...RUN_FILES, ...OPTIONAL_FILES];
const WRITE_SIZE = 2 ** 16;

/** By name, each as its pieces. */
export type Files = Record<string, () => Iterable<string>>;

/** Where a file of the run can be read. */
export type PathOf = (name: string) => string;

export interface RunContents {
  /** It gets the hashes of the other files. */
  summary: Heading;
  /** The lines of `results.jsonl`. */
  lines: Iterable<string>;
  /** Called when the lines have been read, so that it can show some of them. */
  report(pathOf: PathOf): Promise<string>;
  /** The files that this command adds. */
  own?: Files;
}

/** Fails now if the results could not be written later. `own` names the files that this command adds. */
export function prepareRunFolder(folder: string, inputs: string[], own: string[] = []): void {
  const names = [...SHARED_FILES, ...own];
  const input = inputs.find((path) =>
    names.some((name) => realPathOf(join(folder, name)) === realPathOf(path)),
  );
  if (input) throw overwritesInput(input);
  const foreign = foreignFile(folder, names);
  if (foreign) throw overwritesForeign(foreign);
  prepareFolder(folder);
}

export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw writeFailure(error, `the run folder ${folder}`, "choose another --out");
  }
}

export function overwritesInput(input: string): AssizeError {
  return new AssizeError(`The run would overwrite its own input, ${input}. Choose another --out.`);
}

export function overwritesForeign(path: string): AssizeError {
  return new AssizeError(
    `The run would overwrite ${path}, which Assize did not write, or which was changed since. Move it away, or choose another --out.`,
  );
}

/** For a file that is not there yet, the place where it would be made. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(resolve(path));
    return parent === resolve(path) ? parent : join(realPathOf(parent), basename(resolve(path)));
  }
}

/** Writes the files in order under other names, and swaps them in only when all are whole. */
export async function writeRunFolder(
  folder: string,
  { summary, lines, report, own = {} }: RunContents,
): Promise<void> {
  const names = [...Object.keys(own), ...RUN_FILES];
  const partial = (name: string): string => partialPath(folder, name);
  prepareFolder(folder);
  try {
    removeLeftovers(folder, names);
    for (const [name, pieces] of Object.entries(own)) writePieces(partial(name), pieces());
    writePieces(partial("results.jsonl"), lines);
    writePieces(partial("report.html"), [await report(partial)]);
    const hashed = names.filter((name) => name.endsWith(".jsonl") && !name.startsWith("assize-"));
    summary.files = {
      ...filesLeftAlone(folder),
      ...Object.fromEntries(hashed.map((name) => [name, hashOfContents(partial(name))])),
    };
    writePieces(partial("summary.json"), [jsonText(summary)]);
    for (const name of names) renameSync(partial(name), join(folder, name));
    // An earlier command's would pass for this run's.
    for (const name of OPTIONAL_FILES) if (!own[name]) rmSync(join(folder, name), { force: true });
  } catch (error) {
    for (const name of names) rmSync(partial(name), { force: true });
    throw codeOf(error) ? writeFailure(error, `the run folder ${folder}`, "choose another --out") : error;
  }
}

/** Those of an earlier command, such as a reduced suite, stay in the folder and stay Assize's own. */
function filesLeftAlone(folder: string): Record<string, string> {
  const listed = Object.entries(ownSummary(folder)?.files ?? {});
  return Object.fromEntries(listed.filter(([name]) => isTaken(join(folder, name))));
}

/** Swaps the file in only when it is whole. A link is followed, and a device or a pipe is written as it is. */
export function replaceFile(path: string, pieces: Iterable<string>): void {
  const target = realPathOf(path);
  const [folder, name] = [dirname(target), basename(target)];
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !(old.isFile() && canReplace(target))) {
    writePieces(path, pieces);
    return;
  }
  const partial = partialPath(folder, name);
  try {
    removeLeftovers(folder, [name]);
    writePieces(partial, pieces);
    if (old) chmodSync(partial, old.mode);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Copies a file that is about to be replaced to the first free name of `.bak`, `.bak.2` and so on, and gives that. */
export function backUp(path: string): string {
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

/** Not in a read-only folder, and not if the file alone is mounted into a container. */
function canReplace(path: string): boolean {
  try {
    accessSync(dirname(path), constants.R_OK | constants.W_OK);
    return statSync(path).dev === statSync(dirname(path)).dev;
  } catch {
    return false;
  }
}

function partialPath(folder: string, name: string): string {
  return join(folder, `.${name}.${process.pid}.part`);
}

function writePieces(path: string, pieces: Iterable<string>): void {
  const descriptor = openSync(path, "w");
  try {
    let pending = "";
    for (const piece of pieces) {
      pending += piece;
      if (pending.length < WRITE_SIZE) continue;
      appendFileSync(descriptor, pending);
      pending = "";
    }
    appendFileSync(descriptor, pending);
  } finally {
    closeSync(descriptor);
  }
}

/** Partial files of runs that were killed while they wrote. */
function removeLeftovers(folder: string, names: string[]): void {
  for (const entry of readdirSync(folder)) {
    const [, name, pid] = /^\.(.+)\.(\d+)\.part$/.exec(entry) ?? [];
    if (names.includes(name as string) && !isRunning(Number(pid)))
      rmSync(join(folder, entry), { force: true });
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
