/** The files that are compiled for a program. The sample is a file of its own, so that errors give its own lines. */

import { AssizeError } from "../../../base/errors.js";
import { type Build, type BuildFailure, lacksFunction } from "../../parts/runner.js";
import { functionsIn, keptApart, statementsIn } from "./names.js";
import { withoutBlindOperators } from "./operators.js";
import { mustAssert, undefinedMacro, wholeTests, withOwnAssertions } from "./test-code.js";

export const MAIN_FILE = "main.cpp";

type Sources = Record<string, string>;

/** The ways to compile a program, best first. */
export function sourcesOf(program: Build, usingStd: boolean): Sources[] | BuildFailure {
  const start = usingStd ? "namespace std {}\nusing namespace std;\n" : "";
  const sample = { "sample.cpp": `${program.code}\n` };
  // Contest judges define this, and programs read a local file without it.
  if (program.form === "stdin")
    return [{ ...sample, [MAIN_FILE]: `${start}#define ONLINE_JUDGE 1\n#include "sample.cpp"\n` }];

  const head = (macros: string[], asserts: boolean): string => {
    const each = (pragma: string): string => macros.map((name) => `#pragma ${pragma}("${name}")\n`).join("");
    return `${start}extern const bool assize_runs_test_code = ${program.form === "code"}, assize_must_assert = ${asserts};
${each("push_macro")}#define main assize_sample_main
#include "sample.cpp"
${each("pop_macro")}#include "after-sample.h"
`;
  };
  if (program.form === "calls") {
    if (!/^[A-Za-z_]\w*(::[A-Za-z_]\w*)*$/.test(program.entryPoint)) return lacksFunction(program.entryPoint);
    return [
      {
        ...sample,
        [MAIN_FILE]:
          head([], false) +
          serving(program.entryPoint, program.code, program.isObserved ? "serve_observed" : "serve"),
      },
    ];
  }
  const macro = undefinedMacro(program.tests);
  if (macro && macro !== program.entryPoint)
    throw new AssizeError(`The task's tests use ${macro}, but include no test framework that defines it.`);
  const tests = wholeTests(program.tests);
  if (tests === undefined) return { problem: "the test code has neither a main function nor a statement" };
  const tested = new Set([
    "candidate",
    program.entryPoint,
    ...functionsIn(program.code).flatMap(({ names }) => names),
  ]);
  return keptApart(program.code, tests, program.entryPoint).map((pair) => ({
    "sample.cpp": `${withoutBlindOperators(pair.sample)}\n`,
    "tests.cpp": withOwnAssertions(pair.tests, tested),
    [MAIN_FILE]: `${head(pair.ownMacros, mustAssert(tests))}#include "tests.cpp"\n`,
  }));
}

/** One lambda lets the harness deduce the parameters, and the other calls by name, so that default arguments apply. */
function serving(name: string, code: string, serve: string): string {
  const isMethod = isMethodOfSolution(name, code);
  const address = isMethod ? `&::Solution::${name}` : `&::${name}`;
  const callee = isMethod ? `::assize::fresh<::Solution>().${name}` : `::${name}`;
  const call = `${callee}(static_cast<decltype(assize_given)>(assize_given)...)`;
  return `int main() {
  ::assize::${serve}([](auto assize_probe) -> decltype(assize_probe.of(${address})) { return {}; },
                  [](auto&&... assize_given) -> decltype(${call}) { return ${call}; });
}
`;
}

function isMethodOfSolution(name: string, code: string): boolean {
  return statementsIn(code).some(
    ({ names, members }) => names[0] === "Solution" && members?.some((member) => member.names.includes(name)),
  );
}
