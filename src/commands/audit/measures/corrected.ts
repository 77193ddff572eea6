import { numberTasks, type Statistic, undefinedBecause } from "../../../stats/bootstrap.js";
import { type Judged, predictionPowered, type Rate, roganGladen } from "../../../stats/corrected-rate.js";
import { mean, tidy } from "../../../stats/describe.js";
import type { AuditRow } from "../input/audit-rows.js";
import type { CorrectedRate } from "../summary.js";
import type { Truth } from "./points.js";

export interface Correcting {
  rows: AuditRow[];
  truth: Truth;
  score: number;
  scale: { min: number; max: number };
  /** The user's. One chosen on the labels would overstate the judge's sensitivity and specificity. */
  threshold?: number;
}

/** The true pass rate of the scored samples, where some are labelled and some are not. */
export function correctedRate(
  { rows, truth: { labels, passAt }, score, scale, threshold: given }: Correcting,
  among: Iterable<number>,
): CorrectedRate | undefined {
  if (passAt === undefined) return undefined;
  const samples = [...among].flatMap((at): Judged[] => {
    const [value, label] = [rows[at]?.judgments[score]?.value, labels[at]];
    // Samples on which the raters split are no random ones, so they must not pass for unlabelled.
    const onTie = rows[at]?.ratings.length ? 0.5 : undefined;
    return value === undefined
      ? []
      : [
          {
            score: value,
            label: label === undefined ? onTie : Number(label >= passAt),
            task: rows[at]?.task,
          },
        ];
  });
  const withLabels = samples.filter(({ label }) => label !== undefined);
  const labelled = withLabels.length;
  if (labelled < 2 || samples.length - labelled < 2) return undefined;

  const threshold =
    given ??
    evenestSplit(
      samples.map((sample) => sample.score),
      scale,
    );
  const verdicts = samples.map((sample) => ({ ...sample, score: Number(sample.score >= threshold) }));
  const chances = samples.map((sample) => ({
    ...sample,
    score: (sample.score - scale.min) / (scale.max - scale.min),
  }));
  const isOfOneTask = numberTasks(withLabels.map(({ task }, at) => task ?? at)).tasks < 2;
  const asStatistic = (rate: Rate | null): Statistic => ({
    ...toStatistic(rate),
    ...(isOfOneTask && { low: null, high: null }),
  });
  const tuned = predictionPowered(chances, "tuned");
  return {
    labelled,
    unlabelled: samples.length - labelled,
    judged: tidy(mean(verdicts.map((sample) => sample.score))),
    threshold,
    labels_only: asStatistic(predictionPowered(chances, 0)),
    rogan_gladen: asStatistic(roganGladen(verdicts)),
    ppi: asStatistic(predictionPowered(chances)),
    estimate: asStatistic(tuned),
    more_labels_to_halve: isOfOneTask ? null : (tuned?.moreLabelsToHalve ?? null),
  };
}

function toStatistic(rate: Rate | null): Statistic {
  if (!rate)
    return undefinedBecause(
      "On the labelled samples the judge is no better than chance, or they lack a pass or a failure.",
    );
  return { value: tidy(rate.value), low: tidy(rate.low), high: tidy(rate.high) };
}

/** The threshold that passes nearest to half of the samples. It does not look at the labels. */
function evenestSplit(scores: number[], { min, max }: Correcting["scale"]): number {
  const sorted = Float64Array.from(scores).sort();
  let best: number | undefined;
  for (let at = 1; at < sorted.length; at++) {
    if (
      sorted[at] !== sorted[at - 1] &&
      (best === undefined || Math.abs(at - sorted.length / 2) < Math.abs(best - sorted.length / 2))
    )
      best = at;
  }
  return best === undefined ? (min + max) / 2 : (sorted[best] as number);
}
