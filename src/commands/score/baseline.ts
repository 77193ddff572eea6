/** `--baseline`: the gate of `score`, `rank` and `test` against an earlier run. */
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { type ComparedRuns, checkDrops, compareRuns } from "../../runs/diff/compare-runs.js";
import { type ExampleList, exampleLists } from "../../runs/diff/examples.js";
import { checkSharedTasks, sharedMetrics } from "../../runs/diff/pairing.js";
import { readSide, type StoredSide, sideOfSpool } from "../../runs/diff/side.js";
import { checkLimitNames } from "../../runs/limits-by-metric.js";
import { prepareRunFolder, realPathOf } from "../../runs/run-folder.js";
import type { Conclusion, Scorer } from "../../runs/scorer.js";
import type { Spool } from "../../runs/spool.js";
import type { Summary } from "../../runs/summary.js";
import type { Job } from "../shared/job.js";
import type { ScoreOptions } from "./options.js";

const FAILED_FOLDER = "failed";

/** Refuses gates that do not fit these metrics, and reads the baseline before the run can replace it. */
export async function openGates(
  { failUnder, baseline, maxDrop }: ScoreOptions,
  scorers: Pick<Scorer, "name" | "scale">[],
): Promise<StoredSide | undefined> {
  checkLimitNames(
    "--fail-under",
    failUnder,
    scorers.map(({ name }) => name),
  );
  if (baseline === undefined) {
    if (maxDrop !== undefined)
      throw new AssizeError("--max-drop goes with --baseline. Name the run to compare with.");
    return undefined;
  }
  const side = await readSide(baseline);
  checkLimitNames(
    "--max-drop",
    maxDrop,
    sharedMetrics(side, new Map(scorers.map((scorer) => [scorer.name, scorer]))),
  );
  return side;
}

export function checkBaselineTasks(baseline: StoredSide, spool: Spool): void {
  checkSharedTasks(baseline, (task) => spool.sizeOf(task) > 0);
}

/** Adds the comparison and its gate to the summary, and gives the tasks for the report. */
export async function addBaseline(
  summary: Summary,
  baseline: StoredSide,
  conclusions: Map<string, Conclusion>,
  { spool, scorers, options, feedback }: Job & { scorers: Scorer[]; options: ScoreOptions },
): Promise<ExampleList[]> {
  const runs = compareRuns(baseline, sideOfSpool(spool, scorers, summary));
  const checks = checkDrops(runs, options.maxDrop, (name) => conclusions.get(name)?.failsGate);
  const passed = summary.gate?.passed !== false && Object.values(checks).every((check) => check.passed);
  const { out } = options;
  if (out !== undefined && realPathOf(out) === realPathOf(baseline.folder)) {
    const shortfall = findShortfall(runs, passed);
    const replaces = shortfall === undefined;
    const aside = join(out, FAILED_FOLDER);
    if (!replaces) {
      prepareRunFolder(aside, []);
      runs.diff.written_to = aside;
    }
    const message = replaces
      ? `This run passed, and replaces the baseline in ${out}. Small drops can add up that way; to prevent it, choose another --out.`
      : `The baseline in ${out} is kept, since this run ${shortfall}. This run is in ${aside}. To accept it, run again without --baseline.`;
    feedback.warn(message);
  }
  summary.gate = { metrics: {}, ...summary.gate, passed, baseline: checks };
  summary.diff = runs.diff;
  return out === undefined ? [] : exampleLists(runs);
}

/** Why the run must not become the baseline. What it lacks would go unguarded from then on. */
function findShortfall({ before, after, pairing }: ComparedRuns, passed: boolean): string | undefined {
  if (!passed) return "failed a gate";
  if (after.summary.status !== "done") return "is incomplete";
  if ([...before.metrics.keys()].some((name) => !after.metrics.has(name))) return "lacks some of its metrics";
  if ([...before.tasks.keys()].some((task) => !after.tasks.has(task))) return "lacks some of its tasks";
  if (pairing.lacksModels) return "lacks some of its models";
  return undefined;
}
