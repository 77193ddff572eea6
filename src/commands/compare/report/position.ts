/** What a run found about the place in which an answer is shown. There is always something to say. */
import { count, formatCount } from "../../../base/text.js";
import { formatFigure, formatPercent } from "../../../report/figures.js";
import { FEW_TASKS } from "../../../stats/clustered-mean.js";
import { SIGNIFICANCE } from "../../../stats/paired-tests.js";
import type { PairStatistics } from "../pair-statistics.js";
import type { Compared } from "./tables.js";

/** With fewer, even a judge that always takes the first answer could have done so by chance. */
const FEWEST_TASKS = 6;

export function positionFindings({ judges, by_decider: { judge, scores } }: Compared): string[] {
  const asked = Object.entries(judges ?? (judge ? { "the judge": judge } : {}));
  if (asked.length > 0) return asked.map(([name, own]) => `Position: ${aboutJudge(name, own)}`);
  return [`Position played no part: ${scores ? "each answer was scored alone" : "no judge was asked"}.`];
}

function aboutJudge(name: string, own: PairStatistics): string {
  const { first_rate, position_gap, position_p, consistency, tasks } = own;
  if (first_rate.n === 0) return `${name} never chose an answer, so nothing is known of its bias.`;
  const flips = consistency.n - consistency.count;
  const facts = [
    `It chose the first in ${formatFigure(first_rate, formatPercent)} of its ${count(first_rate.n, "choice")}`,
    consistency.n > 0 &&
      `and the two orders gave no common verdict on ${formatCount(flips)} of ${count(consistency.n, "pair")}`,
  ];
  const said = (finding: string): string => `${name} ${finding}. ${facts.filter(Boolean).join(", ")}.`;
  const favours = (isFirst: boolean): string =>
    said(`favours the answer shown ${isFirst ? "first" : "second"}`);
  if (position_p !== null) {
    if (position_p < SIGNIFICANCE) return favours((first_rate.value ?? 0) > 0.5);
    const isFew = Math.min(tasks, first_rate.n) < FEWEST_TASKS;
    return said(isFew ? "chose on too few tasks to show a bias" : "shows no bias towards either place");
  }
  // Where only one order was asked, the labels say what an even-handed judge would have done.
  const { value, low, high } = position_gap;
  if (value === null)
    return said("was not asked in both orders, so its bias cannot be told without labels on both sides");
  if (low === null || high === null || tasks < FEW_TASKS)
    return said("chose on too few tasks to show a bias");
  return low > 0 || high < 0 ? favours(low > 0) : said("shows no bias towards either place");
}
