/** Whether the ratings tell samples that pass from those that fail. HumanEval-V found that they barely do. */
import { groupBy } from "../../base/group-by.js";
import { count } from "../../base/text.js";
import type { Conclusion, RatingSeparation, Scored, Separation } from "../../runs/scorer.js";
import { Tally } from "../../runs/tally.js";
import { bootstrap, DRAWS, numberTasks, statisticOf, undefinedBecause } from "../../stats/bootstrap.js";
import { auc } from "../../stats/classification.js";
import { crossTable, reweigh } from "../../stats/cross-table.js";

const MOST_MODELS = 30;
const LABELS = new Map<unknown, boolean>([
  ...[true, 1, "pass", "passed"].map((label) => [label, true] as const),
  ...[false, 0, "fail", "failed"].map((label) => [label, false] as const),
]);

interface Point {
  model: string;
  task: string;
  cluster: string;
  passed: boolean;
  /** By dimension. */
  ratings: Record<string, number | null | undefined>;
}

export function measureSeparation(scored: Iterable<Scored>, seed: number): Conclusion {
  const points: Point[] = [];
  let by: Separation["by"] = "label";
  let unknown = 0;
  for (const { taskId, score, scoreOf, sample } of scored) {
    if (score.value === null) continue;
    const { model, label, variant_of = taskId } = sample();
    const tests = scoreOf("tests");
    if (tests) by = "tests";
    const passed = LABELS.get(tests ? tests.value : label);
    const ratings = Object.entries(score.dimensions ?? {}).map(([name, { value }]) => [name, value]);
    if (passed === undefined) unknown++;
    else
      points.push({ model, task: taskId, cluster: variant_of, passed, ratings: Object.fromEntries(ratings) });
  }
  if (points.length === 0)
    return {
      notes:
        unknown > 0
          ? ["To see whether these ratings tell passed from failed tasks, pass -m tests,description."]
          : [],
    };
  const names = new Set(points.flatMap(({ ratings }) => Object.keys(ratings)));
  const measureDimensions = (group: Point[]): Separation["dimensions"] =>
    Object.fromEntries([...names].map((name) => [name, measureDimension(name, group, seed)]));
  const models = [...groupBy(points, ({ model }) => model)];
  const isSplit = models.length > 1 && models.length <= MOST_MODELS;
  return {
    separation: {
      by,
      dimensions: measureDimensions(points),
      models: isSplit
        ? Object.fromEntries(models.map(([name, own]) => [name, measureDimensions(own)]))
        : undefined,
    },
    notes: [
      "An AUC of 0.5 means that a rating says nothing of passing. HumanEval-V found little more, so rely on the tests.",
      ...(unknown > 0 ? [`Neither passed nor failed: ${count(unknown, "rated sample")}.`] : []),
    ],
  };
}

function measureDimension(name: string, all: Point[], seed: number): RatingSeparation {
  const points = all.filter(({ ratings }) => typeof ratings[name] === "number");
  const rating = ({ ratings }: Point): number => ratings[name] as number;
  const meanRating = (group: Point[]): RatingSeparation["passed"] => {
    const tally = new Tally();
    for (const point of group) tally.add(point.task, { value: rating(point) }, point.cluster);
    const { n, mean, low, high } = tally.stats({ seed });
    return { n, mean, low, high };
  };
  const passed = meanRating(points.filter((point) => point.passed));
  const failed = meanRating(points.filter((point) => !point.passed));
  if (passed.n === 0 || failed.n === 0)
    return {
      passed,
      failed,
      auc: undefinedBecause(`no rated sample ${passed.n === 0 ? "passed" : "failed"}`),
    };
  const table = crossTable(
    points.map(rating),
    points.map((point) => Number(point.passed)),
  );
  const { taskOfRow, tasks } = numberTasks(points.map(({ cluster }) => cluster));
  const drawn = bootstrap(tasks, { draws: DRAWS, seed }, (times) => ({
    auc: auc(reweigh(table, taskOfRow, times)),
  }));
  return { passed, failed, auc: statisticOf(drawn.auc) };
}
