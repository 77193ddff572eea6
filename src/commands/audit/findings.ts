/** The audit in a few plain sentences. */
import { count, formatCount } from "../../base/text.js";
import type { Statistic } from "../../stats/bootstrap.js";
import type {
  AuditSummary,
  Ceiling,
  Comparison,
  CorrectedRate,
  ModelRanking,
  ScoreAudit,
} from "./summary.js";

const MOST_SCORES_DESCRIBED = 3;
/** The fewest tasks, and samples of each kind, on which to give advice. */
const ENOUGH = 10;
const ENOUGH_VERDICTS = 30;
/** A judge that answers fewer of the labelled samples may have kept to the easy ones. */
const ENOUGH_SHARE = 0.8;

const percent = (share: number | null): string => `${Math.round(100 * (share ?? 0))}%`;
const decimal = (value: number | null): string => (value ?? 0).toFixed(2);
const likely = ({ low, high }: Statistic, format: (value: number | null) => string): string =>
  low === null ? "" : ` (likely ${format(low)} to ${format(high)})`;

export function pickHeadline(audit: ScoreAudit, { label }: Pick<AuditSummary, "label">): Statistic {
  return label.pass_at === null ? audit.corpus.kendall : audit.auc;
}

/** Whether a judge gave verdicts on too small a share of the labelled samples for its figures to stand for it. */
export function isSelective({ n }: ScoreAudit, labelled: number): boolean {
  return n < ENOUGH_SHARE * labelled;
}

/**
 * A headline figure from 0 for guessing to 1 for perfect. Comparisons with an unscored sample count as guesses, so that
 * a judge gains nothing by declining the hard ones.
 */
export function toSkill(
  figure: number,
  { n }: ScoreAudit,
  label: AuditSummary["label"],
  skipped = 0,
): number {
  const skill = label.pass_at === null ? figure : 2 * figure - 1;
  return skill > 0 ? skill * (n / (label.n + skipped)) ** 2 : skill;
}

/** Best first. Those with few verdicts come after the others. */
export function rankedScores(summary: Pick<AuditSummary, "label" | "scores">): [string, ScoreAudit][] {
  const worth = (audit: ScoreAudit): number => {
    const { value } = pickHeadline(audit, summary);
    if (value === null) return -10;
    return toSkill(value, audit, summary.label) - (isSelective(audit, summary.label.n) ? 3 : 0);
  };
  return Object.entries(summary.scores).sort(([, a], [, b]) => worth(b) - worth(a));
}

export function listFindings(summary: Omit<AuditSummary, "findings">): string[] {
  const ranked = rankedScores(summary);
  const [key, best] = ranked[0] as [string, ScoreAudit];
  const described = ranked.length > MOST_SCORES_DESCRIBED ? ranked.slice(0, 1) : ranked;
  return [
    ...described.map(([each, audit]) => overall(spoken(each), audit, summary)),
    againstOthers(key, summary.comparisons),
    ...(isSelective(best, summary.label.n) ? [] : details(key, best, summary.ceiling)),
    ...described.map(
      ([each, { unscored }]) =>
        unscored > 0 &&
        `${spoken(each)} gave no verdict on ${count(unscored, "sample")} of ${formatCount(summary.samples)}; these figures leave them out.`,
    ),
  ]
    .filter((sentence) => typeof sentence === "string")
    .map((sentence) => sentence.replace(/^the judge/, "The judge"));
}

function details(key: string, audit: ScoreAudit, raters?: Ceiling): (string | undefined)[] {
  const name = spoken(key);
  return [
    atThreshold(name, audit),
    offset(name, audit),
    audit.corrected && corrected(name, audit.corrected, audit.threshold),
    audit.ranking && ranking(name, audit.ranking),
    raters && ceiling(key, raters),
    audit.consistency &&
      `Asked repeatedly, ${name} gave the same score every time on ${percent(audit.consistency.unanimous.value)} of samples.`,
  ];
}

function spoken(name: string): string {
  return name === "score" ? "the judge" : name;
}

function overall(name: string, audit: ScoreAudit, summary: Pick<AuditSummary, "label">): string {
  const headline = pickHeadline(audit, summary);
  if (headline.value === null) return `${name} cannot be measured against these labels. ${headline.reason}`;
  const isAuc = summary.label.pass_at !== null;
  const measured = isAuc
    ? `Given one passing and one failing sample, ${name} picks the passing one ${percent(headline.value)} of the time${likely(headline, percent)}, with ties left to chance; guessing gives 50%.`
    : `${name} orders samples as the labels do with a rank correlation of ${decimal(headline.value)}${likely(headline, decimal)}; guessing gives 0, and a perfect judge 1.`;
  const { label } = summary;
  if (isSelective(audit, label.n))
    return `${name} gave a verdict on only ${formatCount(audit.n)} of the ${count(label.n, "labelled sample")}, and those may be the easy ones: do not rely on it until it answers nearly all.`;
  const [low, value, high] = [headline.low, headline.value, headline.high].map((each) =>
    each === null ? undefined : toSkill(each, audit, label),
  );
  return `${measured} ${advice(low, value as number, high, audit)}`;
}

