/** Readers of the values that only pairs have. Each gives `undefined` for a value of the wrong type. */

import { RowProblem } from "../base/errors.js";
import { isRecord, shorten } from "../base/text.js";
import { asShown } from "./field-values.js";
import type { Choice, PairKind } from "./pair.js";
import { structureIn } from "./read/list-cell.js";

/** What people and judges call a side, before its letter. */
export const SIDE_NOUN =
  "(?:response|solution|answer|assistant|candidate|option|output|model|program|code|test|repair|fix|implementation|version)";

const NOUNS = new RegExp(`^the|${SIDE_NOUN}`, "g");
const SPELLINGS: [Choice, RegExp][] = [
  ["a", /^(a|a>+b|b<+a|first(one)?)$/],
  ["b", /^(b|b>+a|a<+b|second(one)?)$/],
  ["tie", /^(a?tied?(bothbad)?|draw|equal|equivalent|same|both|neither|a=+b|b=+a)$/],
];

/** "A", "Response B", "model_a", "[[B>>A]]", "tie" and the like. */
export function asChoice(value: unknown): Choice | undefined {
  if (typeof value !== "string" || value.length > 60) return undefined;
  const bare = value
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\d<>=]/gu, "")
    .replace(NOUNS, "");
  return SPELLINGS.find(([, spelling]) => spelling.test(bare))?.[0];
}

const KINDS = new Map<string, PairKind>([
  ["codegen", "codegen"],
  ["codegeneration", "codegen"],
  ["repair", "repair"],
  ["coderepair", "repair"],
  ["testgen", "testgen"],
  ["testgeneration", "testgen"],
]);

export function asKind(value: unknown): PairKind | undefined {
  return typeof value === "string" ? KINDS.get(value.toLowerCase().replace(/[\s_-]/g, "")) : undefined;
}

const FAILURES = new Map([
  [-1, "The code does not compile."],
  [-2, "The code gives a wrong answer."],
  [-3, "The code runs out of time."],
  [-4, "The code fails while it runs."],
]);
const FAILURE_PARTS = { inputs: "Input", output: "Its output", expected: "Expected output", error: "Error" };

/** CodeJudgeBench's `wrong_meta`, as text for a judge. Where Parquet has no failure to state, all its fields are null. */
export function describeFailure(given: unknown): string | undefined {
  const meta = structureIn(given);
  if (!isRecord(meta)) return asShown(meta);
  if (Object.values(meta).every((value) => value === null)) return undefined;
  const headline = FAILURES.get(Number(meta.error_code));
  if (!headline)
    throw new RowProblem(
      `"wrong_meta" has the error_code ${shorten(String(meta.error_code), 20)}. Use -1, -2, -3 or -4, or describe the failure in a column "error".`,
    );
  const values: Record<string, unknown> = { ...meta };
  // Elsewhere `error_message` only repeats the headline.
  if ((meta.inputs ?? undefined) === undefined) values.error ??= meta.error_message;
  const parts = Object.entries(FAILURE_PARTS)
    .filter(([key]) => values[key] !== undefined && values[key] !== null)
    .map(([key, heading]) => `${heading}:\n${asShown(values[key])}`);
  return [headline, ...parts].join("\n");
}
