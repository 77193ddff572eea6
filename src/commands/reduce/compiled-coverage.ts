/**
 * Branch counts in Java, C++ and Go, where no function can stand in for an entry point of any signature. Each test gets
 * its own process, which writes a line to standard error whenever a count reaches a power of two.
 */

import { parserFor } from "../../languages/dialect.js";
import type { RunnableLanguage } from "../../languages/parts/runner.js";
import { type Branch, JAVA_COUNTER, withBranchCounters } from "./branch-counters.js";

const MARK = "@assize";

const WITH_COUNTERS: Partial<Record<RunnableLanguage, (source: string, branches: number) => string>> = {
  java: (source, branches) => `${source}
class ${JAVA_COUNTER} {
  static final long[] counts = new long[${branches}];
  static void _assize_enter(int branch) {
    if (Long.bitCount(++counts[branch]) == 1) System.err.println("${MARK} " + branch);
  }
  static boolean _assize_test(int branch, boolean condition) {
    _assize_enter(condition ? branch : branch + 1);
    return condition;
  }
}
`,
  cpp: (source, branches) => `#include <cstdio>
static void _assize_enter(int branch) {
  static unsigned long long counts[${branches}];
  if (__builtin_popcountll(++counts[branch]) == 1) std::fprintf(stderr, "${MARK} %d\\n", branch);
}
static bool _assize_test(int branch, bool condition) {
  _assize_enter(condition ? branch : branch + 1);
  return condition;
}
${source}`,
  go: (source, branches) => `${source}
var _assize_counts [${branches}]int
func _assize_enter(branch int) {
	_assize_counts[branch]++
	if count := _assize_counts[branch]; count&(count-1) == 0 {
		println("${MARK}", branch)
	}
}
func _assize_test(branch int, condition bool) bool {
	if !condition {
		branch++
	}
	_assize_enter(branch)
	return condition
}
`,
};

/** Gives nothing for the other languages. */
export async function compiledCountingProgram(
  code: string,
  language: RunnableLanguage,
): Promise<{ code: string; branches: Branch[] } | undefined> {
  const withCounters = WITH_COUNTERS[language];
  if (!withCounters) return undefined;
  const { source, branches } = withBranchCounters((await parserFor(language))(code), language, true);
  return { code: withCounters(source, branches.length), branches };
}

export function countsInLog(stderr: string, branches: number): number[] {
  const counts = Array<number>(branches).fill(0);
  for (const [, branch] of stderr.matchAll(new RegExp(`${MARK} (\\d+)\n`, "g")))
    counts[Number(branch)] = 2 * (counts[Number(branch)] ?? 0) || 1;
  return counts;
}
