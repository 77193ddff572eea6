/** Reads a run folder that Assize wrote. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AssizeError, messageOf } from "../base/errors.js";
import { RUN_FORMAT_VERSION, type Summary } from "./summary.js";

/** The remedy for a run folder that is damaged. */
export const RUN_AGAIN = "Run the command that wrote it again.";

/** Commands other than `score` have other fields. Folders of earlier versions may name their command as `kind`, or not at all. */
export type StoredSummary = Partial<Omit<Summary, "command">> & { command?: string; kind?: string };

/** `undefined` if the folder has none. `remedy` is said of one that cannot be read. */
export function readSummary(folder: string, remedy: string = RUN_AGAIN): StoredSummary | undefined {
  const path = join(folder, "summary.json");
  if (!existsSync(path)) return undefined;
  let summary: StoredSummary;
  try {
    summary = { ...JSON.parse(readFileSync(path, "utf8")) };
  } catch (error) {
    throw new AssizeError(`Cannot read ${path}: ${messageOf(error)}. ${remedy}`);
  }
  if ((summary.format_version ?? 0) > RUN_FORMAT_VERSION)
    throw new AssizeError(`${folder} was written by a newer Assize. Upgrade to read it.`);
  return summary;
}

/** For a path that should be a run folder, and lacks that file. */
export function notARunFolder(path: string, file: string): AssizeError {
  const why = existsSync(path) ? `it has no ${file}` : "there is no such folder";
  return new AssizeError(`${path} is not a run folder: ${why}. Name the --out of an earlier run.`);
}

/** Those commands of earlier versions that named themselves in neither field pass for `score`. */
export function findCommand({ kind = "score", command = kind }: StoredSummary): string {
  return command;
}

export function isSynthesized(summary: StoredSummary): boolean {
  return findCommand(summary) === "synthesize";
}
