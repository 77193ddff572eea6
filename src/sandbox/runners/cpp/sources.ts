/** The files that are compiled for a program. The sample is a file of its own, so that errors give its own lines. */

import { blank, codeOnly, endOfLast, replaceWhere, topLevel } from "../outline.js";
import { type BuildFailure, lacksFunction, type Program } from "../runner.js";

export const MAIN_FILE = "main.cpp";

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const INCLUDE = /^[ \t]*#[ \t]*include\b.*\n?/gm;
const DEFINITION =
  /\b(?!(?:if|for|while|switch|catch|constexpr)\b)(\w+|operator\s*[^\w\s(]{1,3})\s*\(\s*\)[\w\s:<>&*,-]*\{\s*\}/g;

export function sourcesOf(program: Program, usingStd: boolean): Record<string, string> | BuildFailure {
  const start = usingStd ? "namespace std {}\nusing namespace std;\n" : "";
  const sample = { "sample.cpp": `${program.code}\n` };
  if (program.form === "stdin") return { ...sample, [MAIN_FILE]: `${start}#include "sample.cpp"\n` };

  const head = `${start}extern const bool assize_runs_test_code = ${program.form === "code"};
#define main assize_sample_main
#include "sample.cpp"
#include "after-sample.h"
`;
  const code = withoutDirectives(codeOnly(program.code, "cpp"));
  if (program.form === "calls") {
    if (!/^[A-Za-z_]\w*(::[A-Za-z_]\w*)*$/.test(program.entryPoint)) return lacksFunction(program.entryPoint);
    return { ...sample, [MAIN_FILE]: head + serving(program.entryPoint, code) };
  }
  const tests = withMain(withoutSpareBrace(`${program.tests}\n`, code));
  if (tests === undefined) return { problem: "the test code has neither a main function nor a statement" };
  const tested = new Set(["candidate", program.entryPoint, ...definitionsIn(code).map((match) => match[1])]);
  return {
    ...sample,
    "tests.cpp": withOwnAssertions(tests, tested),
    [MAIN_FILE]: `${head}#include "tests.cpp"\n`,
  };
}

function withoutDirectives(code: string): string {
  return code.replace(DIRECTIVE, blank);
}

function definitionsIn(code: string): RegExpExecArray[] {
  return [...topLevel(code).matchAll(DEFINITION)];
}

/** One lambda lets the harness deduce the parameters, and the other calls by name, so that default arguments apply. */
function serving(name: string, code: string): string {
  const isMethod = isMethodOfSolution(name, code);
  const address = isMethod ? `&::Solution::${name}` : `&::${name}`;
  const callee = isMethod ? `::assize::fresh<::Solution>().${name}` : `::${name}`;
  const call = `${callee}(static_cast<decltype(assize_given)>(assize_given)...)`;
  return `int main() {
  ::assize::serve([](auto assize_probe) -> decltype(assize_probe.of(${address})) { return {}; },
                  [](auto&&... assize_given) -> decltype(${call}) { return ${call}; });
}
`;
}

function isMethodOfSolution(name: string, code: string): boolean {
  const found = /\b(?:class|struct)\s+Solution\b[^;{]{0,200}\{(\s*)/.exec(topLevel(code));
  if (!found) return false;
  const end = endOfLast([found]);
  const members = topLevel(code.slice(end - (found[1] as string).length, end));
  return new RegExp(String.raw`\b${name}\s*\(`).test(members);
}

/** MultiPL-E's tests begin with the brace that closes the function, which the sample may have already. */
function withoutSpareBrace(tests: string, code: string): string {
  if (code.split("{").length > code.split("}").length) return tests;
  return replaceWhere(tests, codeOnly(tests, "cpp"), /^\s*\}/g, (text) => `${text.slice(0, -1)} `);
}

/** Bare statements, after any includes and helpers, become the body of `main`. */
function withMain(tests: string): string | undefined {
  const code = codeOnly(tests, "cpp");
  const definitions = definitionsIn(withoutDirectives(code));
  if (definitions.some((match) => match[1] === "main")) return tests;
  const start = endOfLast([...definitions, ...code.matchAll(INCLUDE)]);
  if (!withoutDirectives(code.slice(start)).includes("(")) return undefined;
  const rest = tests.slice(start);
  // Sharing a line keeps the line numbers, but a directive must start its own.
  const separator = /^\s*#/.test(code.slice(start).split("\n", 1)[0] as string) ? "\n" : "";
  return `${tests.slice(0, start)}int main() {${separator}${rest}}\n`;
}

/** The start of a call, such as `f(` or `Solution().f(`. */
const CALL = String.raw`(?:\w+(?:\(\))?(?:\.|->|::)){0,3}(\w+)\s*\(`;
const ASSERT_OR_EXIT = new RegExp(
  String.raw`(?<![\w.>:])(?:(?:std::|::)?exit(?=\s*\()|assert\b(?:(\s*\(\s*)(?:(${CALL}\s*)(?=${CALL}|))?)?)`,
  "g",
);

/**
 * Renames `assert` to the harness's macro, which no NDEBUG turns off, and `exit` to its way to end. Where an assertion
 * starts with a call of the sample, as `f(x) == y` and `same(f(x), y)` do, the result is noted for the message.
 */
function withOwnAssertions(tests: string, tested: Set<string | undefined>): string {
  const code = codeOnly(tests, "cpp").replace(INCLUDE, blank);
  return replaceWhere(tests, code, ASSERT_OR_EXIT, (text, [found, opening = "", , outer, inner]) => {
    if (!found.startsWith("assert")) return "::assize::end_tests";
    const rest = text.slice("assert".length);
    const call = outer && tested.has(outer) ? opening.length : inner && tested.has(inner) ? rest.length : 0;
    return `ASSIZE_ASSERT${rest.slice(0, call)}${call > 0 ? "ASSIZE_SEEN " : ""}${rest.slice(call)}`;
  });
}
