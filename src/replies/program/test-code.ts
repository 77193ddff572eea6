/** Fits test code to the program that it tests. */
import type { Language } from "../../languages/language.js";
import { matchBraces } from "../../syntax/brackets.js";
import { shapeOf } from "../../syntax/shape.js";
import { isReadable, maskingForBraces } from "../readable.js";
import { type CodeAndTests, type HelpedTask, withTaskHelpers } from "./task-helpers.js";

/** The two texts that a runner gets. */
export function fitTests(
  task: HelpedTask,
  tests: string,
  { code, language }: { code: string; language: Language },
): CodeAndTests {
  const own = { code, tests: splitClosers(tests, language).tests };
  return isReadable(language) ? withTaskHelpers(task, own, language) : own;
}

/**
 * Test code may close the blocks that the starter code opened, so that the three texts make one file. Those `closers`
 * are the program's: it gets them if it lacks them, and the `tests` lose them. No line moves.
 */
export function splitClosers(written: string, language: Language): { closers: string; tests: string } {
  if (!/^\s*\}/.test(written)) return { closers: "", tests: written };
  const { stray } = matchBraces(shapeOf(written, maskingForBraces(language)));
  const kept = [-1, ...stray].map((at, index) => written.slice(at + 1, stray[index]));
  return { closers: "\n}".repeat(stray.length), tests: kept.join(" ") };
}

/** The code with the tests' closers, if they are just what it lacks. */
export function withClosers(code: string, tests: string, language: Language): string {
  const lacking = "\n}".repeat(matchBraces(shapeOf(code, maskingForBraces(language))).open.length);
  return lacking === splitClosers(tests, language).closers ? code + lacking : code;
}
