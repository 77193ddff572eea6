/** The commonest rule that statements give in words: what to return for an empty input. */
import type { Value } from "../../../values/value.js";
import { MOST_CHARACTERS } from "./plain-text.js";

const RESULTS: [pattern: string, value: Value][] = [
  ["none|null|nil", null],
  ["0|zero", 0n],
  ["-1", -1n],
  ["true", true],
  ["false", false],
  [String.raw`\[\]|(?:an |the )?empty (?:array list|list|array|vector|slice)`, []],
  [`''|""|(?:an |the )?empty string`, ""],
];
const RESULT = `(${RESULTS.map(([pattern]) => pattern).join("|")})`;
const SUBJECT = String.raw`(?:(?!not |no |result|output|and )['\w]+ ){1,4}`;
const IS_EMPTY = `(?:(?:if|when) ${SUBJECT}is (?:an )?empty(?: [a-z]+)?|for (?:an |the )?empty(?: [a-z]+){1,2})`;
const END = String.raw`(?= ?(?:[.,;)](?!\d)|\n|$))`;
const RULES = [
  `\\b${IS_EMPTY},? (?:then |the function |it |you |should |must ){0,3}returns? ${RESULT}${END}`,
  `(?:\\breturns?|, or) ${RESULT} ${IS_EMPTY}${END}`,
].map((rule) => new RegExp(rule.replaceAll(/ (?!\?)/g, "[ \\n]"), "i"));

/** `undefined` if the statement has no such rule. */
export function resultForEmpty(statement: string): Value | undefined {
  const prose = statement
    .slice(0, MOST_CHARACTERS)
    .replaceAll("`", "")
    .replace(/\s[\s/*#]*/g, (gap) => (gap.includes("\n") ? "\n" : " "));
  const written = RULES.map((rule) => rule.exec(prose)?.[1]?.replaceAll("\n", " ")).find(Boolean) ?? "";
  return RESULTS.find(([pattern]) => new RegExp(`^(?:${pattern})$`, "i").test(written))?.[1];
}
