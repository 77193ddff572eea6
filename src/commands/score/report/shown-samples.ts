import { shorten } from "../../../base/text.js";
import type { Result } from "../../../records/score.js";
import type { Scorer } from "../../../runs/scorer.js";
import { EMPTY_RANGE, widened } from "../../../stats/range.js";
import { gradeOfLabel } from "../../shared/grades.js";
import type { Opened } from "./samples/detail.js";
import { type Listed, measureGap } from "./samples/entries.js";
import { longestText } from "./samples/listing.js";
import { findStances, listDisagreements } from "./samples/stances.js";

const MOST_SHOWN = 500;
const MOST_PICKS = 200;
/** These are kept whoever wrote them, for the terminal's list. */
const LOWEST_OF_ALL = 10;
/** How many places each kind of sample gets, while it has any left. */
const SHARES = { unscored: 1, disputed: 1, other: 3 };

type Texts = Pick<Opened, "problem" | "language" | "isCut"> & { code: string };

export interface Shown extends Opened {
  code: string;
  /** Its line in `results.jsonl`, from 1. */
  line: number;
  /** Its place in the spool. */
  seq: number;
  /** The lowest get room first. */
  worth: number;
}

/** A model's samples of one kind. */
interface Pile {
  share: number;
  /** The lowest on the first metric come first. */
  kept: Shown[];
  /** One as high as this has found no room. */
  cutOff: number;
}

/**
 * Picks the samples that the report has room for: all of a small run, and of a large one those that tell most.
 * Every model has a pile of each kind, and the piles take turns, so that none crowds out another.
 */
export class ShownSamples {
  private readonly piles = new Map<string, Pile>();
  private readonly picks: Shown[] = [];
  private labels = EMPTY_RANGE;
  private size = 0;
  private seen = 0;

  constructor(
    private readonly scorers: Pick<Scorer, "name" | "scale">[],
    private readonly isRanked = false,
  ) {}

  offer(offered: Result, seq: number, texts: () => Texts): void {
    const { id, task_id, model, label, scores } = offered;
    const best = (this.isRanked && offered.best === true) || undefined;
    const result = {
      id,
      task_id,
      model,
      label,
      best,
      decided: best && offered.decided,
      doubt: best && offered.doubt,
      scores,
    };
    const line = ++this.seen;
    const shown = (): Shown => ({ result, ...clipped(texts(), longestText(true)), line, seq, worth: 0 });
    if (best && this.picks.length < MOST_PICKS) {
      this.picks.push(shown());
      return;
    }
    const kind = this.kindOf(result);
    const pile = this.piles.get(`${kind} ${model}`) ?? {
      share: SHARES[kind],
      kept: [],
      cutOff: Number.POSITIVE_INFINITY,
    };
    if (this.heightOf(result) >= pile.cutOff) return;
    this.piles.set(`${kind} ${model}`, pile);
    pile.kept.push(shown());
    if (++this.size >= 2 * MOST_SHOWN) this.trim();
  }

  /** In input order. */
  list(): Shown[] {
    const all = [...this.picks, ...this.trim()];
    return all.map((each, worth) => ({ ...each, worth })).sort((a, b) => a.line - b.line);
  }

  private heightOf({ scores }: Listed): number {
    return scores[this.scorers[0]?.name ?? ""]?.value ?? Number.MAX_VALUE;
  }

  private kindOf({ label, scores }: Listed): keyof typeof SHARES {
    const values = this.scorers.map(({ name }) => scores[name]?.value ?? null);
    if (values.includes(null)) return "unscored";
    const isDisputed =
      this.isFarFromLabel(values[0] as number, label) || listDisagreements(findStances(scores)).length > 0;
    return isDisputed ? "disputed" : "other";
  }

  /** Going by the labels so far. */
  private isFarFromLabel(value: number, label: unknown): boolean {
    const scale = this.scorers[0]?.scale;
    if (!scale || label === undefined) return false;
    const grade = gradeOfLabel(label);
    this.labels = widened(this.labels, grade);
    return Math.abs(measureGap(value, scale, grade, this.labels)) >= 0.5;
  }

  /** Drops what has no room, and gives the rest in the order of their turns. */
  private trim(): Shown[] {
    const byValue = (a: Shown, b: Shown): number =>
      this.heightOf(a.result) - this.heightOf(b.result) || a.line - b.line;
    const piles = [...this.piles.values()];
    const lowest = new Set(
      piles
        .flatMap(({ kept }) => kept)
        .sort(byValue)
        .slice(0, LOWEST_OF_ALL),
    );
    const chosen = piles
      .flatMap(({ kept, share }) =>
        kept.sort(byValue).map((shown, at) => ({ shown, turn: lowest.has(shown) ? 0 : at / share })),
      )
      .sort((a, b) => a.turn - b.turn || byValue(a.shown, b.shown))
      .slice(0, MOST_SHOWN - this.picks.length)
      .map(({ shown }) => shown);
    const hasRoom = new Set(chosen);
    for (const [key, pile] of this.piles) {
      const dropped = pile.kept.find((each) => !hasRoom.has(each));
      if (dropped) pile.cutOff = this.heightOf(dropped.result);
      pile.kept = pile.kept.filter((each) => hasRoom.has(each));
      if (pile.kept.length === 0) this.piles.delete(key);
    }
    this.size = chosen.length;
    return chosen;
  }
}

export function clipped({ problem, code, language }: Texts, length: number): Texts {
  // A slice would keep the whole of a huge text alive.
  const clip = (text: string): string =>
    text.length > length ? Buffer.from(shorten(text, length)).toString() : text;
  const isCut = Math.max(code.length, problem?.length ?? 0) > length;
  return { problem: problem && clip(problem), code: clip(code), language, isCut };
}
