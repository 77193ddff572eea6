/** How a metric's scores are spread, by model and by label. */
import { groupBy } from "../../../../base/group-by.js";
import { type Block, group } from "../../../../report/blocks.js";
import { formatTick } from "../../../../report/figures.js";
import type { Histograms } from "../../../../report/plots.js";
import type { MetricSummary } from "../../../../runs/summary.js";
import { distinct } from "../../../../stats/cross-table.js";
import { findRange } from "../../../../stats/range.js";
import { calibrationChart } from "../../../audit/report/plots.js";
import type { AgainstLabels } from "./against-labels.js";
import type { Finding } from "./findings.js";
import { nearestTick, roundTicks } from "./round-ticks.js";
import { type ScoreColumns, valuesAt } from "./score-columns.js";

const MOST_GROUPS = 6;
const STEPS = 10;

export function metricPlots({ name, metric, standings, against }: Finding, columns: ScoreColumns): Block {
  const values = columns.metrics.get(name)?.values ?? [];
  const scoresBy = (model?: string): number[] => valuesAt(values, columns.rowsOf(values, model));
  const ticks = chooseTicks(metric, scoresBy());
  const scored = standings.filter(({ stats }) => stats.n > 0);
  return group(
    "sides",
    // Of passes and failures, the mean says it all.
    !metric.outcomes &&
      ticks.length > 2 &&
      scored.length > 0 && {
        kind: "histograms",
        title: scored.length > 1 ? "Scores by model" : "Scores",
        ticks,
        groups: scored
          .slice(0, MOST_GROUPS)
          .map(({ model, stats }) => ({
            name: model,
            counts: stats.distribution?.map(({ count }) => count) ?? countNearest(scoresBy(model), ticks),
          }))
          .filter(({ counts }) => counts.some(Boolean)),
        note: scored.length > MOST_GROUPS && `These are the first ${MOST_GROUPS} models.`,
      },
    against &&
      ticks.length > 1 && {
        kind: "histograms",
        title: against.truth === "tests" ? "Scores by test result" : "Scores by label",
        ticks,
        groups: byLabel(against, ticks),
        note: "The less these overlap, the better the score tells them apart.",
      },
    against?.calibration && calibrationChart(against.calibration),
  );
}

/** The scale's own points or, for a metric with no scale, round steps over its values. */
function chooseTicks({ distribution }: MetricSummary, values: number[]): number[] {
  if (distribution) return distribution.map(({ value }) => value);
  const { min, max } = findRange(values);
  return roundTicks(min, max, STEPS, values.every(Number.isInteger) ? 1 : 0);
}

function countNearest(values: number[], ticks: number[]): number[] {
  const counts = ticks.map(() => 0);
  for (const value of values) (counts[nearestTick(value, ticks)] as number)++;
  return counts;
}

/** Highest label first. Labels with many values are rounded. */
function byLabel({ points: { scores, labels } }: AgainstLabels, ticks: number[]): Histograms["groups"] {
  const levels = distinct(labels);
  const [min, max] = [levels[0], levels.at(-1)] as [number, number];
  const rounds = levels.length > MOST_GROUPS ? roundTicks(min, max, MOST_GROUPS - 1) : [];
  const rounded = (label: number): number => rounds[nearestTick(label, rounds)] ?? label;
  const nameOf = (label: number): string => {
    if (levels.length === 2 && min === 0 && max === 1) return label ? "Pass" : "Fail";
    return `Label ${rounds.length > 0 ? "near " : ""}${formatTick(label)}`;
  };
  return [...groupBy(labels.keys(), (row) => rounded(labels[row] as number))]
    .sort(([a], [b]) => b - a)
    .map(([label, rows]) => ({ name: nameOf(label), counts: countNearest(valuesAt(scores, rows), ticks) }));
}
