import { crossTable, type Margin, midRanks } from "../stats/cross-table.js";
import type { AuditRow } from "./audit-rows.js";
import type { Points } from "./points.js";
import type { Disagreement } from "./summary.js";

const EACH_WAY = 10;

/** The samples whose score ranks furthest above their label, and furthest below it. Ranks make any two scales comparable. */
export function worstDisagreements(
  all: AuditRow[],
  { rows, scores, labels }: Points,
  score: number,
): Disagreement[] {
  const table = crossTable(scores, labels);
  const placesOf = ({ totals, levelOfCell }: Margin): number[] => {
    const ranks = midRanks(totals);
    const [lowest = 0, highest = 0] = [ranks[0], ranks.at(-1)];
    return Array.from(
      table.cellOfRow,
      (cell) => ((ranks[levelOfCell[cell] as number] as number) - lowest) / (highest - lowest),
    );
  };
  const [ofScore, ofLabel] = [placesOf(table.x), placesOf(table.y)];
  const gaps = [...rows.keys()]
    .map((at) => ({ at, gap: (ofScore[at] as number) - (ofLabel[at] as number) }))
    .filter(({ gap }) => Math.abs(gap) > 0.5);
  const worst = [1, -1].flatMap((sign) =>
    gaps
      .filter(({ gap }) => gap * sign > 0)
      .sort((a, b) => sign * (b.gap - a.gap))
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
