/** The labels that were given in `assize view`. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { RowSource } from "../../../records/read/read-rows.js";
import { type Graded, takeFingerprint } from "../../../runs/graded-code.js";
import { GRADED_FILE } from "../../../runs/run-folder.js";
import { StoredRows } from "../../../runs/stored-rows.js";
import { LABELS_FILE } from "../../../store/labels.js";

/** Keeps the labels that are of the run's code, and those that do not say what code they are of. */
export type CodeCheck = <T extends { fingerprint?: string; model?: string }>(labels: T[]) => Promise<T[]>;

/** The path of a run folder's own labels, if it has any. */
export function labelsGivenIn(input: RowSource, warn: (message: string) => void): string | undefined {
  const path = fileIn(input, LABELS_FILE);
  if (path) warn(`The labels are those in ${path}. For a column of the results instead, pass --label NAME.`);
  return path;
}

/** Where a run folder, or the one that holds these results, keeps its code. */
export function gradedFileOf(input: RowSource): string | undefined {
  const isResults = typeof input === "string" && basename(input) === "results.jsonl";
  return fileIn(isResults ? dirname(input) : input, GRADED_FILE);
}

export function openCodeCheck(input: RowSource): CodeCheck | undefined {
  const path = gradedFileOf(input);
  if (!path) return undefined;
  return async (labels) => {
    // Two models' samples may share an id, so the code must be that of the label's own model.
    const authors = new Map<string | undefined, (string | undefined)[]>(
      labels.flatMap(({ fingerprint }) => (fingerprint === undefined ? [] : [[fingerprint, []]])),
    );
    if (authors.size > 0)
      await StoredRows.read<Graded>(path, (row) => authors.get(takeFingerprint(row))?.push(row.model));
    return labels.filter(
      ({ fingerprint, model }) =>
        authors.get(fingerprint)?.some((author) => !author || !model || author === model) ?? true,
    );
  };
}

function fileIn(folder: RowSource, name: string): string | undefined {
  return typeof folder === "string" && existsSync(join(folder, name)) ? join(folder, name) : undefined;
}
