import type { Scale } from "../../../runs/scorer.js";
import { type Resampled, type Resampling, statisticOf, undefinedBecause } from "../../../stats/bootstrap.js";
import type { AuditRow } from "../input/audit-rows.js";
import type { ScoreAudit } from "../summary.js";
import { measureAgreement } from "./agreement.js";
import { consistencyOfRepeats } from "./consistency.js";
import { correctedRate } from "./corrected.js";
import { corpusCorrelations, perTask, toCorrelations } from "./correlations.js";
import { worstDisagreements } from "./disagreements.js";
import { measureEffort } from "./effort.js";
import { modelRanking } from "./model-ranking.js";
import { chanceScale, passFail } from "./pass-fail.js";
import { collectPoints, NO_PASS_MARK, type Points, type Truth, whyUndefined } from "./points.js";
import { measureSlices } from "./slices.js";

export interface Auditing {
  rows: AuditRow[];
  truth: Truth;
  resampling: Resampling;
  threshold?: number;
  by: string[];
}

export interface Audited {
  name: string;
  index: number;
  audit: ScoreAudit;
  points: Points;
  /** The draws of AUC, or of Kendall's tau where nothing says what passes. */
  headline: Resampled;
}

/** Everything about one score. */
export function auditScore(
  { rows, truth, resampling, threshold, by }: Auditing,
  index: number,
  name: string,
  declared: Scale | undefined,
): Audited {
  const points = collectPoints(rows, truth, index);
  const scored = rows.flatMap(({ judgments }) => judgments[index]?.value ?? []);
  const scale = chanceScale(scored, declared);
  const reason = whyUndefined(points);
  const corpus = corpusCorrelations(points, resampling);
  const { auc, verdicts, calibration } = passFail(points, scale, threshold, resampling);
  const agreement = measureAgreement(points, truth.isBinary, declared, verdicts.threshold, resampling);
  const context = { rows, truth, score: index, scale, threshold };
  const audit: ScoreAudit = {
    n: points.rows.length,
    unscored: rows.length - scored.length,
    unlabelled: scored.length - points.rows.length,
    passing: points.passed?.filter(Boolean).length,
    tasks: points.tasks,
    corpus: toCorrelations(corpus, reason),
    per_task: perTask(points, resampling),
    auc: auc ? statisticOf(auc, reason) : undefinedBecause(NO_PASS_MARK),
    ...verdicts,
    ...agreement,
    calibration,
    consistency: consistencyOfRepeats(rows, index, resampling),
    effort: measureEffort(context, name, points, resampling),
    corrected: correctedRate(context, rows.keys()),
    ranking: modelRanking(context, resampling),
    slices: by.length > 0 ? measureSlices(context, by, resampling) : undefined,
    disagreements: worstDisagreements(
      rows,
      points,
      index,
      verdicts.threshold,
      agreement.agreement_on === "scores",
    ),
  };
  return { name, index, audit, points, headline: auc ?? corpus.kendall };
}
