/** The models in order, each two on the tasks that they share, and how much of that order is certain. */

import { type ClusterKey, ClusterSums } from "../stats/clustered-mean.js";
import { mean, sum, tidy } from "../stats/describe.js";
import { holm, quickSignFlip, SIGNIFICANCE } from "../stats/paired-tests.js";
import { EMPTY_RANGE, widened } from "../stats/range.js";
import type { Scale } from "./scorer.js";

export const MOST_RANKED = 100;

/**
 * What is known of one model's lead over another. It is "clear" only if it is more than noise even with every unscored
 * sample counted against it, and "unscored" if those samples could undo it. With "unshared", they have no task in
 * common. "behind" is for the first model alone, when every model is behind some other.
 */
export type Lead = "clear" | "noise" | "tie" | "unscored" | "unshared" | "behind";

/** A mean over tasks, with the unscored samples at the bottom and at the top of the scale. */
export type Bounds = [least: number, most: number];

export interface Ranked {
  model: string;
  /** The best and worst place that the data allow. Absent for a model with no score. */
  places?: [best: number, worst: number];
  /** The first model against this one, on the tasks that both have samples of. The bounds need a scale. */
  against_first?: { lead: Lead; tasks: number; first?: Bounds; own?: Bounds };
}

export interface Ranking {
  /** Best first, and at most 100. */
  models: Ranked[];
  /** Whether they all have samples of the same tasks. */
  same_tasks: boolean;
}

interface Sums {
  total: number;
  scored: number;
  samples: number;
}

interface Entrant {
  model: string;
  all: Sums;
  tasks: number;
  /** For each task that another model has too: its number, the scores' part of the mean, and the share unscored. */
  shared: { tasks: number[]; known: number[]; open: number[] };
}

/** Two models on the tasks that they share. */
interface Meeting {
  tasks: number;
  /** Which is ahead, with unscored samples at the bottom: 1 for the first of the two, -1 for the second. */
  sign: number;
  bounds: [Bounds, Bounds];
  /** Of the one that is ahead. */
  lead: Lead;
  p?: number;
}

/** Takes scores task by task. It keeps nothing of a task that only one model has. */
export class RankingTally {
  private readonly entrants = new Map<string, Entrant>();
  /** By the numbers of the shared tasks. */
  private readonly clusters: ClusterKey[] = [];
  private seen = EMPTY_RANGE;
  private current: { task: string | number; cluster: ClusterKey; byModel: Map<Entrant, Sums> } | undefined;

  constructor(private readonly scale?: Scale) {}

  add(task: string | number, model: string, value: number | null, cluster: ClusterKey): void {
    if (this.current?.task !== task) {
      this.closeTask();
      this.current = { task, cluster, byModel: new Map() };
    }
    const entrant = this.entrants.get(model) ?? newEntrant(model);
    this.entrants.set(model, entrant);
    const ofTask = this.current.byModel.get(entrant) ?? noSums();
    this.current.byModel.set(entrant, ofTask);
    for (const sums of [entrant.all, ofTask]) {
      sums.samples++;
      sums.scored += Number(value !== null);
      sums.total += value ?? 0;
    }
    this.seen = widened(this.seen, value);
  }

  /** `undefined` with one model, or with no score. */
  ranking(): Ranking | undefined {
    this.closeTask();
    if (this.entrants.size < 2 || this.seen.min > this.seen.max) return undefined;
    const { min } = this.scale ?? this.seen;
    const worth = ({ all: { total, scored, samples } }: Entrant): number =>
      tidy((total + min * (samples - scored)) / samples);
    const entrants = [...this.entrants.values()]
      .sort((a, b) => worth(b) - worth(a) || b.all.scored - a.all.scored)
      .slice(0, MOST_RANKED);
    const meetingOf = this.meetAll(entrants);
    const order = inOrder(entrants, (a, b) => {
      const { sign, tasks } = meetingOf(a, b);
      return sign > 0 || (sign === 0 && tasks > 0 && a.all.scored > b.all.scored);
    });
    const leads = (a: Entrant, b: Entrant): boolean => {
      const { sign, lead } = meetingOf(a, b);
      return sign > 0 && lead === "clear";
    };
    const first = order[0] as Entrant;
    const models = order.map((own): Ranked => {
      const others = order.filter((other) => other !== own);
      const above = others.filter((other) => leads(other, own)).length;
      const below = others.filter((other) => leads(own, other)).length;
      return {
        model: own.model,
        places: own.all.scored > 0 ? [1 + above, order.length - below] : undefined,
        against_first: own === first ? undefined : this.describe(meetingOf(first, own)),
      };
    });
    const same_tasks = order.every(
      (own) => own.tasks === first.tasks && (own === first || meetingOf(first, own).tasks === own.tasks),
    );
    return { models, same_tasks };
  }