function advice(
  low: number | undefined,
  value: number,
  high: number | undefined,
  { tasks, n, passing }: ScoreAudit,
): string {
  if (tasks < ENOUGH) return "That rests on too little to act on: label samples of more tasks.";
  if (passing !== undefined && Math.min(passing, n - passing) < ENOUGH) {
    return `That rests on too little to act on: label more ${passing < n - passing ? "passing" : "failing"} samples.`;
  }
  if (n < ENOUGH_VERDICTS)
    return `That rests on too little to act on: it takes ${ENOUGH_VERDICTS} samples with a verdict and a label, and there are ${n}.`;
  if (low === undefined || high === undefined) return "With no interval, how far to trust that is unknown.";
  if (high < 0) return "It points the wrong way: higher scores go with worse labels.";
  if (low <= 0)
    return high > 0.5
      ? "These labels are too few to tell it from guessing: label more."
      : "That cannot be told from guessing: do not rely on it.";
  if (low >= 0.8) return "That is good enough to judge single samples, with spot checks.";
  if (value >= 0.5) return "Use it to rank samples and to find likely faults, but not as the only gate.";
  return "That is better than guessing, but too weak to judge single samples.";
}

function againstOthers(name: string, comparisons: Comparison[]): string | undefined {
  const own = comparisons.filter(({ a, b }) => a === name || b === name);
  const others = (keep: (comparison: Comparison) => boolean): string =>
    own
      .filter(keep)
      .map(({ a, b }) => (a === name ? b : a))
      .join(", ");
  const [beaten, level, ahead] = [
    others(({ better }) => better === name),
    others(({ better, p }) => better === null && p !== null),
    others(({ better }) => better !== null && better !== name),
  ];
  const untested = others(({ p }) => p === null);
  const sentences = [
    beaten && `${name} is clearly better than ${beaten}.`,
    level && `The difference between ${name} and ${level} is within noise.`,
    untested && `There is too little to test ${name} against ${untested}.`,
    ahead && `On the samples that both scored, it is behind ${ahead}.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

function atThreshold(
  name: string,
  { threshold, recall, specificity, precision, mcc }: ScoreAudit,
): string | undefined {
  if (threshold === null || mcc.value === null) return undefined;
  return `If a score of ${formatThreshold(threshold)} or more counts as a pass, ${name} accepts ${percent(recall.value)} of the passing samples and ${percent(1 - (specificity.value ?? 0))} of the failing ones. Of those it accepts, ${percent(precision.value)} really pass.`;
}

/** Rounded down, so that passing it back as `--threshold` still accepts the score that it stands for. */
export function formatThreshold(threshold: number): string {
  const nearest = Number(threshold.toPrecision(6));
  return String(
    nearest <= threshold
      ? nearest
      : Number((nearest - 10 ** (Math.floor(Math.log10(Math.abs(threshold))) - 5)).toPrecision(6)),
  );
}

function offset(name: string, { agreement_on, bias: { value, low, high } }: ScoreAudit): string | undefined {
  if (agreement_on !== "scores" || value === null || (low ?? 0) * (high ?? 0) <= 0) return undefined;
  return `On average ${name} grades ${decimal(Math.abs(value))} ${value > 0 ? "higher" : "lower"} than the labels.`;
}

function corrected(name: string, rate: CorrectedRate, passesFrom: number | null): string {
  const { estimate, judged, labelled, unlabelled, more_labels_to_halve: more } = rate;
  // At any other threshold, the share passed is not what the judge "says".
  const uncorrected = rate.threshold === passesFrom ? `; ${name} alone says ${percent(judged)}` : "";
  const halving =
    estimate.low === null
      ? "A range needs labels on two tasks or more."
      : more === null || more > unlabelled
        ? "More labels on these samples alone would not halve that range; it needs more tasks too."
        : `About ${count(more, "more label")} would halve that range.`;
  return `The true pass rate is about ${percent(estimate.value)}${likely(estimate, percent)}, if the ${labelled} labelled samples were picked at random${uncorrected}. ${halving}`;
}

function ranking(name: string, { models, swapped, kendall, tasks }: ModelRanking): string {
  if (tasks < ENOUGH && swapped.length === 0)
    return `There is too little to check how ${name} orders the models: they share ${count(tasks, "task")} with labels and scores.`;
  if (kendall.value === null)
    return `${name} and the labels cannot be compared on the order of the models. ${kendall.reason}`;
  const counted = models.some(({ unscored }) => unscored > 0)
    ? ", if its unscored samples count as the lowest score"
    : "";
  if (swapped.length === 0)
    return `${name} puts no two of the ${models.length} models in the wrong order${counted}.`;
  const clear = swapped.filter((pair) => pair.clear);
  const wrong = `${name} puts ${swapped.length} of ${count((models.length * (models.length - 1)) / 2, "pair")} of models in the wrong order${counted}`;
  if (kendall.low === null) return `${wrong}.`;
  return clear[0]
    ? `${wrong}: it prefers ${clear[0].worse} to ${clear[0].better}, which is clearly better by the labels.`
    : `${wrong}, though only where the labels are within noise too.`;
}

function ceiling(
  name: string,
  { one_against_rest: { kendall }, scores_against_rest }: Ceiling,
): string | undefined {
  const own = scores_against_rest[name]?.kendall.value ?? null;
  if (kendall.value === null || own === null) return undefined;
  return `One rater agrees with the others at a rank correlation of ${decimal(kendall.value)}${likely(kendall, decimal)}, which is about the most to expect of a judge; in that rater's place, ${spoken(name)} reaches ${decimal(own)}.`;
}
