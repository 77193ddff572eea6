/** Whether what a program printed passes a test. */
import { withUnixLineEnds } from "../../base/text.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { statedTolerance, toleranceOf } from "./tolerance.js";

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const INTEGER = /^[-+]?\d+$/;
/** As in a price. */
const FEW_DECIMALS = /^[-+]?\d+\.(\d{1,3})$/;

/** The position of the first line that is wrong, or `undefined` if the output is right. */
export function firstWrongLine(plan: TestPlan, actual: string, expected: string): number | undefined {
  if (actual === expected) return undefined;
  const [own, wanted] = [linesOf(actual, plan), linesOf(expected, plan)];
  const wrong = wanted.findIndex((line, at) => own[at] === undefined || !isSameLine(own[at], line, plan));
  if (wrong >= 0) return wrong;
  return own.length > wanted.length ? wanted.length : undefined;
}

/** Space at the end of a line or of the output never counts. In a contest, neither does space at the start. */
export function linesOf(output: string, { conventions }: TestPlan): string[] {
  const text = withUnixLineEnds(conventions.isContest ? output.trim() : output.trimEnd());
  return text === "" ? [] : text.split("\n").map((line) => line.trimEnd());
}

function isSameLine(actual: string, expected: string, plan: TestPlan): boolean {
  if (actual === expected) return true;
  const wordsOf = (line: string): string[] =>
    plan.conventions.isContest ? line.trim().split(/\s+/) : line.split(/(\s+)/);
  const [own, wanted] = [wordsOf(actual), wordsOf(expected)];
  return (
    own.length === wanted.length && own.every((word, at) => isSameWord(word, wanted[at] as string, plan))
  );
}

function isSameWord(actual: string, expected: string, plan: TestPlan): boolean {
  if (actual === expected) return true;
  if (!NUMBER.test(actual) || !NUMBER.test(expected)) return false;
  const gap = Math.abs(Number(actual) - Number(expected));
  const allowed = statedTolerance(plan)?.(Number(expected));
  if (INTEGER.test(expected)) {
    // An integer must be exact however large it is, and its leading zeros may be part of the answer.
    if (INTEGER.test(actual) || String(Number(expected)) !== expected || !allowed)
      return (plan.conventions.isContest || Boolean(allowed)) && actual.replace(/\.0*$/, "") === expected;
    return gap <= allowed;
  }
  // Without a point or a sign, "07e1" is more likely hexadecimal.
  if (!/[.+-]/.test(expected) || !Number.isFinite(gap)) return false;
  if (allowed !== undefined) return gap <= allowed;
  // Two amounts with the same few decimals are compared digit by digit, since a double may not hold them all.
  const [own, wanted] = [actual, expected].map((word) => FEW_DECIMALS.exec(word)?.[1]?.length);
  if (wanted !== undefined && own === wanted)
    return BigInt(actual.replace(".", "")) === BigInt(expected.replace(".", ""));
  return gap <= toleranceOf(plan)(Number(expected));
}
