/** The samples of a run that are to be labelled. Only their places are in memory. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { Numbers } from "../../base/numbers.js";
import { type Graded, takeFingerprint } from "../../runs/graded-code.js";
import { isSynthesized, RUN_AGAIN, type StoredSummary } from "../../runs/open-run.js";
import { GRADED_FILE } from "../../runs/run-folder.js";
import { StoredRows } from "../../runs/stored-rows.js";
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
  size: number;
  /** Every sample in the file's order, on the queue or not. */
  all(): Generator<Item>;
  /** Whether the run has that sample, on the queue or not. Keys are as `sampleKey` gives them. */
  has(key: string): boolean;
  /** Several, if the run has the same sample several times. */
  positionsOf(key: string): number[];
  /** Their order is random, so that the first few are a fair sample. */
  item(position: number): Item;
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
  const lots = new Numbers();
  const chosen = new Set<number>();
  const rows = await StoredRows.read<Item>(path, (row, index) => {
    if (typeof row.code !== "string")
      throw new AssizeError(`${path}: sample ${index + 1} has no code. ${RUN_AGAIN}`);
    lots.push(lotOf(identifyItem(row)));
    if (row.calibrate === true) chosen.add(index);
  });
  const sorted = new Uint32Array(rows.length)
    .map((_, index) => index)
    .sort((a, b) => lots.at(a) - lots.at(b));
  const listed = all || chosen.size === 0 ? sorted : sorted.filter((index) => chosen.has(index));
  function read(index: number): Item {
    const item = rows.at(index);
    if (typeof item?.code !== "string" || lotOf(identifyItem(item)) !== lots.at(index))
      throw new AssizeError("Another run has replaced this one. Load the page again.");
    return item;
  }
  function find(key: string, order: Uint32Array): number[] {
    const lot = lotOf(key);
    let [low, high] = [0, order.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (lots.at(order[middle] as number) < lot) low = middle + 1;
      else high = middle;
    }
    const positions = [];
    while (low < order.length && lots.at(order[low] as number) === lot) positions.push(low++);
    return positions;
  }
  return {
    calibrates,
    size: listed.length,
    *all() {
      for (let index = 0; index < rows.length; index++) yield read(index);
    },
    has: (key) => find(key, sorted).length > 0,
    positionsOf: (key) => find(key, listed),
    item: (position) => read(listed[position] as number),
  };
}

/** As much of a key as a number can hold. */
function lotOf(key: string): number {
  return Number.parseInt(key.slice(0, 13), 16);
}
