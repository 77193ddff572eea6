/** What runners share: finding a toolchain, and telling when it or a library has changed. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { AssizeError } from "../../base/errors.js";
import { homeDir, isDirectory, packagePath } from "../../base/paths.js";
import { sha256, shorten } from "../../base/text.js";

const MOST_STAMPED = 10_000;
const LARGE_ENVIRONMENT = { files: 5000, standsMs: 5000 };
const NOT_RUN = /^(\.|__pycache__$)|\.(md|map|d\.ts)$/;
const UNSTAMPED = /^(\.git|__pycache__|assize-runs|\.assize-compiled)$/;

/** For shell lines in the sandbox. There a signal can interrupt a fork, and Debian's `sh` then gives up its pipeline. */
export const SHELL: string = existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh";

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The PATH inside the sandbox, with these folders first. */
export function pathWith(...folders: string[]): string {
  return [...folders, "/usr/local/bin", "/usr/bin", "/bin"].join(delimiter);
}

export interface Packages {
  apt?: string;
  /** From conda-forge, where Debian has none that will do. */
  conda?: string;
  /** Its makers' downloads, if they are the best advice. */
  site?: string;
  brew: string;
}

export function installCommand({ apt, conda, brew }: Packages): string {
  if (process.platform !== "darwin" && apt) return `sudo apt-get install ${apt}`;
  return process.platform !== "darwin" && conda
    ? `conda install -c conda-forge ${conda}`
    : `brew install ${brew}`;
}

export function missingToolchain(what: string, packages: Packages): AssizeError {
  const how = packages.site ? `from ${packages.site}` : `with: ${installCommand(packages)}`;
  return new AssizeError(`${what} was not found on the PATH. Install it, for example ${how}`);
}

/** Runs one of the user's own tools outside the sandbox, so never on a sample. Gives its standard output. */
export function runTool(
  program: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; signal?: AbortSignal } = {},
): Promise<string> {
  return new Promise((done, failed) => {
    execFile(program, args, { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (!error) return done(stdout);
      // Maven explains on standard output, and writes only colour codes to standard error.
      const said = [stderr, stdout].map((text) => stripVTControlCharacters(text).trim()).find(Boolean);
      failed(new AssizeError(`${program} failed: ${shorten(said ?? error.message, 2000)}`));
    }).stdin?.end();
  });
}

/** The folder of the files that run inside the sandbox for a language. */
export function harnessFolder(language: string): string {
  return packagePath("harness", language);
}

/** For what is built from one harness, and should outlive a change elsewhere in Assize. */
export function hashOfHarness(language: string): string {
  return hashOfCode([harnessFolder(language)]);
}

/** Of the names and contents of these files, and of all the code in these folders. */
export function hashOfCode(paths: string[]): string {
  const hash = createHash("sha256");
  const addFolder = (folder: string): void => {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NOT_RUN.test(name));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      hash.update(`\0${entry.name}\0`);
      if (entry.isDirectory()) addFolder(join(folder, entry.name));
      else hash.update(readFileSync(join(folder, entry.name)));
    }
  };
  for (const path of paths) {
    if (isDirectory(path)) addFolder(path);
    else hash.update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** Changes when one of these is edited or replaced, or a folder among them gains or loses an entry. */
function shallowStampOf(paths: string[]): string {
  const stamp = (path: string): unknown => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [path, stats?.size, stats?.mtimeMs];
  };
  return JSON.stringify(paths.map(stamp));
}

/** Changes when a file at or just below these paths does, as when a package is installed. */
export function stampOf(paths: string[]): string {
  const below = (path: string): string[] =>
    isDirectory(path)
      ? readdirSync(path)
          .filter((name) => name !== "__pycache__")
          .map((name) => join(path, name))
      : [path];
  return sha256(shallowStampOf(paths.flatMap(below)));
}

/** For a user's own library, whose files get edited at any depth. Of a huge one, the files nearest the top count. */
export function deepStampOf(root: string): string {
  return sha256(JSON.stringify(stampsBelow(root)));
}

const standing = new Map<string, string>();

/** As `deepStampOf`. Walking a large one takes longer than a warm run, so its stamp stands for a few seconds. */
export function stampOfEnvironment(root: string): string {
  const known = standing.get(root);
  if (known) return known;
  const stamps = stampsBelow(root);
  const stamp = sha256(JSON.stringify(stamps));
  if (stamps.length < LARGE_ENVIRONMENT.files) return stamp;
  standing.set(root, stamp);
  setTimeout(() => standing.delete(root), LARGE_ENVIRONMENT.standsMs).unref();
  return stamp;
}

function stampsBelow(root: string): unknown[] {
  const stamps: unknown[] = [];
  const waiting = [root];
  for (const path of waiting) {
    try {
      const stats = statSync(path);
      if (!stats.isDirectory()) stamps.push([path, stats.size, stats.mtimeMs]);
      else if (waiting.length < MOST_STAMPED)
        for (const name of readdirSync(path).sort())
          if (!UNSTAMPED.test(name)) waiting.push(join(path, name));
    } catch {
      // What cannot be read here cannot be imported either.
    }
  }
  return stamps;
}

/** Where `assize libraries` puts a language's libraries. */
export function fetchedLibraries(language: string): string {
  return join(homeDir(), "libraries", language);
}

/** Those of all languages that have any. */
export function foldersOfFetched(): string[] {
  return isDirectory(fetchedLibraries("")) ? readdirSync(fetchedLibraries("")).map(fetchedLibraries) : [];
}
