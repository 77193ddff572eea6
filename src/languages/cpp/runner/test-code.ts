/** Rewrites test code to run whole, and to report to the harness. No line moves. */
import { blank, replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";
import { declarationsOf, functionsIn, macrosOf, piecesApart, withoutDirectives } from "./names.js";

const INCLUDE = /^[ \t]*#[ \t]*include\b.*\n?/gm;
const MAY_BE_SYNTAX_ERROR = /^tests\.c(?:pp)?:(?!.*(?:not declared|undeclared|no match|no member))/;
const MAIN = /^main(?:_piece\d+)?$/;

/** With one `main` that runs it all, if there is anything to run. */
export function wholeTests(written: string): string | undefined {
  const pieces = piecesApart(`${written}\n`);
  const tests = withMain(pieces) ?? pieces;
  const bare = shapeOf(tests, syntax);
  const functions = declarationsOf(tests).filter(({ kind }) => kind === "function");
  const mains = functions.filter(({ name }) => MAIN.test(name));
  const uncalled = functions.filter(
    ({ name, signature, start }) =>
      /^[Tt]est(?![a-z])/.test(name) &&
      signature === "" &&
      /\bvoid\s+$/.test(bare.slice(Math.max(0, start - 20), start)) &&
      bare.split(new RegExp(String.raw`\b${name}\b`)).length === 2,
  );
  if (uncalled.length === 0 && mains.length <= 1) return mains.length === 1 ? tests : undefined;
  // Only the true `main` may end without a `return`.
  const apart = mains.reduceRight(
    (text, { start, end }) =>
      `${text.slice(0, start)}assize_${text.slice(start, end - 1)}return 0; }${text.slice(end)}`,
    tests,
  );
  const calls = [
    ...uncalled.map(({ name }) => `${name}();`),
    ...mains.map(
      ({ name, signature }) =>
        `{ int status = assize_${name}(${signature ? "count, words" : ""}); if (status) return status; }`,
    ),
  ];
  return `${apart}int main(int count, char** words) { ${calls.join(" ")} }`;
}

/** A macro of a test framework that the tests use, although they neither define it nor include a library. */
export function undefinedMacro(tests: string): string | undefined {
  if (/#\s*include\s*(?:"|<(?!bits\/)[^>]*(?:\/|\.hpp|test))/.test(tests)) return undefined;
  const code = shapeOf(tests, syntax);
  const own = [...macrosOf(tests), ...functionsIn(tests).flatMap(({ names }) => names)];
  const used = code.match(/\b(?:(?:EXPECT|ASSERT|BOOST)_[A-Z_]+|(?:REQUIRE|CHECK)(?:_[A-Z_]+)?)(?=\s*\()/g);
  return used?.find((name) => !own.includes(name));
}

/** Whether `main` holds an assertion that no condition of the tests' own can pass over. */
export function mustAssert(tests: string): boolean {
  const main = declarationsOf(tests).find(({ name }) => name === "main");
  const body = shapeOf(tests, syntax).slice(main?.start, main?.end);
  return (
    /\bassert\s*\((?!\s*(?:false\b|0\s*[)&]|!\s*"))/.test(body) &&
    !/\b(?:if\w*|catch|switch|throw)\b/.test(body)
  );
}

/** Test code may begin by closing the sample's function, and may be bare statements. */
export function readingsToDoubt(tests: string, problem: string): string[] | undefined {
  const code = tests.replace(/^\s*\}/, "");
  return MAY_BE_SYNTAX_ERROR.test(problem) ? [code, `void f() {\n${code}\n}`] : undefined;
}

/** Bare statements, after any includes and helpers, become the body of `main`. */
function withMain(tests: string): string | undefined {
  const code = shapeOf(tests, syntax);
  const functions = functionsIn(tests);
  if (functions.some(({ names }) => names.includes("main"))) return tests;
  const [helper, include] = [functions.at(-1), [...code.matchAll(INCLUDE)].at(-1)];
  const start = Math.max(
    helper ? helper.start + helper.text.length : 0,
    include ? include.index + include[0].length : 0,
  );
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
export function withOwnAssertions(tests: string, tested: Set<string | undefined>): string {
  const code = shapeOf(tests, syntax).replace(INCLUDE, blank);
  return replaceWhere(tests, code, ASSERT_OR_EXIT, (text, [found, opening = "", , outer, inner]) => {
    if (!found.startsWith("assert")) return "::assize::end_tests";
    const rest = text.slice("assert".length);
    const call = outer && tested.has(outer) ? opening.length : inner && tested.has(inner) ? rest.length : 0;
    return `ASSIZE_ASSERT${rest.slice(0, call)}${call > 0 ? "ASSIZE_SEEN " : ""}${rest.slice(call)}`;
  });
}
