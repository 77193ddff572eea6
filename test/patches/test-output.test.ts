// The readers of runners' output, on text that is made up.

import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { quoteWord } from "../../src/base/shell.js";
import { readCollectedJunit, readTestCases } from "../../src/languages/shared/projects/junit.js";
import { simpleCommands, unquoted, withFlagsFor } from "../../src/languages/shared/projects/shell.js";
import { allTestRules } from "../../src/scorers/patches/test-rules.js";
import { treeOf } from "../support/repositories.js";

const RUNNERS = (await allTestRules()).flatMap(({ runners }) => runners);
const runner = (name) => RUNNERS.find((each) => each.name === name);
const read = (name, text) => runner(name).read({ text, kept: {} });
const ownName = ({ name }) => /test_\d+/.exec(name)?.[0];

/** How each runner prints tests, which are `[name, outcome]`. The last line closes the run. */
const pick = (outcome, pass, fail, skipped) => ({ pass, fail, skipped })[outcome];
const passed = (tests) => tests.filter(([, outcome]) => outcome === "pass").length;
const PRINTERS = {
  pytest: (tests) => [
    "==== short test summary info ====",
    ...tests.map(([name, outcome]) => `${pick(outcome, "PASSED", "FAILED", "XFAIL")} a/b.py::${name}[x - y]`),
    "==== 1 failed, 2 passed in 0.1s ====",
  ],
  unittest: (tests) => [
    ...tests.map(
      ([name, outcome]) => `${name} (a.B)\nIts words. ... ${pick(outcome, "ok", "ERROR", "skipped 'ok'")}`,
    ),
    `Ran ${tests.length} tests in 0.1s`,
  ],
  "SymPy's runner": (tests) => [
    "==== test process starts ====\na/b.py[3]",
    ...tests.map(([name, outcome]) => `${name} ${pick(outcome, "ok", "F", "Slow w")}`),
    "==== tests finished: 2 passed, in 0.1 seconds ====",
  ],
  Vitest: (tests) => [
    ...tests.map(([name, outcome]) => ` ${pick(outcome, "✓", "×", "↓")} a.test.ts > b > ${name} 2ms`),
    " Test Files  1 passed (1)",
  ],
  Jest: (tests) => [
    "FAIL a.test.js\n  b",
    ...tests.map(([name, outcome]) => `    ${pick(outcome, "✓", "✕", "○ skipped")} ${name} (2 ms)`),
    "\nTest Suites: 1 total",
  ],
  Mocha: (tests) => [
    ...tests.map(([name, outcome]) => `  ${pick(outcome, "✔", "1)", "-")} ${name}`),
    "  2 passing (3ms)",
  ],
  "node:test": (tests) => [
    "TAP version 13",
    ...tests.map(([name, outcome]) =>
      pick(outcome, `ok 1 - ${name}`, `not ok 1 - ${name}`, `ok 1 - ${name} # SKIP`),
    ),
    `1..${tests.length}`,
  ],
  "go test": (tests) => [
    ...tests.map(([name, outcome]) => `--- ${pick(outcome, "PASS", "FAIL", "SKIP")}: ${name} (0.00s)`),
    "ok  \tcalc\t0.1s",
  ],
  "cargo test": (tests) => [
    ...tests.map(([name, outcome]) => `test ${name} ... ${pick(outcome, "ok", "FAILED", "ignored, slow")}`),
    `test result: ok. ${passed(tests)} passed; 0 failed`,
  ],
};
const someTests = fc
  .array(fc.constantFrom("pass", "fail", "skipped"), { minLength: 1, maxLength: 8 })
  .map((outcomes) => outcomes.map((outcome, at) => [`test_${at}`, outcome]));

test.each(Object.entries(PRINTERS))(
  "%s: outcomes are read back, by no other reader, and need the closing line",
  (name, print) => {
    fc.assert(
      fc.property(someTests, fc.constantFrom("\n", "\r\n", "\x1b[0m\n"), (tests, end) => {
        const lines = print(tests);
        const text = `${lines.join("\n")}\n`.replaceAll("\n", end);
        expect(read(name, text).map((each) => [ownName(each), each.outcome])).toEqual(tests);
        for (const other of Object.keys(PRINTERS))
          if (other !== name) expect(read(other, text), other).toEqual([]);
        expect(read(name, lines.slice(0, -1).join("\n")).filter(({ outcome }) => outcome === "pass")).toEqual(
          [],
        );
      }),
      { numRuns: 40 },
    );
  },
);

