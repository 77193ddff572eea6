import { join } from "node:path";
import { asStored } from "../../base/objects.js";
import { checkOptions } from "../../options/check.js";
import { type ComparedRuns, checkDrops, compareRuns } from "../../runs/diff/compare-runs.js";
import { exampleLists } from "../../runs/diff/examples.js";
import type { RunDiff } from "../../runs/diff/figures.js";
import { readSide } from "../../runs/diff/side.js";
import { difference, type TaskChange } from "../../runs/diff/task-change.js";
import type { StoredSummary } from "../../runs/open-run.js";
import { type Gate, type Heading, headingOf } from "../../runs/summary.js";
import { deliver, prepareDelivery } from "../shared/deliver.js";
import { DIFF_OPTIONS, type DiffOptions } from "./options.js";

export interface DiffSummary extends Heading<"diff"> {
  /** The older name of `command`. */
  kind: "diff";
  diff: RunDiff;
  gate?: Gate;
}

/** How one task moved on one metric. `after` and `change` are `null` if the later run has no score for it. */
export interface DiffResult extends Move {
  task_id: string;
  metric: string;
  /** The same for each model, where several are compared. */
  models?: Record<string, Move>;
}

interface Move {
  before: number;
  after: number | null;
  change: number | null;
}

export interface DiffRun {
  summary: DiffSummary;
  results: DiffResult[];
}

/**
 * Compares two run folders task by task: what got better, what got worse, and whether that is noise.
 *
 * @example
 * const { summary } = await diff("runs/last-week", "runs/today");
 * summary.diff.metrics.tests.change; // { mean, low, high, tasks, verdict }
 */
export async function diff(before: string, after: string, options: DiffOptions = {}): Promise<DiffRun> {
  checkOptions("diff", DIFF_OPTIONS, options);
  const { maxDrop, gate = true } = options;
  const sides = [await readSide(before), await readSide(after)] as const;
  const runs = compareRuns(...sides);
  const checks = checkDrops(runs, maxDrop, (metric) => objectionTo(sides[1].summary, metric));
  const passed = Object.values(checks).every((check) => check.passed);
  const summary: DiffSummary = asStored({
    ...headingOf("diff"),
    kind: "diff",
    diff: runs.diff,
    gate: gate ? { passed, metrics: {}, baseline: checks } : undefined,
  });
  options.signal?.throwIfAborted();
  const inputs = sides.map(({ folder }) => join(folder, "results.jsonl"));
  prepareDelivery(options, inputs);
  const results = await deliver(options, {
    summary,
    results: listResults(runs),
    report: async () => (await import("./report/blocks.js")).diffReport(summary, await exampleLists(runs)),
  });
  return { summary, results };
}

/** What would have kept the later run from passing with `--baseline`. */
function objectionTo({ status, metrics }: StoredSummary, metric: string): string | undefined {
  if (status === "incomplete") return "the later run is incomplete. Run its command again to finish it.";
  return metrics?.[metric]?.fails_gate;
}

function* listResults({ changes }: ComparedRuns): Generator<DiffResult> {
  for (const [metric, ofMetric] of changes)
    for (const change of ofMetric)
      yield {
        task_id: change.task,
        metric,
        ...toMove(change),
        models:
          change.models &&
          Object.fromEntries(Array.from(change.models, ([model, own]) => [model, toMove(own)])),
      };
}

function toMove({ before, after }: TaskChange): Move {
  return { before, after, change: after === null ? null : difference(before, after) };
}
