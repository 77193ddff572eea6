/** Rewrites test code to run whole, and to report to the harness. No line moves. */
import { blank, codeOnly, endOfLast, replaceWhere } from "../../shared/outline.js";
import { declarationsOf, definitionsIn, macrosOf, piecesApart, withoutDirectives } from "./names.js";

const INCLUDE = /^[ \t]*#[ \t]*include\b.*\n?/gm;
const MAIN = /^main(?:_piece\d+)?$/;

/** With one `main` that runs it all, if there is anything to run. `code` is the sample's. */
export function wholeTests(written: string, code: string): string | undefined {
  const pieces = piecesApart(withoutSpareBrace(`${written}\n`, code));
  const tests = withMain(pieces) ?? pieces;
  const bare = codeOnly(tests, "cpp");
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
        `if (int status = assize_${name}(${signature ? "count, words" : ""})) return status;`,
    ),
  ];
  return `${apart}int main(int count, char** words) { ${calls.join(" ")} }`;
}

/** A macro of a test framework that the tests use, although they neither define it nor include a library. */
export function undefinedMacro(tests: string): string | undefined {
  if (/#\s*include\s*(?:"|<(?!bits\/)[^>]*(?:\/|\.hpp|test))/.test(tests)) return undefined;
  const code = codeOnly(tests, "cpp");
  const own = [...macrosOf(tests), ...definitionsIn(withoutDirectives(code)).map((match) => match[1])];
  const used = code.match(/\b(?:(?:EXPECT|ASSERT|BOOST)_[A-Z_]+|(?:REQUIRE|CHECK)(?:_[A-Z_]+)?)(?=\s*\()/g);
  return used?.find((name) => !own.includes(name));
}

/** Whether `main` holds an assertion that no condition of the tests' own can pass over. */
export function mustAssert(tests: string): boolean {
  const main = declarationsOf(tests).find(({ name }) => name === "main");
  const body = codeOnly(tests, "cpp").slice(main?.start, main?.end);
  return (
    /\bassert\s*\((?!\s*(?:false\b|0\s*[)&]|!\s*"))/.test(body) &&
    !/\b(?:if\w*|catch|switch|throw)\b/.test(body)
  );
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
export function withOwnAssertions(tests: string, tested: Set<string | undefined>): string {
  const code = codeOnly(tests, "cpp").replace(INCLUDE, blank);
  return replaceWhere(tests, code, ASSERT_OR_EXIT, (text, [found, opening = "", , outer, inner]) => {
    if (!found.startsWith("assert")) return "::assize::end_tests";
    const rest = text.slice("assert".length);
    const call = outer && tested.has(outer) ? opening.length : inner && tested.has(inner) ? rest.length : 0;
    return `ASSIZE_ASSERT${rest.slice(0, call)}${call > 0 ? "ASSIZE_SEEN " : ""}${rest.slice(call)}`;
  });
}
