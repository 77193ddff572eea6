/** Sums up the checks of instructions: in all, and by language, difficulty, type and rule. */

import { type Check, type Checked, isChecked, RATES, type RateName } from "../../records/check.js";
import type { Score } from "../../records/score.js";
import type {
  Bounded,
  CheckCounts,
  CheckStats,
  Miscounts,
  RateStats,
  TypeStats,
} from "../../runs/check-stats.js";
import type { OwnTally } from "../../runs/scorer.js";
import { type ClusterKey, ClusterSums, clusteredMean, type Estimate } from "../../stats/clustered-mean.js";
import { sum, tidy } from "../../stats/describe.js";
import { RuleTally } from "./rule-tally.js";

/** A column with more values than this is no grouping. */
const MOST_GROUPS = 50;

interface Summing<Item, Figures> {
  add(cluster: ClusterKey, item: Item): void;
  stats(seed: number): Figures;
}

class Mean {
  private readonly clusters = new ClusterSums();
  private readonly bounds = { least: 0, most: 0, n: 0 };

  add(cluster: ClusterKey, value: number | null, least = value ?? 0, most = value ?? 1): void {
    this.bounds.least += least;
    this.bounds.most += most;
    this.bounds.n++;
    if (value !== null) this.clusters.add(cluster, value);
  }

  get n(): number {
    return sum(this.clusters.counts);
  }

  estimate(seed: number): Estimate {
    const { mean, low, high } = clusteredMean(this.clusters, seed);
    const shown = (value: number | null): number | null => value && tidy(Math.min(1, Math.max(0, value)));
    return { mean: shown(mean), low: shown(low), high: shown(high) };
  }

  bounded(seed: number, unknown = 0): Bounded {
    const { least, most, n } = this.bounds;
    return {
      ...this.estimate(seed),
      least: tidy(least / (n + unknown)),
      most: tidy((most + unknown) / (n + unknown)),
    };
  }
}

class Counts {
  private readonly counts = { total: 0, syntax: 0, judge: 0, open: 0 };

  add({ passed, by }: Check): void {
    this.counts.total++;
    this.counts[passed === null ? "open" : by]++;
  }

  stats(): CheckCounts {
    return { ...this.counts, syntax_share: tidy(this.counts.syntax / this.counts.total) };
  }
}

class RateTally {
  private readonly means = { csr: new Mean(), ssr: new Mean(), rsr: new Mean(), ccsr: new Mean() };
  private readonly counts = new Counts();

  add(cluster: ClusterKey, { rates, checks }: Checked): void {
    for (const name of RATES)
      this.means[name].add(cluster, rates[name].value, rates[name].least, rates[name].most);
    for (const check of checks) this.counts.add(check);
  }

  stats(seed: number, unknown = 0): RateStats {
    const rates = Object.fromEntries(RATES.map((name) => [name, this.means[name].bounded(seed, unknown)]));
    return { n: this.means.ssr.n, ...(rates as Record<RateName, Bounded>), checks: this.counts.stats() };
  }
}

class TypeTally {
  private readonly mean = new Mean();
  private readonly counts = new Counts();

  add(cluster: ClusterKey, check: Check): void {
    this.mean.add(cluster, check.passed === null ? null : Number(check.passed));
    this.counts.add(check);
  }

  stats(seed: number): TypeStats {
    return { n: this.mean.n, ...this.mean.bounded(seed), checks: this.counts.stats() };
  }
}

class MiscountTally {
  private readonly mean = new Mean();
  private readonly wrong = { wrongly_passed: 0, wrongly_failed: 0 };

  add(cluster: ClusterKey, { passed, syntax }: Check): void {
    const isWrong = passed !== syntax?.passed;
    this.mean.add(cluster, Number(isWrong));
    if (isWrong) this.wrong[passed ? "wrongly_passed" : "wrongly_failed"]++;
  }

  stats(seed: number): Miscounts {
    return { n: this.mean.n, ...this.mean.estimate(seed), ...this.wrong };
  }
}

class Groups<Item, Figures> {
  private readonly tallies = new Map<string, Summing<Item, Figures>>();

  constructor(private readonly Tally: new () => Summing<Item, Figures>) {}

  add(group: string | undefined, cluster: ClusterKey, item: Item): void {
    if (group === undefined) return;
    const name = this.tallies.has(group) || this.tallies.size < MOST_GROUPS ? group : "other";
    const tally = this.tallies.get(name) ?? new this.Tally();
    this.tallies.set(name, tally);
    tally.add(cluster, item);
  }

  stats(seed: number): Record<string, Figures> {
    const sorted = [...this.tallies].sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(sorted.map(([name, tally]) => [name, tally.stats(seed)]));
  }
}

export class CheckTally implements OwnTally {
  private all: RateTally | undefined;
  private readonly rules = new RuleTally();
  private readonly languages = new Groups(RateTally);
  private readonly difficulties = new Groups(RateTally);
  private readonly types = new Groups(TypeTally);
  private miscounts: MiscountTally | undefined;
  private readonly miscountsByRule = new Groups(MiscountTally);
  /** Samples that were never checked, as when the run stopped first. Their rates could be anything. */
  private unchecked = 0;
  private readonly conflicting = new Set<string>();

  add(task: string, score: Score, cluster: ClusterKey): void {
    if (!isChecked(score)) {
      if (score.value === null) this.unchecked++;
      return;
    }
    this.all ??= new RateTally();
    this.all.add(cluster, score);
    this.rules.add(score);
    this.languages.add(score.language, cluster, score);
    this.difficulties.add(score.difficulty, cluster, score);
    if (score.conflicts?.length) this.conflicting.add(task);
    for (const check of score.checks) {
      this.types.add(check.type, cluster, check);
      if (!check.syntax || check.passed === null) continue;
      this.miscounts ??= new MiscountTally();
      this.miscounts.add(cluster, check);
      this.miscountsByRule.add(check.rule, cluster, check);
    }
  }

  stats(seed: number): CheckStats | undefined {
    if (!this.all) return undefined;
    const { n: _n, ...rates } = this.all.stats(seed, this.unchecked);
    return {
      ...this.rules.stats(),
      ...rates,
      by_language: this.languages.stats(seed),
      by_difficulty: this.difficulties.stats(seed),
      by_type: this.types.stats(seed),
      conflicting_tasks: this.conflicting.size,
      judge_audit: this.miscounts && {
        ...this.miscounts.stats(seed),
        by_rule: this.miscountsByRule.stats(seed),
      },
    };
  }
}
