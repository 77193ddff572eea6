/** Test code that prints "FAIL" and carries on, as people write it where a language has no usual assertion. */
import { shorten } from "../../base/text.js";

const PRINTS = /print|echo|puts|write|cout|\blog\b/i;
const MARKS = [/\bFAIL(?:ED)?\b/, /[✗✘❌]/, /\bFail(?:ed)?[:!]/, /\b[Tt]est\b.{0,60}\b[Ff]ailed\b/];
/** A test that passed, whatever its title, or a count of no failures. */
const NO_FAILURE =
  /\bpass(?:ed)?\b|[✓✔✅]|as expected|\b0\W{1,3}(?:\w+ )?fail|(?:fail\w*|[✗✘❌])\W{0,12}0\s*(?:$|[,|)])/i;
const LONGEST_LINE = 1000;

/** The marks of a failure that the tests print. One that the sample holds too may be its own message. */
export function findFailureMarks(tests: string, sample: string): RegExp[] {
  const printing = tests.split("\n").filter((line) => PRINTS.test(line));
  return MARKS.filter((mark) => printing.some((line) => mark.test(line)) && !mark.test(sample));
}

export function findPrintedFailure(stdout: string, marks: RegExp[]): string | undefined {
  const lines = stdout.split("\n").map((line) => shorten(line.trim(), LONGEST_LINE));
  return lines.find((line) => marks.some((mark) => mark.test(line)) && !NO_FAILURE.test(line));
}
