import { join } from "node:path";
import { z } from "zod";
import { packageVersion } from "../base/paths.js";
import { type ComparedRuns, checkDrops, compareRuns } from "../runs/diff/compare-runs.js";
import { exampleLists } from "../runs/diff/examples.js";
import type { RunDiff } from "../runs/diff/figures.js";
import { readSide } from "../runs/diff/side.js";
import { difference } from "../runs/diff/task-change.js";
import type { StoredSummary } from "../runs/open-run.js";
import { prepareRunFolder, writeRunFolder } from "../runs/run-folder.js";
import { type Gate, RUN_FORMAT_VERSION } from "../runs/summary.js";
import { checkOptions, type ScoreOptions, SETTINGS } from "./score/options.js";

/** The flags of `assize diff`, in camel case. */
export interface DiffOptions extends Pick<ScoreOptions, "out" | "maxDrop" | "keepResults"> {
  /** `false` only compares. */
  gate?: boolean;
}

export interface DiffSummary {
  format_version: number;
  assize_version: string;
  kind: "diff";
  diff: RunDiff;
  gate?: Gate;
}

/** How one task moved on one metric. `after` and `change` are `null` if the later run has no score for it. */
export interface DiffResult {
  task_id: string;
  metric: string;
  before: number;
  after: number | null;
  change: number | null;
}

export interface DiffRun {
  summary: DiffSummary;
  results: DiffResult[];
}

const OPTIONS = SETTINGS.pick({ out: true, maxDrop: true }).extend({ gate: z.boolean().optional() });

/**
 * Compares two run folders task by task: what got better, what got worse, and whether that is noise.
 *
 * @example
 * const { summary } = await diff("runs/last-week", "runs/today");
 * summary.diff.metrics.tests.change; // { mean, low, high, tasks, verdict }
 */
export async function diff(before: string, after: string, options: DiffOptions = {}): Promise<DiffRun> {
  checkOptions("diff", OPTIONS, options);
  const { out, maxDrop, gate = true, keepResults = true } = options;
  const sides = [await readSide(before), await readSide(after)] as const;
  const runs = compareRuns(...sides);
  const checks = checkDrops(runs, maxDrop, (metric) => objectionTo(sides[1].summary, metric));
  const passed = Object.values(checks).every((check) => check.passed);
  const summary: DiffSummary = {
    format_version: RUN_FORMAT_VERSION,
    assize_version: packageVersion(),
    kind: "diff",
    diff: runs.diff,
    gate: gate ? { passed, metrics: {}, baseline: checks } : undefined,
  };
  const json = `${JSON.stringify(summary, null, 2)}\n`;
  if (out !== undefined) {
    prepareRunFolder(
      out,
      sides.map(({ folder }) => join(folder, "results.jsonl")),
    );
    const { diffPage } = await import("../report/diff/page.js");
    const page = diffPage(summary, await exampleLists(runs));
    writeRunFolder(out, {
      *"results.jsonl"() {
        for (const result of resultsOf(runs)) yield `${JSON.stringify(result)}\n`;
      },
      "report.html": () => [page],
      "summary.json": () => [json],
    });
  }
  return { summary: JSON.parse(json), results: keepResults ? [...resultsOf(runs)] : [] };
}

/** What would have kept the later run from passing with `--baseline`. */
function objectionTo({ status, metrics }: StoredSummary, metric: string): string | undefined {
  if (status === "incomplete") return "the later run is incomplete. Run its command again to finish it.";
  return metrics?.[metric]?.fails_gate;
}

function* resultsOf({ changes }: ComparedRuns): Generator<DiffResult> {
  for (const [metric, ofMetric] of changes)
    for (const { task, before, after } of ofMetric)
      yield {
        task_id: task,
        metric,
        before,
        after,
        change: after === null ? null : difference(before, after),
      };
}
