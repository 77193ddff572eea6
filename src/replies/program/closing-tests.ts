/**
 * Test code may close the blocks that the starter code opened, so that the three texts make one file. Those braces are
 * the program's: it gets them if it lacks them, and the tests lose them.
 */
import type { Language } from "../../languages/language.js";
import { matchBraces } from "../../syntax/brackets.js";
import { shapeOf } from "../../syntax/shape.js";
import { maskingForBraces } from "../readable.js";

/** `closers` is what the program may lack. No line of the `tests` moves. */
export function splitClosers(
  written: string,
  language: Language | undefined,
): { closers: string; tests: string } {
  const shape = shapeOf(written, maskingForBraces(language));
  if (!/^\s*\}/.test(shape)) return { closers: "", tests: written };
  const stray = matchBraces(shape).stray;
  const kept = [-1, ...stray].map((at, index) => written.slice(at + 1, stray[index]));
  return { closers: "\n}".repeat(stray.length), tests: kept.join(" ") };
}

/** The code with the tests' closers, if they are just what it lacks. */
export function withClosers(code: string, tests: string, language: Language): string {
  const lacking = "\n}".repeat(matchBraces(shapeOf(code, maskingForBraces(language))).open.length);
  return lacking === splitClosers(tests, language).closers ? code + lacking : code;
}
