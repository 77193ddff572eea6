import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A file that ships with the package. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}

/** Where model replies are kept. */
export function cacheDir(): string {
  const { ASSIZE_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(ASSIZE_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "assize"));
}

/** Where things that are downloaded or built once are kept. */
export function homeDir(): string {
  const { ASSIZE_HOME, XDG_DATA_HOME } = process.env;
  return resolve(ASSIZE_HOME || join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "assize"));
}

/** The absolute form of a path that may begin with `~/`, which no shell has expanded inside a model's name. */
export function expandedPath(path: string): string {
  return resolve(path.replace(/^~(?=\/)/, homedir()));
}

export function isDirectory(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
