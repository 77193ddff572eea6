/** Finds, among one author's answers to one task, the right and the wrong ones that can be set against each other. */

import { ifReadable } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { tryParseJson } from "../../base/text.js";
import type { Pair, PairKind } from "../../records/pair.js";
import type { TestFailure } from "../../records/score.js";
import { answerText } from "../../replies/answer.js";
import { parseLiteral } from "../../values/literal.js";
import { findKind, type RepairDetails, textIn, type Verified } from "./answers.js";

/** One side of a pair. */
export interface Entry extends Verified {
  text: string;
  /** Of a test. */
  input?: string;
}

export interface Contest extends Pick<Pair, "wrong_code" | "error"> {
  right: Entry;
  wrong: Entry;
  /** "written" if the authors were asked for a repair or a test; "derived" if it was made of their programs. */
  origin: "written" | "derived";
}

/** No answer is in two contests of one kind. The answers come in a random order, which decides who meets whom. */
export function findContests(kind: PairKind, answers: Verified[]): Contest[] {
  const ofKind = (wanted: PairKind): Entry[] =>
    answers
      .filter(({ sample }) => findKind(sample) === wanted)
      .map((answer) => ({
        ...answer,
        text: wanted === "testgen" ? answer.sample.raw : answerText(answer.sample),
        input: textIn(answer.sample, "test_input"),
      }));
  const written = ofKind(kind);
  if (kind === "codegen") return matched(written, "written");
  if (kind === "repair")
    return written.length > 0 ? writtenRepairs(written) : derivedRepairs(ofKind("codegen"));
  return written.length > 0 ? matched(written, "written") : derivedTests(ofKind("codegen"));
}

function matched(entries: Entry[], origin: Contest["origin"]): Contest[] {
  const wrongs = having(0, entries);
  return having(1, entries)
    .slice(0, wrongs.length)
    .map((right, at) => ({ right, wrong: wrongs[at] as Entry, origin }));
}

/** Copies count once. */
function having(value: 0 | 1, entries: Entry[]): Entry[] {
  const chosen = entries.filter(({ score }) => score.value === value);
  return [
    ...new Map(chosen.map((entry) => [JSON.stringify([entry.input, entry.sample.code]), entry])).values(),
  ];
}

/** Only repairs of the same code meet, and that code must really fail. */
function writtenRepairs(entries: Entry[]): Contest[] {
  const byStart = groupBy(entries, ({ sample }) => textIn(sample, "wrong_code"));
  return [...byStart].flatMap(([wrong_code, repairs]) => {
    const [{ sample, score }] = repairs as [Entry];
    const before = (score.details as RepairDetails).wrong_code;
    const error = textIn(sample, "error") ?? before.reason;
    return before.value === 0
      ? matched(repairs, "written").map((contest) => ({ ...contest, wrong_code, error }))
      : [];
  });
}

/** One wrong program is the start. A right one and another wrong one stand for its repairs. */
function derivedRepairs(programs: Entry[]): Contest[] {
  const [start, ...wrongs] = having(0, programs);
  if (!start) return [];
  return matched([...having(1, programs), ...wrongs], "derived").map((contest) => ({
    ...contest,
    wrong_code: start.sample.code,
    error: start.score.reason,
  }));
}

/** Both tests have the input on which a wrong program failed. One expects what it gave, and one the right output. */
function derivedTests(programs: Entry[]): Contest[] {
  const [right] = having(1, programs);
  if (!right) return [];
  const byInput = new Map<string, Contest>();
  for (const wrong of having(0, programs)) {
    const test = wrong.score.failures?.map(wholeTest).find(Boolean);
    if (!test) continue;
    const { expected, actual } = test;
    // HumanEval's tests call the function by a name that its statement does not have.
    const input = test.input.replace(
      /\bcandidate(?=\()/g,
      (name) => textIn(wrong.sample, "entry_point") ?? name,
    );
    if (byInput.has(input)) continue;
    byInput.set(input, {
      right: { ...right, input, text: expected },
      wrong: { ...wrong, input, text: actual },
      origin: "derived",
    });
  }
  return [...byInput.values()];
}

/** A failure shows long values only in part, and test code may give no values at all. */
function wholeTest({
  outcome,
  input,
  expected,
  actual,
}: TestFailure): Record<"input" | "expected" | "actual", string> | undefined {
  if (outcome !== "fail" || input === undefined || expected === undefined) return undefined;
  if ([input, expected, actual].some((text) => text.includes("…")) || ![expected, actual].every(isValue))
    return undefined;
  const stdin = input.startsWith('input "') ? tryParseJson(input.slice("input ".length)) : undefined;
  if (typeof stdin !== "string") return /\w\(/.test(input) ? { input, expected, actual } : undefined;
  // A missing last line break would give the wrong side away.
  const [wanted, printed] = [expected, actual].map((text) => String(tryParseJson(text)).trimEnd()) as [
    string,
    string,
  ];
  return printed === "" ? undefined : { input: stdin, expected: wanted, actual: printed };
}

function isValue(text: string): boolean {
  return ifReadable(() => parseLiteral(text)) !== undefined;
}
