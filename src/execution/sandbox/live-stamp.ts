/** Tells when what a warm process was opened on has changed. These stamps hold for one process, and are never stored. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../base/text.js";
import { builtFolder } from "../../store/built.js";
import { isInside } from "./visible-paths.js";

/** Changes when one of these is edited, or replaced even by a copy with the same times, or gains or loses an entry. */
export function liveStampOf(paths: string[]): string {
  const built = builtFolder();
  const stamp = (path: string): unknown => {
    try {
      const { ino, size, mtimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
      // What Assize has built is never edited, but each process that uses it sets its time.
      return isInside(path, built) ? [path, ino] : [path, ino, size, mtimeMs];
    } catch {
      return path;
    }
  };
  return sha256(JSON.stringify(paths.map(stamp)));
}

/** With the entries of each folder. */
export function withEntries(paths: string[]): string[] {
  const entriesOf = (path: string): string[] => {
    try {
      return readdirSync(path).filter((name) => name !== "__pycache__");
    } catch {
      return [];
    }
  };
  return paths.flatMap((path) => [path, ...entriesOf(path).map((name) => join(path, name))]);
}
