import { structuredPatch } from "diff/lib/patch/create.js";
import type { Applied } from "./applied.js";
import { type Tree, textAt, withChanges } from "./tree.js";

const MOST_EDITS = 2000;

/** A diff for a person to read. It leaves out the lines of a binary file, and of one with very many changes. */
export function writeDiff(base: Tree, { changes, files }: Applied): string {
  const patched = withChanges(base, changes);
  const lines = files.flatMap(({ path, from = path, status }) => {
    const [before, after] = [textAt(base, from) ?? "", textAt(patched, path) ?? ""];
    const hunks = (before + after).includes("\0")
      ? undefined
      : structuredPatch(from, path, before, after, "", "", { context: 3, maxEditLength: MOST_EDITS })?.hunks;
    return [
      `--- ${status === "added" ? "/dev/null" : `a/${from}`}`,
      `+++ ${status === "removed" ? "/dev/null" : `b/${path}`}`,
      ...(hunks?.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
        `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
        ...lines,
      ]) ?? ["Its changes cannot be shown."]),
    ];
  });
  return lines.map((line) => `${line}\n`).join("");
}
