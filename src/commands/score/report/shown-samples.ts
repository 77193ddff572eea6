import { shorten } from "../../../base/text.js";
import type { Result } from "../../../records/score.js";
import type { Scorer } from "../../../runs/scorer.js";
import { EMPTY_RANGE, widened } from "../../../stats/range.js";
import { gradeOfLabel } from "../../shared/grades.js";
import type { Opened } from "./samples/detail.js";
import { measureGap } from "./samples/entries.js";

const MOST_SHOWN = 500;
const MOST_UNSCORED = 100;
const MOST_PICKS = 200;
const MOST_DISAGREEMENTS = 100;
const LONGEST_TEXT = 20_000;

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

/** Picks the samples that the report has room for: all of a small run, and of a large one those that tell most. */
export class ShownSamples {
  private kept: Shown[] = [];
  private unscored = 0;
  private picks = 0;
  private disagreements = 0;
  private labels = EMPTY_RANGE;
  private cutOff = Number.POSITIVE_INFINITY;
  private seen = 0;

  constructor(
    private readonly scorers: Pick<Scorer, "name" | "scale">[],
    private readonly isRanked = false,
  ) {}

  offer(offered: Result, seq: number, texts: () => Texts): void {
    const { id, task_id, model, label, scores } = offered;
    const best = (this.isRanked && offered.best === true) || undefined;
    const result = { id, task_id, model, label, best, doubt: best && offered.doubt, scores };
    const worth = this.worthOf(result);
    const line = ++this.seen;
    if (worth >= this.cutOff) return;
    this.kept.push({ result, ...clipped(texts(), LONGEST_TEXT), line, seq, worth });
    if (this.kept.length >= 2 * MOST_SHOWN) this.cutOff = this.trim().at(-1)?.worth as number;
  }

  /** In input order. */
  list(): Shown[] {
    return this.trim().toSorted((a, b) => a.line - b.line);
  }

  /** Picks, unscored samples and disagreements come first, but must not crowd out the rest. */
  private worthOf({ best, label, scores }: Opened["result"]): number {
    if (best && ++this.picks <= MOST_PICKS) return Number.NEGATIVE_INFINITY;
    const values = this.scorers.map(({ name }) => scores[name]?.value ?? null);
    if (values.includes(null)) return ++this.unscored <= MOST_UNSCORED ? -Number.MAX_VALUE : Number.MAX_VALUE;
    const value = values[0] as number;
    const isWanted = this.disagrees(value, label) && ++this.disagreements <= MOST_DISAGREEMENTS;
    return isWanted ? -Number.MAX_VALUE : value;
  }

  /** Going by the labels so far. */
  private disagrees(value: number, label: unknown): boolean {
    const scale = this.scorers[0]?.scale;
    if (!scale || label === undefined || this.disagreements >= MOST_DISAGREEMENTS) return false;
    const grade = gradeOfLabel(label);
    this.labels = widened(this.labels, grade);
    return Math.abs(measureGap(value, scale, grade, this.labels)) >= 0.5;
  }

  private trim(): Shown[] {
    this.kept = this.kept
      .sort((a, b) => (a.worth === b.worth ? a.line - b.line : a.worth < b.worth ? -1 : 1))
      .slice(0, MOST_SHOWN);
    return this.kept;
  }
}

export function clipped({ problem, code, language }: Texts, length: number): Texts {
  // A slice would keep the whole of a huge text alive.
  const clip = (text: string): string =>
    text.length > length ? Buffer.from(shorten(text, length)).toString() : text;
  const isCut = Math.max(code.length, problem?.length ?? 0) > length;
  return { problem: problem && clip(problem), code: clip(code), language, isCut };
}
