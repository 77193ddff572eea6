/** Chooses what to try next for one score, so that its languages, rules and seeds are used evenly. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Chance, chanceFrom } from "../../stats/chance.js";
import { isFeasible, type Plan, type Workshop } from "./attempt.js";
import { appliesTo, type EffortRule } from "./rules.js";
import type { Seed } from "./seeds.js";

/** How far down its queue a rule looks for a seed that has been used less. */
const LOOKAHEAD = 32;
/** A seed gives a score at most this many times its equal share of programs. */
const MOST_SHARES = 3;
const MOST_FAILURES_ON_A_SEED = 2;
/** A rule is given up in a language after this many failures, and four more for each success. */
const PATIENCE = 8;

/** One rule in one language. Its queue holds the seeds that it may still suit. */
interface Lane {
  rule: EffortRule;
  language: string;
  queue: Pairing[];
  /** Programs made or under way. */
  made: number;
  failed: number;
}

interface Pairing {
  seed: Seed;
  tries: number;
  made: number;
  failed: number;
}

export interface Planned extends Plan {
  /** Call it once the attempt has given no program. */
  giveBack(): void;
}

/** How many programs each seed has. */
export type SeedUse = Map<Seed, number>;

export class Planner {
  private readonly lanes: Lane[];
  private readonly ofScore: SeedUse = new Map();
  private readonly ofLanguage = new Map<string, number>();
  private readonly mostPerSeed: number;

  constructor(
    score: number,
    quota: number,
    { rules, seeds }: Workshop,
    private readonly overall: SeedUse,
    private readonly runSeed: number,
  ) {
    const chance = this.chanceFor(`score ${score}`);
    const languages = [...new Set(seeds.map(({ language }) => language.name))];
    const lanes = rules
      .filter(({ ceiling }) => ceiling === score)
      .flatMap((rule) =>
        languages
          .filter((language) => appliesTo(rule, language))
          .map((language): Lane => {
            const own = chance.shuffled(seeds.filter((seed) => seed.language.name === language));
            const queue = own.map((seed) => ({ seed, tries: 0, made: 0, failed: 0 }));
            return { rule, language, queue, made: 0, failed: 0 };
          }),
      );
    this.lanes = chance.shuffled(lanes);
    this.mostPerSeed = MOST_SHARES * Math.ceil(quota / seeds.length);
  }

  /** Fewer than `howMany`, or none, when the rules have run out of seeds. A language that has makes way for the others. */
  async next(howMany: number): Promise<Planned[]> {
    const plans: Planned[] = [];
    let open = this.lanes.filter(({ made, failed }) => failed < PATIENCE + 4 * made);
    while (plans.length < howMany && open.length > 0) {
      const lane = least(open, ({ language, rule, made, failed }) => [
        this.ofLanguage.get(language) ?? 0,
        made + failed / 2,
        open.reduce((sum, other) => sum + (other.rule === rule ? other.made : 0), 0),
      ]);
      const pairing = await this.takeFrom(lane);
      if (pairing) plans.push(this.plan(lane, pairing));
      else open = open.filter((other) => other !== lane);
    }
    return plans;
  }

  private async takeFrom(lane: Lane): Promise<Pairing | undefined> {
    for (;;) {
      const front = this.frontOf(lane);
      if (front.length === 0) return undefined;
      const pairing = least(front, ({ seed, failed }) => [
        (this.ofScore.get(seed) ?? 0) + failed,
        this.overall.get(seed) ?? 0,
      ]);
      lane.queue.splice(lane.queue.indexOf(pairing), 1);
      // Parsing never waits for anything, which would starve Ctrl-C.
      await nextTurn();
      if (pairing.tries > 0 || (await isFeasible(lane.rule, pairing.seed, pairing.seed.source))) {
        lane.queue.push(pairing);
        return pairing;
      }
    }
  }

  private frontOf({ queue }: Lane): Pairing[] {
    const front: Pairing[] = [];
    for (const pairing of queue) {
      const isSpent =
        pairing.failed >= MOST_FAILURES_ON_A_SEED + pairing.made ||
        (this.ofScore.get(pairing.seed) ?? 0) >= this.mostPerSeed;
      if (!isSpent && front.push(pairing) === LOOKAHEAD) break;
    }
    return front;
  }

  private plan(lane: Lane, pairing: Pairing): Planned {
    const { rule, language } = lane;
    const { seed } = pairing;
    const book = (programs: number): void => {
      lane.made += programs;
      pairing.made += programs;
      this.ofLanguage.set(language, (this.ofLanguage.get(language) ?? 0) + programs);
      for (const use of [this.ofScore, this.overall]) use.set(seed, (use.get(seed) ?? 0) + programs);
    };
    const isRepeat = pairing.made > 0;
    book(1);
    return {
      seed,
      rule,
      isRepeat,
      chance: this.chanceFor(`${rule.name} ${pairing.tries++} ${seed.source}`),
      giveBack() {
        book(-1);
        lane.failed++;
        pairing.failed++;
      },
    };
  }

  private chanceFor(purpose: string): Chance {
    return chanceFrom(`${this.runSeed} ${purpose}`);
  }
}

/** The first item with the lowest cost. Later parts of a cost break ties. */
function least<T>(items: T[], costOf: (item: T) => number[]): T {
  const costed = items.map((item) => ({ item, cost: costOf(item) }));
  return costed.reduce((best, other) => {
    const difference = other.cost.map((part, at) => part - (best.cost[at] as number)).find(Boolean) ?? 0;
    return difference < 0 ? other : best;
  }).item;
}
