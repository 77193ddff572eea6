/** Examples that are written as calls. */
import type { Value } from "../../../values/value.js";
import { resultOfCall } from "./call-results.js";
import { isSpellingOf } from "./names.js";
import { argumentsAt, valueAt } from "./read-value.js";
import { MOST_PLACES, type Stated } from "./stated.js";

const CALL = /(?<![\w$])([A-Za-z_$][\w$]{0,80}) ?\(/g;
const RECEIVER = /\b(?:new )?\w{1,30}(?:\(\))?\.$/;
const ASSIGNMENT = /^(?:>>> ?)?(?:(?:const|let|var) )?([A-Za-z_]\w*) ?:?= ?/;
/** A call that is a statement, and has no result after it. */
const ACTION =
  /^(?:>>> ?)?(?:await )?(?:\w+\.)*(\w+)\([^\n;=]*\)(?:; (?!\/\/)|;?\n(?=>>>|[\w.]+\(|[\w.]*$(?![\s\S])))/gm;
const LOOK_BACK = 600;

export function statedCalls(text: string, isWanted: (name: string, before: string) => boolean): Stated[] {
  const found: Stated[] = [];
  let places = 0;
  for (const { 0: head, 1: name = "", index } of text.matchAll(CALL)) {
    const lines = text.slice(Math.max(0, index - LOOK_BACK), index).split("\n");
    const line = lines.pop() ?? "";
    const before = line.replace(RECEIVER, "");
    if (!isWanted(name, before) || /\b(?:def|func) $/.test(before)) continue;
    if (++places > MOST_PLACES) break;
    const start = index + head.length;
    const strict = argumentsAt(text, start, { variables: variablesIn(lines) });
    const read = strict ?? argumentsAt(text, start, { hasBareWords: true });
    if (!read) continue;
    const result = followsSetUp([...lines, line], name) ? undefined : resultOfCall(text, before, read.end);
    found.push({
      at: index,
      end: read.end,
      args: strict?.value ?? [],
      bareArgs: strict ? undefined : read.value,
      result,
    });
  }
  return found;
}

/** The result rests on an object that was made, or on another function that was called, just before. */
function followsSetUp(lines: string[], name: string): boolean {
  const receiver = /(\w+)\.$/.exec(lines.at(-1) ?? "")?.[1];
  const made = new RegExp(`\\b${receiver} ?:?= ?(?!(?:new )?Solution\\b|require\\()[\\w. ]+[(<]`);
  const block = lines.slice(lines.lastIndexOf("", -2) + 1).join("\n");
  const actions = [...block.matchAll(ACTION)].map(([, callee]) => callee as string);
  return (
    (receiver !== undefined && lines.some((line) => made.test(line))) ||
    actions.some(
      (callee) => !isSpellingOf(callee, name) && !/^(?:print|log|assert|expect|require|seed)/.test(callee),
    )
  );
}

/** What the lines just before a call assign. Any other line may have changed it. */
function variablesIn(lines: string[]): Map<string, Value> {
  const variables = new Map<string, Value>();
  for (const line of lines.toReversed()) {
    const [head, name = ""] = ASSIGNMENT.exec(line) ?? [];
    const read = head === undefined ? undefined : valueAt(line, head.length);
    if (!read || !/^;?$/.test(line.slice(read.end))) break;
    if (!variables.has(name)) variables.set(name, read.value);
  }
  return variables;
}
