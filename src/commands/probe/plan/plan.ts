/** What is settled about each sample before a judge is asked, and where its scores wait in the spool. */
import type { Pair } from "../../../records/pair.js";
import type { Outcome, Score } from "../../../records/score.js";
import type { Spool, Spooled } from "../../../runs/spool.js";
import type { EditResult } from "../summary.js";

export interface Plan {
  isRight?: boolean;
  /** Of the original. */
  tests?: Outcome;
  /** One for each probe. `edited` stands where the sample's `code` or `completion` stood. */
  edits: EditResult<{ edited: string }>[];
}

/** The original, its unchanged repeat, or the number of a probe. */
export type Arm = "original" | "repeat" | number;

const PLAN_SLOT = -1;
const PAIR_SLOT = -2;

/** `Judged` is a score, or a verdict on a pair. The spool keeps either as JSON. */
export class Trials<Judged = Score> {
  constructor(
    readonly spool: Spool,
    private readonly metrics: number,
  ) {}

  putPlan(seq: number, plan: Plan): void {
    this.spool.putResult(seq, PLAN_SLOT, plan);
  }

  plan(seq: number): Plan {
    return this.spool.result(seq, PLAN_SLOT);
  }

  /** Each side of a pair is a sample, with `a` just before `b`. `seq` is that of `a`. */
  putPair(seq: number, pair: Pair): void {
    this.spool.putResult(seq, PAIR_SLOT, pair);
  }

  /** `undefined` for a side `b`. */
  pair(seq: number): Pair | undefined {
    return this.spool.result(seq, PAIR_SLOT);
  }

  put(seq: number, metric: number, arm: Arm, judged: Judged): void {
    this.spool.putResult(seq, this.slotOf(metric, arm), judged);
  }

  get(seq: number, metric: number, arm: Arm): Judged {
    return this.spool.result(seq, this.slotOf(metric, arm));
  }

  /** Originals stand where `score` keeps them, so that its summaries and results can read them. */
  slotOf(metric: number, arm: Arm): number {
    const row = arm === "original" ? 0 : arm === "repeat" ? 1 : 2 + arm;
    return row * this.metrics + metric;
  }
}

/** The arms in which a sample is scored. One without any edit needs no repeat. */
export function listArms({ edits }: Plan): Arm[] {
  const made = [...edits.keys()].filter((probe) => !("skipped" in (edits[probe] as object)));
  return made.length > 0 ? ["original", "repeat", ...made] : ["original"];
}

/** The sample as it stands in an arm. */
export function inArm(spooled: Spooled, { edits }: Plan, arm: Arm): Spooled {
  const edit = typeof arm === "number" ? edits[arm] : undefined;
  return edit && "edited" in edit ? withAnswer(spooled, edit.edited) : spooled;
}

/** The language is pinned, since an edit must not change what it is taken to be. */
export function withAnswer(spooled: Spooled, answer: string): Spooled {
  const field = spooled.fields.code === undefined ? "completion" : "code";
  return { ...spooled, fields: { ...spooled.fields, language: spooled.language, [field]: answer } };
}