  private describe({ sign, lead, tasks, bounds: [first, own] }: Meeting): Ranked["against_first"] {
    const areKnown = tasks > 0 && (this.scale !== undefined || lead !== "unscored");
    return {
      lead: sign < 0 && lead !== "unscored" ? "behind" : lead,
      tasks,
      ...(areKnown && { first, own }),
    };
  }

  private closeTask(): void {
    const { cluster = 0, byModel = new Map<Entrant, Sums>() } = this.current ?? {};
    this.current = undefined;
    for (const [entrant, { total, scored, samples }] of byModel) {
      entrant.tasks++;
      if (byModel.size === 1) return;
      entrant.shared.tasks.push(this.clusters.length);
      entrant.shared.known.push(total / samples);
      entrant.shared.open.push(1 - scored / samples);
    }
    if (byModel.size > 1) this.clusters.push(cluster);
  }

  /** Tests every pair, with Holm's correction. The result gives any two models' meeting, seen from the first. */
  private meetAll(entrants: Entrant[]): (a: Entrant, b: Entrant) => Meeting {
    const table = entrants.map((a, at) => entrants.slice(0, at).map((b) => this.meet(a, b)));
    const met = table.flat().filter(({ tasks }) => tasks > 0);
    for (const [at, p] of holm(met.map(({ p = 1 }) => p)).entries())
      if (p < SIGNIFICANCE) (met[at] as Meeting).lead = "clear";
    const positions = new Map(entrants.map((entrant, at) => [entrant, at]));
    return (a, b) => {
      const [own, other] = [positions.get(a), positions.get(b)] as [number, number];
      const meeting = table[Math.max(own, other)]?.[Math.min(own, other)] as Meeting;
      const [one, two] = meeting.bounds;
      return own > other ? meeting : { ...meeting, sign: -meeting.sign, bounds: [two, one] };
    };
  }

  private meet({ shared: a }: Entrant, { shared: b }: Entrant): Meeting {
    const { min, max } = this.scale ?? this.seen;
    const positions = commonPositions(a.tasks, b.tasks);
    const [one, two] = [a, b].map(({ known, open }, side) => {
      const own = positions[side] as number[];
      const countedAs = (value: number): number[] =>
        own.map((at) => (known[at] as number) + value * (open[at] as number));
      return { least: countedAs(min), most: countedAs(max), isWhole: own.every((at) => open[at] === 0) };
    }) as [TaskMeans, TaskMeans];
    const bounds = [one, two].map(({ least, most }) => [tidy(mean(least)), tidy(mean(most))]) as [
      Bounds,
      Bounds,
    ];
    const tasks = positions[0].length;
    if (tasks === 0) return { tasks, sign: 0, bounds, lead: "unshared" };
    const sign = Math.sign(bounds[0][0] - bounds[1][0]);
    const [upper, lower] = sign < 0 ? [two, one] : [one, two];
    const meeting = { tasks, sign, bounds };
    // Without a scale, an unscored sample could be worth anything.
    if (!(one.isWhole && two.isWhole) && (!this.scale || tidy(sum(upper.least)) <= tidy(sum(lower.most))))
      return { ...meeting, lead: "unscored" };
    if (sign === 0) return { ...meeting, lead: "tie" };
    const gaps = new ClusterSums();
    for (const [at, least] of upper.least.entries()) {
      const gap = least - (lower.most[at] as number);
      const cluster = this.clusters[a.tasks[positions[0][at] as number] as number] as ClusterKey;
      // Sums in another order differ in their last digits, which is no win.
      gaps.add(cluster, Math.abs(gap) < Math.abs(least) * 1e-12 ? 0 : gap);
    }
    return { ...meeting, lead: "noise", p: quickSignFlip(gaps.sums) };
  }
}

/** One model's mean on each task of a meeting. */
interface TaskMeans {
  least: number[];
  most: number[];
  isWhole: boolean;
}

function noSums(): Sums {
  return { total: 0, scored: 0, samples: 0 };
}

function newEntrant(model: string): Entrant {
  return { model, all: noSums(), tasks: 0, shared: { tasks: [], known: [], open: [] } };
}

/** Where each of two rising lists holds the numbers that are in both. */
function commonPositions(a: number[], b: number[]): [number[], number[]] {
  const positions: [number[], number[]] = [[], []];
  let other = 0;
  for (const [at, number] of a.entries()) {
    while ((b[other] as number) < number) other++;
    if (b[other] !== number) continue;
    positions[0].push(at);
    positions[1].push(other);
  }
  return positions;
}

/** Each place goes to the one that the fewest of those left are ahead of, and among equals to the earliest. */
function inOrder<T>(items: T[], isAhead: (a: T, b: T) => boolean): T[] {
  const left = new Map(
    items.map((own) => [own, new Set(items.filter((other) => other !== own && isAhead(other, own)))]),
  );
  return items.map(() => {
    const [next] = [...left].reduce((best, each) => (each[1].size < best[1].size ? each : best));
    left.delete(next);
    for (const ahead of left.values()) ahead.delete(next);
    return next;
  });
}