test.each(Object.entries(PRINTERS))("%s: no printed pass makes up for a failure", (name, print) => {
  const [real, forged] = [print([["test_1", "fail"]]), print([["test_1", "pass"]])];
  for (const lines of [
    [...real, ...forged],
    [...forged, ...real],
    [...real.slice(0, -1), ...forged],
  ])
    expect(read(name, lines.join("\n")).map(({ outcome }) => outcome)).not.toContain("pass");
});

test("no reader fails, or is slow, on any text", () => {
  const lines = Object.values(PRINTERS).flatMap((print) =>
    print([
      ["test_1", "pass"],
      ["test_2", "fail"],
    ]),
  );
  const pieces = [
    ...lines,
    ...'\n\n\n{}[]<>"&',
    '<testcase name="a">',
    "</testcase>",
    "<![CDATA[",
    "<!--",
    "&#x10ffff;",
    "&#999999;",
    "null",
    '{"testResults":[1,{}]}',
  ];
  const long = ["_", " ", "a.b", "=", "a (", " ... ", "PASSED a.py::b[", "1 a, "].map((piece) =>
    `${piece.repeat(600)}\n`.repeat(5),
  );
  const names = ["pytest.xml", "junit.xml", "Jest-0.json", "Mocha-0.json", "node-test-0.json"];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces, ...long), { maxLength: 20 }),
      fc.boolean(),
      (parts, isKept) => {
        const text = parts.join("");
        const kept = Object.fromEntries(isKept ? names.map((name) => [`.assize-reports/${name}`, text]) : []);
        for (const each of [...RUNNERS.map(({ read }) => read), readCollectedJunit])
          expect(each({ text, kept })).toBeInstanceOf(Array);
      },
    ),
    { numRuns: 100, interruptAfterTimeLimit: 60_000, markInterruptAsFailure: true },
  );
});

test("JUnit XML gives back any name and message", () => {
  const escaped = (text) => text.replace(/[^\w ]/gu, (char) => `&#${char.codePointAt(0)};`);
  const text = fc.string({ unit: fc.constantFrom(..."a <>&\"'\n😀é") });
  fc.assert(
    fc.property(text, text, (name, message) => {
      const xml = `<testsuite><testcase name="${escaped(name)}"><failure message="${escaped(message)}"/><system-out><![CDATA[<testcase name="forged"/>]]></system-out></testcase></testsuite>`;
      expect(readTestCases(xml)).toMatchObject([{ name, message, outcome: "fail" }]);
    }),
  );
});

test("a quoted word reaches a program as it is, and is read back as one", () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(..."a '\"\\$`;&|#*\n(>é"), minLength: 1 }), 200);
  const line = `printf '%s\\0' ${words.map(quoteWord).join(" ")}`;
  expect(execFileSync("sh", ["-c", line], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(words);
  expect(simpleCommands(line).map((command) => command.words.slice(2).map(unquoted))).toEqual([words]);
});

test("flags go to the end of the runner's own command", () => {
  expect(withFlagsFor('cd a && run -k "b; c" 2>&1 | tail # run', /^run/, "-v")).toBe(
    'cd a && run -k "b; c" -v 2>&1 | tail # run',
  );
});

test.each([
  [{ "tests/runtests.py": "", "django/__init__.py": "" }, "tests/a/test_b.py", /runtests\.py .* a\.test_b$/],
  [
    { "sympy/testing/runtests.py": "", "conftest.py": "" },
    "sympy/a/tests/test_b.py",
    /sympy\.test\(.* sympy\/a\/tests\/test_b\.py$/,
  ],
  [
    { "site/manage.py": "import django" },
    "site/a/tests.py",
    /cd \.\/site\/ && python3 manage\.py test .* a\.tests$/,
  ],
  [{ "manage.py": "import django", "pytest.ini": "" }, "a/tests.py", /-m pytest .* a\/tests\.py$/],
  [
    {
      "package.json":
        '{"scripts": {"test": "npm run unit", "unit": "tsc && TZ=UTC mocha -r test/setup.js --watch test/"}}',
      "test/a.js": "",
    },
    "test/a.js",
    /; TZ=UTC mocha -r test\/setup\.js --reporter json \S+ \S+ test\/a\.js\)/,
  ],
  [{ "pom.xml": "" }, "src/test/java/a/BTest.java", /mvn --offline .* -Dtest=BTest\n/],
  [{ "build.gradle.kts": "" }, "src/test/java/a/BTest.java", /gradle --offline .* --tests BTest\n/],
])("the command for %j", (files, chosen, line) => {
  const tree = treeOf(files);
  expect(RUNNERS.find((each) => each.isUsedBy(tree)).command(tree, [chosen]).line).toMatch(line);
});
