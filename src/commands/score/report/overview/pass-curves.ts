/** pass@k against k, for each model with several samples of every task. */
import { groupBy } from "../../../../base/group-by.js";
import { type Chart, MOST_CURVES } from "../../../../report/plots.js";
import { mean, sum } from "../../../../stats/describe.js";
import { passAtK } from "../../../../stats/ranking.js";
import type { Finding } from "./findings.js";
import { type ScoreColumns, valuesAt } from "./score-columns.js";

const SIZES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000];
/** Of the axis. A tick that is nearer than this to its end would touch the last one. */
const LEAST_GAP = 0.1;

export function passCurves({ name, standings }: Finding, columns: ScoreColumns): Chart | undefined {
  const passes = columns.metrics.get(name)?.passes ?? [];
  const curves = standings
    .map(({ model }) => ({ model, points: chancesByK(passes, columns, model) }))
    .filter(({ points }) => points.length > 1);
  if (curves.length === 0) return undefined;
  const shown = curves.slice(0, MOST_CURVES);
  const largest = Math.max(...shown.flatMap(({ points }) => points.map(({ k }) => k)));
  const across = (k: number): number => Math.log(k) / Math.log(largest);
  return {
    kind: "chart",
    title: "The chance that one of k samples passes",
    axis: "k, on a log scale",
    ticks: [...SIZES.filter((k) => across(k) < 1 - LEAST_GAP), largest].map((k) => ({
      x: across(k),
      label: String(k),
    })),
    curves: shown.map(({ model, points }) => ({
      name: model,
      points: points.map(({ k, chance }) => ({
        x: across(k),
        y: chance,
        label: `pass@${k} ${chance.toFixed(3)}`,
      })),
    })),
    note: curves.length > shown.length && `These are the first ${shown.length} of ${curves.length} models.`,
  };
}

function chancesByK(passes: number[], columns: ScoreColumns, model: string): { k: number; chance: number }[] {
  const byTask = groupBy(columns.rowsOf(passes, model), (row) => columns.tasks[row] as number);
  const tasks = [...byTask.values()].map((rows) => ({
    n: rows.length,
    passing: sum(valuesAt(passes, rows)),
  }));
  const fewest = tasks.reduce((least, { n }) => Math.min(least, n), tasks[0]?.n ?? 0);
  return [...SIZES.filter((k) => k < fewest), fewest].map((k) => ({
    k,
    chance: mean(tasks.map(({ n, passing }) => passAtK(n, passing, k) as number)),
  }));
}
