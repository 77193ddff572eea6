/** The files that are compiled for a program. Test code is read and kept apart from the sample by the rules of C++. */
import { AssizeError } from "../../../base/errors.js";
import { closerAt } from "../../../syntax/brackets.js";
import { blank, replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { declarationsOf, keptApart, type Pair } from "../../cpp/runner/names.js";
import { mustAssert, undefinedMacro, wholeTests } from "../../cpp/runner/test-code.js";
import type { Build, BuildFailure } from "../../parts/runner.js";
import { without, wordsIn } from "../../shared/names.js";
import { syntax } from "../syntax.js";

export const MAIN_FILE = "main.c";

export type Sources = Record<string, string>;

/** Tests include the sample by a name that it does not have here. Any other such header is a test framework's. */
const OWN_HEADER =
  /^[ \t]*#[ \t]*include[ \t]*"(?![^"\n]*(?:test|unit|check|mock|criterion))(?<path>[^"\n]+)"/gim;
const VOID_MAIN = /\bvoid\s+main\s*\([^()]*\)\s*\{/;
const INCLUDE = /^[ \t]*#[ \t]*include\b.*/gm;
const ASSERT_OR_EXIT = /(?<![\w.>])(?:exit(?=\s*\()|assert\b)/g;
/** Up to the bracket of the call with which an assertion starts, as `f(x) == y` and `strcmp(f(x), y)` do. */
const FIRST_CALL =
  /(?<=\bASSIZE_ASSERT\s{0,9}\(\s{0,99}(?<compares>!?strcmp\(\s{0,9})?)(?!strcmp\b|sizeof\b)[A-Za-z_]\w*\(/g;

/** The ways to compile a program, best first. */
export function sourcesFor(program: Build): Sources[] | BuildFailure {
  if (program.form !== "code") return [wholeProgram(program.code)];
  const written = withoutOwnHeaders(program.tests, Object.keys(program.files ?? {}));
  const macro = undefinedMacro(written);
  if (macro && macro !== program.entryPoint)
    throw new AssizeError(`The task's tests use ${macro}, but include no test framework that defines it.`);
  const tests = wholeTests(withIntMain(written));
  if (tests === undefined) return { problem: "the test code has neither a main function nor a statement" };
  const pairs = keptApart(program.code, tests, program.entryPoint);
  return [...pairs, ...withTypesOfTests(program.code, tests, program.entryPoint)].map((pair) => {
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

function wholeProgram(code: string): Sources {
  // Contest judges define this, and programs read a local file without it.
  return {
    "sample.c": `${withIntMain(code)}\n`,
    [MAIN_FILE]: '#define ONLINE_JUDGE 1\n#include "sample.c"\n',
  };
}

/** The status that a `void main` leaves is any number. */
function withIntMain(code: string): string {
  const shape = shapeOf(code, syntax);
  const head = VOID_MAIN.exec(shape);
  if (!head) return code;
  const end = closerAt(shape, head.index + head[0].length - 1);
  const inMain = (at: number): boolean => at >= head.index && at < end;
  return replaceWhere(code, shape, /\bvoid(?=\s+main\b)|\breturn(?=\s*;)/g, (word, { index }) => {
    if (word === "void") return "int ";
    return inMain(index) ? "return 0" : word;
  });
}

/** As on LeetCode, the sample may use a type that only the tests define, such as a list's node. */
function withTypesOfTests(code: string, tests: string, entryPoint?: string): Pair[] {
  const used = wordsIn(shapeOf(code, syntax));
  const own = new Set(declarationsOf(code).map(({ name }) => name));
  const types = declarationsOf(tests).filter(
    ({ kind, name }) => kind === "type" && used.has(name) && !own.has(name),
  );
  if (types.length === 0) return [];
  const given = types.map(({ start, end }) => tests.slice(start, end)).join("\n");
  return keptApart(`${given}\n#line 1\n${code}`, without(tests, types), entryPoint);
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
