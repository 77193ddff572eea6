/** What the task says of the program that is wanted. */
import { withUnixLineEnds } from "../../base/text.js";
import type { Language } from "../../languages/language.js";
import { patternOfName, plainName } from "../../syntax/names.js";
import { findStatements, isDefinition } from "../../syntax/statements/statements.js";
import { isStarterCode } from "../completion.js";
import type { ReadableLanguage } from "../readable.js";
import { openFunction } from "./entry-point.js";
import type { Target } from "./material.js";

export interface Task {
  /** The starter code, or "". */
  starter: string;
  /** The test code, or "". */
  tests: string;
  /** The tests give it standard input. */
  isScript: boolean;
  entryPoint: string | undefined;
}

export interface Wanted extends Task, Target {
  /** Whether the starter code ends in the entry point, with no body. */
  takesBody: boolean;
}

/** Longer text runs as it was written. */
export const MOST_CHARACTERS = 2 ** 20;

/** The prompt if it is code, and otherwise "". */
export function readStarter(prompt: string | undefined, { syntax }: Language): string {
  const text = withUnixLineEnds(prompt ?? "");
  if (text.length > MOST_CHARACTERS) return "";
  if (isStarterCode(text)) return text;
  const last = syntax && /\{\s*\};?$/.test(text.trimEnd().slice(-200)) && findStatements(text, syntax).at(-1);
  return last && isDefinition(last) ? text : "";
}

export function describeWanted(task: Task, language: ReadableLanguage): Wanted {
  const { starter, tests, isScript, entryPoint } = task;
  const open = openFunction(starter, language);
  const main = isScript ? language.replies.main : undefined;
  const entry = main ?? entryPoint?.split(".").at(-1) ?? open?.name ?? calledOnSolution(tests);
  return {
    ...task,
    language,
    entry,
    className: open?.className ?? (/\bSolution\b/.test(tests) ? "Solution" : undefined),
    takesBody: open !== undefined && open.name === entry,
  };
}

/** The first method that test code calls on a `Solution`. */
function calledOnSolution(tests: string): string | undefined {
  const variable = /\b(\w+) ?= ?(?:new )?Solution\(/.exec(tests)?.[1] ?? "Solution";
  return new RegExp(`\\b(?:${variable}|Solution(?:\\(\\))?)\\.(\\w+)\\(`).exec(tests)?.[1];
}

/** A reply may have the entry point only in its own language's case, such as `TwoSum` for `two_sum`. */
export function withEntryAsSpelt(wanted: Wanted, reply: string): Wanted {
  const { entry, takesBody } = wanted;
  if (!entry || takesBody) return wanted;
  const spellings =
    reply.match(/\b\w+(?=[(<])/g)?.filter((name) => plainName(name) === plainName(entry)) ?? [];
  return patternOfName(entry, " ?[(<=]").test(reply) ? wanted : { ...wanted, entry: spellings[0] ?? entry };
}
