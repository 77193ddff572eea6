/**
 * A true pass rate from many judged samples and a few labelled ones. Each estimate is, near the truth, a sum of one term
 * for each sample; adding the terms up within tasks before squaring gives a variance that respects the clustering.
 */
import { mean, sum, Z_95 } from "./describe.js";

export interface Judged {
  /** From 0 to 1. For Rogan-Gladen, 1 or 0. */
  score: number;
  /** 1 or 0, for a sample that was labelled. */
  label?: number;
  /** Without it, the sample is a task of its own. */
  task?: string | number;
}

export interface Rate {
  value: number;
  se: number;
  low: number;
  high: number;
}

type Labelled = Judged & { label: number };
type Term = [sample: Judged, size: number];

function split(samples: Judged[]): { labelled: Labelled[]; unlabelled: Judged[] } {
  return {
    labelled: samples.filter((sample): sample is Labelled => sample.label !== undefined),
    unlabelled: samples.filter(({ label }) => label === undefined),
  };
}

function termsOfMean<T extends Judged>(
  samples: T[],
  valueAt: (sample: T) => number,
  factor: number,
  divisor: number,
): Term[] {
  const centre = mean(samples.map(valueAt));
  return samples.map((sample) => [sample, (factor * (valueAt(sample) - centre)) / divisor]);
}

/** The divisor that gives a mean's variance as the sample variance over n. */
function unbiased({ length }: unknown[]): number {
  return Math.sqrt(length * (length - 1));
}

function varianceOf(terms: Term[]): number {
  const byTask = new Map<unknown, number>();
  for (const [at, [{ task }, size]] of terms.entries()) {
    const key = task === undefined ? at : `${task}`;
    byTask.set(key, (byTask.get(key) ?? 0) + size);
  }
  return sum([...byTask.values()].map((size) => size ** 2));
}

const clip = (value: number): number => Math.min(1, Math.max(0, value));

/** Wilson's interval at the sample size that the variance amounts to. With few labels, ±1.96 SE is too narrow near 0 and 1. */
function rateOf(estimate: number, variance: number, labels: number): Rate {
  const value = clip(estimate);
  const size = variance > 1e-15 && value > 0 && value < 1 ? (value * (1 - value)) / variance : labels;
  const centre = (value + Z_95 ** 2 / (2 * size)) / (1 + Z_95 ** 2 / size);
  const margin =
    (Z_95 * Math.sqrt((value * (1 - value)) / size + Z_95 ** 2 / (4 * size ** 2))) / (1 + Z_95 ** 2 / size);
  return { value, se: Math.sqrt(variance), low: clip(centre - margin), high: clip(centre + margin) };
}

export interface PoweredRate extends Rate {
  weight: number;
  /** How many more labels would halve the interval; `null` if no number would, without more tasks. */
  moreLabelsToHalve: number | null;
}

/**
 * Prediction-powered inference: the judge's mean, plus its mean error on the labelled samples. `weight` 1 is the classic
 * form and 0 uses the labels alone; "tuned" takes the weight with the least variance, so a weak judge does no harm.
 */
export function predictionPowered(samples: Judged[], weight: number | "tuned" = 1): PoweredRate | null {
  const { labelled, unlabelled } = split(samples);
  if (labelled.length < 2 || (unlabelled.length < 2 && weight !== 0)) return null;
  const trust = weight === "tuned" ? bestWeight(labelled, unlabelled) : weight;
  const error = ({ label, score }: Labelled): number => label - trust * score;
  const ofLabels = termsOfMean(labelled, error, 1, unbiased(labelled));
  const ofJudge =
    trust === 0 ? [] : termsOfMean(unlabelled, ({ score }) => score, trust, unbiased(unlabelled));
  const variance = varianceOf([...ofLabels, ...ofJudge]);
  const estimate =
    mean(labelled.map(error)) + (trust === 0 ? 0 : trust * mean(unlabelled.map(({ score }) => score)));

  // More labels shrink only their own, unclustered share of the variance.
  const shrinkable = sum(ofLabels.map(([, size]) => size ** 2));
  const room = variance / 4 - Math.max(0, variance - shrinkable);
  const times = variance < 1e-15 ? 2 : Math.min(shrinkable, variance) / room;
  return {
    ...rateOf(estimate, variance, labelled.length),
    weight: trust,
    moreLabelsToHalve: times > 0 ? Math.ceil(labelled.length * (times - 1) - 1e-9) : null,
  };
}

function bestWeight(labelled: Labelled[], unlabelled: Judged[]): number {
  const scores = [...labelled, ...unlabelled].map(({ score }) => score);
  const [centre, passRate] = [mean(scores), mean(labelled.map(({ label }) => label))];
  const variance = mean(scores.map((score) => (score - centre) ** 2));
  const covariance =
    sum(labelled.map(({ score, label }) => (score - centre) * (label - passRate))) / (labelled.length - 1);
  return variance < 1e-15 ? 0 : clip(covariance / (variance * (1 + labelled.length / unlabelled.length)));
}

export interface AdjustedRate extends Rate {
  sensitivity: number;
  specificity: number;
}

/** Undoes the judge's two kinds of error. `null` when a class is missing, or when the judge is no better than chance. */
export function roganGladen(samples: Judged[]): AdjustedRate | null {
  const { labelled, unlabelled } = split(samples);
  const groups = [
    unlabelled,
    labelled.filter(({ label }) => label === 1),
    labelled.filter(({ label }) => label === 0),
  ];
  const [judged = 0, sensitivity = 0, falseAlarms = 0] = groups.map((group) =>
    mean(group.map(({ score }) => score)),
  );
  const power = sensitivity - falseAlarms;
  if (!(power > 1e-12) || unlabelled.length === 0) return null;
  const value = clip((judged - falseAlarms) / power);

  // The variance of (judged rate - the rate expected at a true rate t) is a parabola in t, so three points give it.
  const exactAt = (t: number): number =>
    varianceOf(
      [1, -t, t - 1].flatMap((factor, at) =>
        termsOfMean(groups[at] as Judged[], ({ score }) => score, factor, (groups[at] as Judged[]).length),
      ),
    );
  const [v0 = 0, vHalf = 0, v1 = 0] = [0, 0.5, 1].map(exactAt);
  const varianceAt = (t: number): number =>
    v0 * (1 - t) * (1 - 2 * t) + 4 * vHalf * t * (1 - t) + v1 * t * (2 * t - 1);
  // A judge that made no error on a few labels has not shown that it makes none.
  const [, passes = 0, failures = 0] = groups.map(({ length }) => length);
  const unseen = (rate: number, n: number): number =>
    rate === 0 || rate === 1 ? (2 * (n + 2)) / (n + 4) ** 3 : 0;
  const isPlausible = (t: number): boolean =>
    (judged - falseAlarms - t * power) ** 2 <=
    Z_95 ** 2 *
      (varianceAt(t) + t ** 2 * unseen(sensitivity, passes) + (1 - t) ** 2 * unseen(falseAlarms, failures));
  // Fieller's interval: ±1.96 SE misleads when the divisor itself is uncertain, as it is for a weak judge.
  const plausible = Array.from({ length: 1001 }, (_, step) => step / 1000).filter(isPlausible);
  return {
    value,
    se: Math.sqrt(varianceAt(value)) / power,
    low: Math.min(value, ...plausible),
    high: Math.max(value, ...plausible),
    sensitivity,
    specificity: 1 - falseAlarms,
  };
}
