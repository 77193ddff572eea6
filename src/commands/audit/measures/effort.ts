/** AXIOM's statistics, for grades on the effort scale from 0 to 5. */
import { groupBy } from "../../../base/group-by.js";
import { bootstrap, type Resampling, type Statistic, statisticOf } from "../../../stats/bootstrap.js";
import { confusionAt, mcc } from "../../../stats/classification.js";
import { crossTable, reweigh } from "../../../stats/cross-table.js";
import { findRange } from "../../../stats/range.js";
import type { AuditRow } from "../input/audit-rows.js";
import type { Effort, EffortFigures } from "../summary.js";
import { measureAgreement } from "./agreement.js";
import { corpusCorrelations, toCorrelations } from "./correlations.js";
import { collectPoints, type Points, type Truth, whyUndefined } from "./points.js";

const SCALE = { min: 0, max: 5 };
const GRADES = [0, 1, 2, 3, 4, 5];

/** The labels on which a decision is measured, and the grades that answer it with yes. */
interface Decision {
  among: number[];
  yes: number[];
}

const WORKS: Decision = { among: GRADES, yes: [3, 4, 5] };
const FLAWLESS: Decision = { among: [3, 4, 5], yes: [5] };
/** A judge that sees no work to do has not called it large. */
const SMALL_EFFORT: Decision = { among: [1, 2, 3, 4], yes: [2, 4, 5] };

interface Context {
  rows: AuditRow[];
  truth: Truth;
  score: number;
}

/** Nothing states the labels' scale, so it goes by the metric's name, or by labels that run from 0 to 5. */
export function measureEffort(
  context: Context,
  name: string,
  points: Points,
  resampling: Resampling,
): Effort | undefined {
  const labels = findRange(points.labels);
  const fits = [labels, findRange(points.scores)].every(
    ({ min, max }) => min >= SCALE.min && max <= SCALE.max,
  );
  const isEffort = /^effort\b/.test(name) || (labels.min === SCALE.min && labels.max === SCALE.max);
  if (!fits || !isEffort || context.truth.isBinary || points.rows.length === 0) return undefined;

  const { rows, truth, score } = context;
  const makers = [...groupBy(points.rows, (at) => rows[at]?.madeBy)].flatMap(([maker, among]) =>
    maker === undefined
      ? []
      : [[maker, measurePoints(context, collectPoints(rows, truth, score, among), resampling)]],
  );
  return {
    ...measurePoints(context, points, resampling),
    made_by: makers.length > 0 ? Object.fromEntries(makers) : undefined,
  };
}

function measurePoints(context: Context, points: Points, resampling: Resampling): EffortFigures {
  const { alpha, icc, bias } = measureAgreement(points, false, SCALE, null, resampling);
  const correlations = toCorrelations(corpusCorrelations(points, resampling), whyUndefined(points));
  const confusion = GRADES.map(() => GRADES.map(() => 0));
  for (const [at, label] of points.labels.entries())
    ((confusion[Math.round(label)] as number[])[Math.round(points.scores[at] as number)] as number)++;
  return {
    n: points.rows.length,
    alpha,
    kendall: correlations.kendall,
    spearman: correlations.spearman,
    icc,
    bias,
    mcc: {
      works: measureDecision(WORKS, context, points, resampling),
      flawless: measureDecision(FLAWLESS, context, points, resampling),
      small_effort: measureDecision(SMALL_EFFORT, context, points, resampling),
    },
    confusion,
  };
}

function measureDecision(
  { among, yes }: Decision,
  { rows, truth, score }: Context,
  all: Points,
  resampling: Resampling,
): Statistic {
  const concerned = all.rows.filter((at) => among.includes(Math.round(truth.labels[at] as number)));
  const { scores, labels, taskOfRow, tasks } = collectPoints(rows, truth, score, concerned);
  const answer = (grade: number): number => Number(yes.includes(Math.round(grade)));
  const truths = labels.map(answer);
  const table = crossTable(scores.map(answer), truths);
  const resampled = bootstrap(tasks, resampling, (drawn) => ({
    mcc: mcc(confusionAt(reweigh(table, taskOfRow, drawn), 1)),
  }));
  return statisticOf(
    resampled.mcc,
    new Set(truths).size < 2
      ? "The labels are all on one side of this decision."
      : "The judge always decides this the same way.",
  );
}
