/** The judge against labels that say what passes: AUC, a threshold's verdicts, and calibration. */
import type { Scale } from "../../../runs/scorer.js";
import {
  bootstrap,
  type Resampled,
  type Resampling,
  statisticOf,
  undefinedBecause,
} from "../../../stats/bootstrap.js";
import {
  auc,
  bestThreshold,
  CALIBRATION_BINS,
  calibration,
  confusionAt,
  mcc,
} from "../../../stats/classification.js";
import { type CrossTable, crossTable, ratio, reweigh } from "../../../stats/cross-table.js";
import { findRange } from "../../../stats/range.js";
import type { Calibration, Verdicts } from "../summary.js";
import { NO_PASS_MARK, type Points, whyUndefined } from "./points.js";

const FOLDS = 5;

/** The scores that stand for chances of 0 and 1: the declared scale, 0 to 1 if that holds them all, or their own range. */
export function chanceScale(scores: number[], declared: Scale | undefined): { min: number; max: number } {
  const { min, max } = findRange(scores);
  const given = [declared, { min: 0, max: 1 }].find((scale) => scale && scale.min <= min && max <= scale.max);
  return given ? { min: given.min, max: given.max } : { min, max: max > min ? max : min + 1 };
}

export function passFail(
  points: Points,
  scale: { min: number; max: number },
  given: number | undefined,
  resampling: Resampling,
): { auc?: Resampled; verdicts: Verdicts; calibration: Calibration } {
  const { scores, passed, taskOfRow, tasks } = points;
  if (!passed) {
    const none = undefinedBecause(NO_PASS_MARK);
    return {
      verdicts: {
        threshold: null,
        mcc: none,
        held_out_mcc: none,
        precision: none,
        recall: none,
        specificity: none,
        accuracy: none,
      },
      calibration: { ece: none, brier: none, bins: [] },
    };
  }
  const table = crossTable(scores, passed);
  const { bins } = calibration(table, CALIBRATION_BINS, scale.min, scale.max);
  // A judge that only says yes or no has its threshold, whatever the labels.
  const fixed = given ?? (scores.every((score) => score === 0 || score === 1) ? 1 : undefined);
  const threshold = fixed ?? bestThreshold(table);
  const heldOut = crossTable(
    fixed === undefined ? heldOutVerdicts(table, points) : scores.map((score) => Number(score >= fixed)),
    passed,
  );
  const verdicts = crossTable(
    scores.map((score) => Number(score >= threshold)),
    passed,
  );

  const resampled = bootstrap(tasks, resampling, (drawn) => {
    reweigh(table, taskOfRow, drawn);
    const counts = confusionAt(reweigh(verdicts, taskOfRow, drawn), 1);
    const { tp, fp, fn, tn } = Number.isNaN(threshold) ? { tp: 0, fp: 0, fn: 0, tn: 0 } : counts;
    const { ece, brier } = calibration(table, CALIBRATION_BINS, scale.min, scale.max);
    return {
      auc: auc(table),
      ece,
      brier,
      mcc: mcc(counts),
      heldOut: mcc(confusionAt(reweigh(heldOut, taskOfRow, drawn), 1)),
      precision: ratio(tp, tp + fp),
      recall: ratio(tp, tp + fn),
      specificity: ratio(tn, tn + fp),
      accuracy: ratio(tp + tn, tp + fp + fn + tn),
    };
  });
  const reason = whyUndefined(points);
  const of = (name: keyof typeof resampled): Verdicts["mcc"] => statisticOf(resampled[name], reason);
  return {
    auc: resampled.auc,
    verdicts: {
      threshold: Number.isNaN(threshold) ? null : threshold,
      mcc: of("mcc"),
      held_out_mcc:
        tasks < FOLDS && fixed === undefined
          ? undefinedBecause(`It needs at least ${FOLDS} tasks.`)
          : of("heldOut"),
      precision: of("precision"),
      recall: of("recall"),
      specificity: of("specificity"),
      accuracy: of("accuracy"),
    },
    calibration: { ece: of("ece"), brier: of("brier"), scale, bins },
  };
}

/** A threshold flatters the samples that it was chosen on, so each fold gets the one chosen on the others. */
function heldOutVerdicts(table: CrossTable, { scores, taskOfRow, tasks }: Points): number[] {
  const thresholds = Array.from({ length: FOLDS }, (_, fold) =>
    bestThreshold(
      reweigh(
        table,
        taskOfRow,
        Float64Array.from({ length: tasks }, (_, task) => Number(task % FOLDS !== fold)),
      ),
    ),
  );
  return scores.map((score, row) =>
    Number(score >= (thresholds[(taskOfRow[row] as number) % FOLDS] as number)),
  );
}
