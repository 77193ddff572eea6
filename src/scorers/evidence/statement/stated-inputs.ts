/** Examples that give the arguments without a call: under "Input:", in a sentence, or in a table. */

import { plainName } from "../../../syntax/names.js";
import { CONNECTOR } from "./call-results.js";
import { matchAt } from "./plain-text.js";
import { resultAt } from "./read-result.js";
import { type Argument, type Read, valueAt } from "./read-value.js";
import { MOST_PLACES, type Result, type Stated } from "./stated.js";

const INPUT = /\b(?:inputs?|arguments?)(?: ?\d{1,2})? ?(?::|\n)/gi;
const OUTPUT =
  /[\s,;.]*(?:(?:->|=>|→) *)?(?:[-*•] )?(?:(?:sample|example|expected) )?(?:output|returns?|result|expected)(?: ?\d{1,2}(?= ?[:\n]))? ?(?::|\n)\s*/iy;
const SENTENCE = /\b(?:for|given|if|when|with)(?: the)?(?: input)? (?=[\w"'[({-])/gi;
const THEN = new RegExp(`[\\s,]*(?:then |you )?${CONNECTOR} *`, "iy");
const AFTER_REMARK = /,[^.\n=]{0,100}? the (?:output|result|answer) (?:should be|is) /y;
const NAME = /\s*(?:[-*•] )?([A-Za-z_]\w*) ?[=:](?!=) ?/y;
const SEPARATOR = /[ \t]*(?:,? and |[,;]|(?=\n))/y;
const MOST_ARGUMENTS = 20;

export function labelledInputs(text: string): Stated[] {
  return [...text.matchAll(INPUT)].slice(0, MOST_PLACES).flatMap(({ 0: label, index }): Stated[] => {
    const start = index + label.length;
    const read = listAt(text, start);
    const output = read && matchAt(OUTPUT, text, read.end);
    const line = matchAt(/\s*([^\s"'[({=][^\n=]*)\n/y, text, start);
    const afterLine = line && matchAt(OUTPUT, text, start + line[0].length);
    const bareArgs = afterLine ? [{ value: line[1] as string }] : undefined;
    if (read && output)
      return [{ at: index, args: read.value, bareArgs, result: resultAt(text, read.end + output[0].length) }];
    if (!line || !afterLine) return [];
    return [
      { at: index, args: [], bareArgs, result: resultAt(text, start + line[0].length + afterLine[0].length) },
    ];
  });
}

/** "For x = 3, the output should be 9." */
export function sentenceInputs(text: string): Stated[] {
  return [...text.matchAll(SENTENCE)].slice(0, 10 * MOST_PLACES).flatMap(({ 0: opening, index }) => {
    const read = listAt(text, index + opening.length);
    const then = read && (matchAt(THEN, text, read.end) ?? matchAt(AFTER_REMARK, text, read.end));
    // "If 3 is 3" and "for 2 = 2" state no result.
    if (!read || !then || !/output|result|answer|return|give|>|[➞→]/i.test(then[0])) return [];
    const value = resultAt(text, read.end + then[0].length);
    return value?.value === undefined
      ? []
      : [{ at: index, args: read.value, result: { ...value, bare: undefined } }];
  });
}

/** Lines such as `[1, 2] -> 3`, after the word "example". */
export function arrowInputs(text: string): Stated[] {
  const start = text.search(/\bexamples?\b/i);
  const lines = start < 0 ? [] : [...text.matchAll(/(?:^(?:[-*•] )?|[eE]xamples?: )(?=\S)/gm)];
  return lines
    .filter(({ index }) => index >= start)
    .slice(0, MOST_PLACES)
    .flatMap(({ 0: bullet, index }) => {
      const read = listAt(text, index + bullet.length, false);
      const arrow = read && matchAt(/[ \t]*(?:[-=]{1,2}>|[➞→⇒]) */y, text, read.end);
      return read && arrow
        ? [{ at: index, args: read.value, result: resultAt(text, read.end + arrow[0].length) }]
        : [];
    });
}

/** A Markdown table with a column for the result, and one for the input or for each parameter. */
export function tableInputs(text: string, parameters: string[]): Stated[] {
  const found: Stated[] = [];
  let header: string[] | undefined;
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const cells = line
      .replace(/^\||\|$/g, "")
      .split("|")
      .map((cell) => cell.trim());
    if (cells.length < 2) header = undefined;
    else if (!header) header = cells.map(plainName);
    else if (cells.length === header.length && found.length < MOST_PLACES) {
      const row = rowOf(header, cells, parameters.map(plainName));
      if (row) found.push({ at: index, ...row });
    }
  }
  return found;
}

function rowOf(
  header: string[],
  cells: string[],
  parameters: string[],
): { args: Argument[]; result?: Result } | undefined {
  const output = header.findIndex((name) => /^(?:expected|output|result|returns?)\b/.test(name));
  const args: Argument[] = [];
  for (const [at, name] of header.entries()) {
    const isParameter = parameters.includes(name);
    if (at === output || !(isParameter || /^(?:inputs?|arguments?|args)\b/.test(name))) continue;
    const read = listAt(cells[at] as string, 0);
    if (!read || read.end !== cells[at]?.length) return undefined;
    args.push(...read.value.map((each) => (isParameter ? { ...each, name } : each)));
  }
  return output < 0 || args.length === 0 ? undefined : { args, result: resultAt(cells[output] as string, 0) };
}

/** Values, named or not, up to the first thing that is none. */
function listAt(text: string, start: number, spansLines = true): Read<Argument[]> | undefined {
  const args: Argument[] = [];
  let end = start;
  for (let at = start; args.length < MOST_ARGUMENTS && !matchAt(OUTPUT, text, at); ) {
    const name = matchAt(NAME, text, at);
    const read = valueAt(text, at + (name?.[0].length ?? 0));
    if (!read) break;
    args.push({ name: name?.[1], value: read.value });
    end = read.end;
    const separator = matchAt(SEPARATOR, text, end) ?? matchAt(/ +(?=\w+ ?=)/y, text, end);
    if (!separator) break;
    at = end + separator[0].length;
    if (!spansLines && text[at] === "\n") break;
  }
  return args.length > 0 ? { value: args, end } : undefined;
}
