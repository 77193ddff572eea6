/** Judges in pairs, on the samples that both scored and with the same draws. */
import { kendall } from "../../../stats/association.js";
import { bootstrap, differenceOf, type Resampled, statisticOf } from "../../../stats/bootstrap.js";
import { auc } from "../../../stats/classification.js";
import { crossTable, reweigh } from "../../../stats/cross-table.js";
import { mean, standardDeviation, tidy } from "../../../stats/describe.js";
import { holm, mcnemar, SIGNIFICANCE, signFlip, twoSidedNormal } from "../../../stats/paired-tests.js";
import { isSelective } from "../findings.js";
import type { Comparison } from "../summary.js";
import type { Audited, Auditing } from "./audit-score.js";
import { collectPoints, type Points } from "./points.js";

/** With fewer, the draws say too little about chance to name a winner. */
const FEWEST_TASKS = 10;

export function compareAll(audited: Audited[], auditing: Auditing, labelled: number): Comparison[] {
  const pairs = audited.flatMap((a, at) => audited.slice(at + 1).map((b) => compare(a, b, auditing)));
  const adjusted = holm(pairs.map(({ p }) => p ?? 1));
  return pairs.map((pair, at) => {
    const p = pair.p === null ? null : tidy(adjusted[at] as number);
    const { low, high } = pair.difference;
    const isClear = p !== null && p < SIGNIFICANCE && (low ?? 0) * (high ?? 0) > 0;
    if (!isClear) return { ...pair, p, better: null };
    const better = (low as number) > 0 ? pair.a : pair.b;
    // A win on the few samples that a judge chose to answer is no test of it.
    const isChosen = audited.some(({ name, audit }) => name === better && isSelective(audit, labelled));
    return isChosen ? { ...pair, p: null, better: null } : { ...pair, p, better };
  });
}

function compare(a: Audited, b: Audited, auditing: Auditing): Omit<Comparison, "better"> {
  const { rows, truth } = auditing;
  const [first, second] = [
    collectPoints(rows, truth, a.index, b.points.rows),
    collectPoints(rows, truth, b.index, a.points.rows),
  ];
  const [ofA, ofB] = [headlineOn(first, a, auditing), headlineOn(second, b, auditing)];
  const difference = differenceOf(ofA, ofB);
  return {
    a: a.name,
    b: b.name,
    n: first.rows.length,
    statistic: first.passed ? "auc" : "kendall",
    difference: statisticOf(difference, "It is undefined for one of them on the samples that both scored."),
    p: first.tasks < FEWEST_TASKS ? null : estimateP(difference),
    verdicts: compareVerdicts(first, second, a.audit.threshold, b.audit.threshold, auditing),
  };
}

function headlineOn(
  { rows, scores, labels, passed, taskOfRow, tasks }: Points,
  whole: Audited,
  { resampling }: Auditing,
): Resampled {
  if (rows.length === whole.points.rows.length) return whole.headline;
  const table = crossTable(scores, passed ?? labels);
  return bootstrap(tasks, resampling, (drawn) => ({
    headline: (passed ? auc : kendall)(reweigh(table, taskOfRow, drawn)),
  })).headline;
}

/** From the draws' spread. Counting draws past 0 could give no p below 1 in 1,000, too coarse for Holm's correction of many pairs. */
function estimateP({ value, draws }: Resampled): number | null {
  const defined = [...draws].filter(Number.isFinite);
  const spread = standardDeviation(defined);
  if (spread === undefined || !Number.isFinite(value)) return null;
  return spread === 0 ? Number(mean(defined) === 0) : twoSidedNormal(value / spread);
}

function compareVerdicts(
  a: Points,
  b: Points,
  ofA: number | null,
  ofB: number | null,
  { resampling }: Auditing,
): Comparison["verdicts"] {
  if (!a.passed || ofA === null || ofB === null) return undefined;
  const byTask = Array.from({ length: a.tasks }, () => 0);
  let [onlyA, onlyB] = [0, 0];
  for (const [at, passed] of a.passed.entries()) {
    const isRight = ({ scores }: Points, threshold: number): number =>
      Number(Number((scores[at] as number) >= threshold) === passed);
    const lead = isRight(a, ofA) - isRight(b, ofB);
    (byTask[a.taskOfRow[at] as number] as number) += lead;
    onlyA += Number(lead > 0);
    onlyB += Number(lead < 0);
  }
  const counts = { only_a: onlyA, only_b: onlyB };
  if (a.tasks === a.rows.length) return { ...counts, p: tidy(mcnemar(onlyA, onlyB)), test: "mcnemar" };
  return { ...counts, p: tidy(signFlip(byTask, resampling.draws, resampling.seed)), test: "sign_flip" };
}
