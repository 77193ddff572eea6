/** The best sample of each task. */
import { adjacentGroups } from "../base/group-by.js";
import { count, shorten } from "../base/text.js";
import type { Doubt, Score } from "../records/score.js";
import type { Statistic } from "../stats/bootstrap.js";
import type { Lead } from "./pick-reason.js";
import type { Scorer } from "./scorer.js";
import type { Spool } from "./spool.js";

export interface RankSummary {
  /** The first metric decides, and each later one breaks the ties that are left. */
  by: string[];
  /** Tasks where the pick is merely the first of several equals. */
  tied: number;
  /** Tasks where the pick has no score. */
  unscored: number;
  /** Tasks where another sample might be better, because one could not be run or scored. */
  not_run: number;
  /** Tasks whose samples are all proved wrong. */
  all_wrong: number;
  labels?: PickQuality;
}

/** Mean labels, over the tasks whose samples all have one. */
export interface PickQuality {
  tasks: number;
  /** Whether the labels are all 0 or 1, which makes the means pass rates. */
  pass_fail: boolean;
  picked: Statistic;
  random: Statistic;
  best_possible: Statistic;
  /** The share of the way from `random` to `best_possible`. */
  gap_closed: Statistic;
}

export interface Picks extends Omit<RankSummary, "by" | "labels"> {
  /** By their positions in the input. A task's only sample has no `lead`. */
  best: Map<number, { lead?: Lead; doubt?: Doubt }>;
}

/** Code that is known to be wrong, then code with no score, then the rest. */
const TIERS = { refuted: 0, unscored: 1, scored: 2 } as const;
const REFUTED_BELOW = 0.03;
const MOST_NAMED = 3;

type Ranker = Pick<Scorer, "scale" | "certainty">;

interface Standing {
  tier: number;
  value: number;
  /** What the value could be, had all the work been done. */
  least: number;
  most: number;
}

interface Candidate {
  seq: number;
  id: string;
  model: string;
  task: string;
  /** By metric. */
  standings: Standing[];
}

/** Of equals, the first in the input wins. */
export function pickBest(spool: Spool, scorers: Ranker[]): Picks {
  const picks: Picks = { best: new Map(), unscored: 0, not_run: 0, all_wrong: 0, tied: 0 };
  const tasks = adjacentGroups(listCandidates(spool, scorers), ({ task }, [first]) => task === first.task);
  for (const candidates of tasks) {
    const pick = bestOf(candidates);
    const others = candidates.filter((each) => each !== pick);
    const doubts = doubtsAbout(pick, others);
    for (const { cause } of doubts) picks[cause]++;
    const reason = doubts.map((doubt) => doubt.reason).join(" ");
    picks.best.set(pick.seq, {
      lead: leadOver(others, pick),
      doubt: doubts[0] && { cause: doubts[0].cause, reason },
    });
  }
  return picks;
}

function bestOf(candidates: Candidate[]): Candidate {
  return candidates.reduce((best, each) => (compare(each, best) > 0 ? each : best));
}

function leadOver(others: Candidate[], pick: Candidate): Lead | undefined {
  if (others.length === 0) return undefined;
  const { seq, id, model, standings } = bestOf(others);
  const metric = pick.standings.findIndex((own, at) => compareOn(own, standings[at] as Standing) !== 0);
  const equals = others.filter((other) => compare(other, pick) === 0).length;
  return {
    seq,
    id,
    model: model === pick.model ? undefined : model,
    metric: metric < 0 ? undefined : metric,
    equals,
  };
}

function* listCandidates(spool: Spool, scorers: Ranker[]): Generator<Candidate> {
  for (const { seq, fields } of spool.samples("task")) {
    const standings = scorers.map((scorer, metric) => toStanding(spool.score(seq, metric), scorer));
    yield { seq, id: fields.id, model: fields.model, task: fields.task_id, standings };
  }
}

function toStanding(score: Score, scorer: Ranker): Standing {
  const { value, outcome, unfinished } = score;
  const { scale } = scorer;
  const any = { least: scale?.min ?? Number.NEGATIVE_INFINITY, most: scale?.max ?? Number.POSITIVE_INFINITY };
  if (value === null) return { tier: TIERS.unscored, value: 0, ...any };
  const known = scorer.certainty?.(score) ?? {};
  const { least = score.least ?? value, most = score.most ?? value } = known;
  const hasFailed = known.hasFailed || (outcome !== undefined && outcome !== "pass");
  if (hasFailed && value <= REFUTED_BELOW) return { tier: TIERS.refuted, value, least: value, most: value };
  return { tier: TIERS.scored, value, ...(unfinished ? any : { least, most }) };
}

function compareOn(own: Standing, other: Standing): number {
  return own.tier - other.tier || own.value - other.value;
}

function compare(a: Candidate, b: Candidate): number {
  return a.standings.map((own, metric) => compareOn(own, b.standings[metric] as Standing)).find(Boolean) ?? 0;
}

/** Whether the scores that are missing could put `rival` before the pick. */
function mightBeBetter(rival: Candidate, pick: Candidate): boolean {
  for (const [metric, own] of rival.standings.entries()) {
    const ofPick = pick.standings[metric] as Standing;
    if (own.tier === TIERS.refuted && ofPick.tier !== TIERS.refuted) return false;
    // Where it could at most draw level, the next metric decides.
    if (own.most !== ofPick.least) return own.most > ofPick.least;
  }
  return false;
}

/** The gravest first. */
function doubtsAbout(pick: Candidate, others: Candidate[]): Doubt[] {
  const isUnscored = ({ standings }: Candidate): boolean =>
    standings.every(({ tier }) => tier === TIERS.unscored);
  if (isUnscored(pick)) {
    const reason = others.every(isUnscored)
      ? "Cannot tell which is best: no candidate has a score, so the pick is merely the first."
      : "Cannot tell if the pick is right: it has no score, and those that have one are proved wrong.";
    return [{ cause: "unscored", reason }];
  }
  const rivals = others.filter((other) => mightBeBetter(other, pick));
  const equals = others.filter((other) => compare(other, pick) === 0);
  const unrun = [...(rivals.length > 0 ? [pick] : []), ...rivals].filter(({ standings }) =>
    standings.some(({ least, most }) => least < most),
  );
  const doubts: (Doubt | false)[] = [
    rivals.length > 0 && {
      cause: "not_run",
      reason: `Another candidate might be better: ${named(unrun)} could not be run, or not scored in full.`,
    },
    pick.standings[0]?.tier === TIERS.refuted && {
      cause: "all_wrong",
      reason: "Every candidate is proved wrong, the pick too.",
    },
    equals.length > 0 && {
      cause: "tied",
      reason: `Cannot tell which is best: the pick ties with ${named(equals)}, and is merely the first.`,
    },
  ];
  return doubts.filter((doubt) => doubt !== false);
}

function named(candidates: Candidate[]): string {
  const ids = candidates.slice(0, MOST_NAMED).map(({ id }) => shorten(id, 60));
  const rest = candidates.length - ids.length;
  return ids.join(", ") + (rest > 0 ? ` and ${count(rest, "other")}` : "");
}
