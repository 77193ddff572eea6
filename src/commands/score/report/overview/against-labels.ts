/** A quick audit of one metric, against the run's own labels or its tests. */

import type { Summary } from "../../../../runs/summary.js";
import { bootstrap, numberTasks, type Statistic, statisticOf } from "../../../../stats/bootstrap.js";
import { auc, CALIBRATION_BINS, calibration } from "../../../../stats/classification.js";
import { crossTable, distinct, reweigh } from "../../../../stats/cross-table.js";
import { corpusCorrelations } from "../../../audit/measures/correlations.js";
import { chanceScale } from "../../../audit/measures/pass-fail.js";
import { type Points, whyUndefined } from "../../../audit/measures/points.js";
import type { Calibration } from "../../../audit/summary.js";
import { type ScoreColumns, valuesAt } from "./score-columns.js";

const MOST_POINTS = 5000;
const DRAWS = 500;

export interface AgainstLabels {
  truth: "labels" | "tests";
  points: Points;
  /** The samples with a score and a label. Of a large run, `points` are some of them. */
  available: number;
  /** AUC where `points` say what passed, and otherwise Kendall's tau. */
  headline: Statistic;
  calibration?: Pick<Calibration, "bins" | "scale">;
}

export function againstLabels(
  name: string,
  summary: Summary,
  columns: ScoreColumns,
): AgainstLabels | undefined {
  const given = columns.labels();
  const hasLabels = given.some((label) => !Number.isNaN(label));
  // The first metric whose scores pass or fail stands in for labels.
  const tests = Object.keys(summary.metrics).find((each) => summary.metrics[each]?.outcomes);
  const labels = hasLabels
    ? given
    : tests !== undefined && tests !== name && columns.metrics.get(tests)?.passes;
  const values = columns.metrics.get(name)?.values;
  if (!labels || !values) return undefined;
  const both = columns.rowsOf(values).filter((row) => !Number.isNaN(labels[row]));
  // Whole tasks, by their lots. Where one task fills the room, it is cut short.
  const lotOf = (row: number): number => columns.clusters[row] as number;
  const rows =
    both.length > MOST_POINTS ? both.toSorted((a, b) => lotOf(a) - lotOf(b)).slice(0, MOST_POINTS) : both;
  const levels = distinct(valuesAt(labels, rows));
  if (levels.length < 2) return undefined;
  const points: Points = {
    rows,
    scores: valuesAt(values, rows),
    labels: valuesAt(labels, rows),
    passed: levels.length === 2 ? rows.map((row) => Number(labels[row] === levels[1])) : undefined,
    ...numberTasks(rows.map(lotOf)),
  };
  const found = { truth: hasLabels ? "labels" : "tests", points, available: both.length } as const;
  const resampling = { draws: DRAWS, seed: Number(summary.settings.seed ?? 0) };
  const reason = whyUndefined(points);
  if (!points.passed)
    return { ...found, headline: statisticOf(corpusCorrelations(points, resampling).kendall, reason) };
  const table = crossTable(points.scores, points.passed);
  const scale = chanceScale(points.scores, summary.metrics[name]?.scale);
  const { bins } = calibration(table, CALIBRATION_BINS, scale.min, scale.max);
  const resampled = bootstrap(points.tasks, resampling, (drawn) => ({
    auc: auc(reweigh(table, points.taskOfRow, drawn)),
  }));
  return { ...found, headline: statisticOf(resampled.auc, reason), calibration: { bins, scale } };
}
