/** A reference that reports how often it took each branch. */

import type { Language } from "../../../languages/language.js";
import { openReader } from "../../../languages/parse.js";
import {
  COUNTING_FUNCTION,
  COUNTS_MARK,
  type Coverage,
  LOG_MARK,
} from "../../../languages/parts/coverage.js";
import { is } from "../../../syntax/program.js";
import { type Branch, withBranchCounters } from "./branch-counters.js";

const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

export interface CountingProgram {
  code: string;
  entryPoint?: string;
  reportsBy: Coverage["counters"]["reportsBy"];
  branches: Branch[];
}

/** Gives nothing for a language without the part `coverage`. */
export async function countingProgram(
  { code, language, entryPoint = "solution" }: { code: string; language: Language; entryPoint?: string },
  form: "calls" | "stdin",
): Promise<CountingProgram | undefined> {
  const coverage = await language.coverage?.();
  const program = coverage && (await openReader(language))?.(code);
  if (!coverage || !program) return undefined;
  const { counters } = coverage;
  const countsTop = counters.reportsBy === "result" && form === "stdin";
  const { source, branches } = withBranchCounters(program, coverage, countsTop ? "all" : "functions");
  if (counters.reportsBy === "stderr")
    return { code: counters.addTo(source, branches.length), entryPoint, branches, reportsBy: "stderr" };

  const [name = "", owner = "Solution"] = entryPoint.split(".").reverse();
  if (!NAME.test(name) || !NAME.test(owner)) return undefined;
  const start = program.root.children.findLast((node) => is(node, "preamble"))?.end ?? 0;
  const pieces = [
    source.slice(0, start),
    counters.head(branches.length),
    form === "stdin" ? counters.onExit : "",
    source.slice(start),
    form === "calls" ? counters.caller(name, owner) : "",
  ];
  return { code: pieces.join(""), entryPoint: COUNTING_FUNCTION, branches, reportsBy: "result" };
}

/** How often each branch was taken, from what a program that reports by its result returned or printed. */
export function countsIn(text: string | undefined): number[] | null {
  const list = text?.match(new RegExp(`${COUNTS_MARK} (?<list>\\[[\\d, ]*\\])`))?.groups?.list;
  return list ? JSON.parse(list) : null;
}

/** The same, rounded down to powers of two, for a program that reports on standard error. */
export function countsInLog(stderr: string, branches: number): number[] {
  const counts = Array<number>(branches).fill(0);
  for (const { groups } of stderr.matchAll(new RegExp(`${LOG_MARK} (?<branch>\\d+)\n`, "g"))) {
    const branch = Number(groups?.branch);
    counts[branch] = 2 * (counts[branch] ?? 0) || 1;
  }
  return counts;
}
