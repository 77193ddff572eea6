/** The files that are compiled for a program. Test code is read and kept apart from the sample by the rules of C++. */
import { AssizeError } from "../../../base/errors.js";
import { closerAt } from "../../../syntax/brackets.js";
import { blank, replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { keptApart } from "../../cpp/runner/names.js";
import { mustAssert, undefinedMacro, wholeTests } from "../../cpp/runner/test-code.js";
import type { Build, BuildFailure } from "../../parts/runner.js";
import { syntax } from "../syntax.js";

export const MAIN_FILE = "main.c";

export type Sources = Record<string, string>;

/** Tests include the sample by a name that it does not have here. Any other such header is a test framework's. */
const OWN_HEADER =
  /^[ \t]*#[ \t]*include[ \t]*"(?![^"\n]*(?:test|unit|check|mock|criterion))(?<path>[^"\n]+)"/gim;
const INCLUDE = /^[ \t]*#[ \t]*include\b.*/gm;
const ASSERT_OR_EXIT = /(?<![\w.>])(?:exit(?=\s*\()|assert\b)/g;
/** Up to the bracket of the call with which an assertion starts, as `f(x) == y` and `strcmp(f(x), y)` do. */
const FIRST_CALL =
  /(?<=\bASSIZE_ASSERT\s{0,9}\(\s{0,99}(?<compares>!?strcmp\(\s{0,9})?)(?!strcmp\b|sizeof\b)[A-Za-z_]\w*\(/g;

/** The ways to compile a program, best first. */
export function sourcesFor(program: Build): Sources[] | BuildFailure {
  // Contest judges define this, and programs read a local file without it.
  if (program.form !== "code")
    return [
      { "sample.c": `${program.code}\n`, [MAIN_FILE]: '#define ONLINE_JUDGE 1\n#include "sample.c"\n' },
    ];
  const written = withoutOwnHeaders(program.tests, Object.keys(program.files ?? {}));
  const macro = undefinedMacro(written);
  if (macro && macro !== program.entryPoint)
    throw new AssizeError(`The task's tests use ${macro}, but include no test framework that defines it.`);
  // The status that a `void main` leaves is any number.
  const tests = wholeTests(
    replaceWhere(written, shapeOf(written, syntax), /\bvoid(?=\s+main\s*\()/g, () => "int "),
  );
  if (tests === undefined) return { problem: "the test code has neither a main function nor a statement" };
  return keptApart(program.code, tests, program.entryPoint).map((pair) => {
    const each = (pragma: string): string =>
      pair.ownMacros.map((name) => `#pragma ${pragma}("${name}")\n`).join("");
    return {
      "sample.c": `${pair.sample}\n`,
      "tests.c": withResultsSeen(withOwnAssertions(pair.tests)),
      [MAIN_FILE]: `const int assize_must_assert = ${Number(mustAssert(tests))};
${each("push_macro")}#define main assize_sample_main
#include "sample.c"
${each("pop_macro")}#include "after-sample.h"
#include "tests.c"
`,
    };
  });
}

function withoutOwnHeaders(tests: string, files: string[]): string {
  return tests.replace(OWN_HEADER, (line, path) => {
    const isThere = files.some((file) => `/${file}`.endsWith(`/${path}`));
    return isThere || /^(?:std\w+|string|math|assert|ctype|limits|float)\.h$/.test(path) ? line : blank(line);
  });
}

/** Renames `assert` to the harness's macro, which no NDEBUG turns off, and `exit` to its way to end. */
function withOwnAssertions(tests: string): string {
  const shape = shapeOf(tests, syntax).replace(INCLUDE, blank);
  return replaceWhere(tests, shape, ASSERT_OR_EXIT, (name) =>
    name === "exit" ? "assize_end_tests" : "ASSIZE_ASSERT",
  );
}

function withResultsSeen(tests: string): string {
  const shape = shapeOf(tests, syntax);
  let [result, done] = ["", 0];
  for (const { 0: opening, index, groups } of shape.matchAll(FIRST_CALL)) {
    const end = closerAt(shape, index + opening.length - 1) + 1;
    const follows = groups?.compares ? /^\s*,/ : /^\s*==/;
    if (index < done || end === 0 || !follows.test(shape.slice(end, end + 100))) continue;
    const closing = groups?.compares ? "ASSIZE_AS_TEXT" : "ASSIZE_AS_NUMBER";
    result += `${tests.slice(done, index)}ASSIZE_SEEN ${tests.slice(index, end)} ${closing}`;
    done = end;
  }
  return result + tests.slice(done);
}
