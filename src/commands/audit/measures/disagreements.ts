import { crossTable, midRanks } from "../../../stats/cross-table.js";
import type { AuditRow } from "../input/audit-rows.js";
import type { Disagreement } from "../summary.js";
import type { Points } from "./points.js";

const EACH_WAY = 10;

/** The samples that the judge most overrates, and then those that it most underrates. */
export function worstDisagreements(
  all: AuditRow[],
  points: Points,
  score: number,
  threshold: number | null,
  isOneScale: boolean,
): Disagreement[] {
  const { rows, scores, labels, passed } = points;
  let gaps: number[];
  if (isOneScale) gaps = scores.map((value, at) => value - (labels[at] as number));
  else if (passed && threshold !== null) {
    // Only wrong verdicts count, and the further from the threshold the worse.
    gaps = scores.map(
      (value, at) =>
        (Number(value >= threshold) - (passed[at] as number)) * (1 + Math.abs(value - threshold)),
    );
  } else gaps = gapsInRank(points);
  const worst = [1, -1].flatMap((sign) =>
    gaps
      .map((gap, at) => ({ at, size: gap * sign }))
      .filter(({ size }) => size > 0)
      .sort((a, b) => b.size - a.size)
      .slice(0, EACH_WAY),
  );
  return worst.map(({ at }) => {
    const { id, task, model, place, judgments } = all[rows[at] as number] as AuditRow;
    return {
      id,
      task_id: task,
      model,
      place,
      score: scores[at] as number,
      label: labels[at] as number,
      reason: judgments[score]?.reason,
    };
  });
}

/** Ranks make any two scales comparable. Ties alone can open a gap of up to half the range. */
function gapsInRank({ scores, labels }: Points): number[] {
  const { x, y, cellOfRow, total } = crossTable(scores, labels);
  const [ofScores, ofLabels] = [midRanks(x.totals), midRanks(y.totals)];
  return Array.from(cellOfRow, (cell) => {
    const gap =
      (ofScores[x.levelOfCell[cell] as number] as number) -
      (ofLabels[y.levelOfCell[cell] as number] as number);
    return Math.abs(gap) >= total / 2 ? gap : 0;
  });
}
