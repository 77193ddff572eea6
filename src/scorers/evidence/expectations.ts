/** How a task's answers are read, and held against its examples. It is plain data, so that a job can carry it. */

import type { Policy } from "../../values/policy.js";
import type { Notation } from "../../values/show-value.js";
import { type Answer, answerReader, type RawAnswer } from "./answers.js";
import { type Margin, meetsOutput, meetsValue } from "./meets-example.js";

export interface Expectations {
  policy: Policy;
  notation: Notation;
  mayYield: boolean;
  /** The programs read standard input. */
  prints: boolean;
  /** JavaScript's `undefined` is told from `null`. */
  hasUndefined?: boolean;
  /** The statement accepts other answers than those that it shows. */
  allowsSeveral: boolean;
  margin?: Margin;
  /** One for each example. */
  answers: Answer[];
}

export interface Checker {
  read(raw: RawAnswer): Answer;
  meets(example: number, answer: Answer): boolean;
  /** It fails the example beyond doubt. */
  misses(example: number, raw: RawAnswer): boolean;
}

export function checkerFor({
  policy,
  notation,
  mayYield,
  prints,
  allowsSeveral,
  margin,
  answers,
}: Expectations): Checker {
  const read = answerReader(policy, notation, mayYield);
  const meets: Checker["meets"] = (example, { value, identity }) => {
    const expected = answers[example] as Required<Answer>;
    if (value === undefined) return identity === expected.identity;
    return prints
      ? meetsOutput(value as string, expected.value as string, margin)
      : meetsValue(value, expected.value, policy, margin);
  };
  return {
    read,
    meets,
    misses: (example, raw) => (allowsSeveral ? read(raw).failure !== undefined : !meets(example, read(raw))),
  };
}
