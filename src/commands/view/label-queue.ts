/** The samples of a run that are to be labelled. Only their places are in memory. */

import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { tryParseJson } from "../../base/text.js";
import { type Graded, takeFingerprint } from "../../runs/graded-code.js";
import {
  type Extent,
  isSynthesized,
  RUN_AGAIN,
  type StoredSummary,
  storedRows,
} from "../../runs/open-run.js";
import { GRADED_FILE } from "../../runs/run-folder.js";
import { sampleKey } from "../../store/labels.js";
import type { ViewOptions } from "./options.js";

/** A sample, with the evidence that `synthesize` gathers if it came from there. */
export interface Item extends Graded {
  label?: number;
  calibrate?: boolean;
  diff?: string;
  steps?: { rule: string; ceiling: number; by: string; change?: string }[];
  tests_report?: { outcome: string; reason?: string };
  findings?: { line?: number; message: string }[];
  critique?: { model: string; text: string };
}

export interface LabelQueue {
  /** The rules' score and the evidence are shown. Otherwise the rater sees only the task and the code. */
  calibrates: boolean;
  /** As `sampleKey` gives them. Their order is random, so that the first few are a fair sample. */
  keys: string[];
  /** Every sample in the file's order, on the queue or not. */
  all(): Generator<Item>;
  /** Whether the run has that sample, on the queue or not. */
  has(key: string): boolean;
  item(position: number): Item;
}

interface Entry {
  key: string;
  extent: Extent;
  isChosen: boolean;
}

export function identifyItem(item: Graded): string {
  return sampleKey({ fingerprint: takeFingerprint(item), model: item.model });
}

export function canBeLabelled(folder: string, summary: StoredSummary): boolean {
  return isSynthesized(summary) || existsSync(join(folder, GRADED_FILE));
}

/** Of synthesized programs it takes the calibration subset, unless there is none or `all` is set. */
export async function openLabelQueue(
  folder: string,
  summary: StoredSummary,
  { all }: Pick<ViewOptions, "all">,
): Promise<LabelQueue> {
  const calibrates = isSynthesized(summary);
  const path = join(folder, calibrates ? "results.jsonl" : GRADED_FILE);
  const entries: Entry[] = [];
  for await (const { row, extent } of storedRows<Item>(path)) {
    if (typeof row.code !== "string")
      throw new AssizeError(`${path}: sample ${entries.length + 1} has no code. ${RUN_AGAIN}`);
    entries.push({ key: identifyItem(row), extent, isChosen: row.calibrate === true });
  }
  const chosen = entries.filter(({ isChosen }) => isChosen);
  const listed = (all || chosen.length === 0 ? entries : chosen).toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const known = new Set(entries.map(({ key }) => key));
  const read = ({ key, extent }: Entry): Item => {
    const item = tryParseJson(textAt(path, extent).trim()) as Item | undefined;
    if (typeof item?.code !== "string" || identifyItem(item) !== key)
      throw new AssizeError("Another run has replaced this one. Load the page again.");
    return item;
  };
  return {
    calibrates,
    keys: listed.map(({ key }) => key),
    *all() {
      for (const entry of entries) yield read(entry);
    },
    has: (key) => known.has(key),
    item: (position) => read(listed[position] as Entry),
  };
}

function textAt(path: string, { start, length }: Extent): string {
  const [descriptor, bytes] = [openSync(path, "r"), Buffer.alloc(length)];
  try {
    readSync(descriptor, bytes, 0, length, start);
    return bytes.toString();
  } finally {
    closeSync(descriptor);
  }
}
