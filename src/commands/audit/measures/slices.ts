import { AssizeError } from "../../../base/errors.js";
import { groupBy } from "../../../base/group-by.js";
import { kendall } from "../../../stats/association.js";
import { bootstrap, type Resampling, statisticOf } from "../../../stats/bootstrap.js";
import { auc } from "../../../stats/classification.js";
import { crossTable, reweigh, spreadOf } from "../../../stats/cross-table.js";
import type { Slice } from "../summary.js";
import { type Correcting, correctedRate } from "./corrected.js";
import { collectPoints, NO_PASS_MARK, type Points, whyUndefined } from "./points.js";

const MOST_VALUES = 200;

export function measureSlices(
  context: Correcting,
  columns: string[],
  resampling: Resampling,
): Record<string, Record<string, Slice>> {
  const { rows, truth, score } = context;
  return Object.fromEntries(
    columns.map((column, which) => {
      const groups = [...groupBy(rows.keys(), (at) => rows[at]?.slices[which] ?? "(none)")].sort(([a], [b]) =>
        a.localeCompare(b, "en", { numeric: true }),
      );
      if (groups.length > MOST_VALUES)
        throw new AssizeError(
          `--by ${column} has ${groups.length} different values, and the limit is ${MOST_VALUES}. Slice by a column of categories.`,
        );
      const slices = groups.map(([value, among]) => [
        value,
        {
          ...measureSlice(collectPoints(rows, truth, score, among), resampling),
          unscored: among.filter((at) => rows[at]?.judgments[score]?.value === undefined).length,
          corrected: correctedRate(context, among),
        },
      ]);
      return [column, Object.fromEntries(slices)];
    }),
  );
}

function measureSlice(points: Points, resampling: Resampling): Omit<Slice, "unscored"> {
  const { scores, labels, passed, taskOfRow, tasks } = points;
  const [graded, passing] = [crossTable(scores, labels), passed && crossTable(scores, passed)];
  const resampled = bootstrap(tasks, resampling, (drawn) => {
    const { x, y } = reweigh(graded, taskOfRow, drawn);
    return {
      score: spreadOf(x.levels, x.totals).mean,
      label: spreadOf(y.levels, y.totals).mean,
      kendall: kendall(graded),
      auc: passing ? auc(reweigh(passing, taskOfRow, drawn)) : Number.NaN,
    };
  });
  const reason = whyUndefined(points);
  return {
    n: scores.length,
    mean_score: statisticOf(resampled.score, reason),
    mean_label: statisticOf(resampled.label, reason),
    kendall: statisticOf(resampled.kendall, reason),
    auc: statisticOf(resampled.auc, passed ? reason : NO_PASS_MARK),
  };
}
