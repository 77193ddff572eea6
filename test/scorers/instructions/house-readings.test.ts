import { expect, test } from "vitest";
import { score } from "../../../src/index.js";
import { rulesOf } from "../../../src/scorers/instructions/demand.js";
import { readHouseRule } from "../../../src/scorers/instructions/house/read.js";
import { WORDING_IN } from "./wording.js";

/** A `?` marks a part whose offences are not settled by the words alone. */
function reading(language, text) {
  const demand = readHouseRule(text, WORDING_IN[language]);
  const parts = (demand ? rulesOf(demand) : []).map(
    (rule) => (rule.name ?? `${rule.kind} ${rule.most ?? ""}`.trim()) + (rule.proviso ? "?" : ""),
  );
  return [...new Set(parts)].join(" + ");
}

// biome-ignore format: a table
test.each([
  ["python", "Break up any function longer than 50 lines.", "max-function-lines 50"],
  ["python", "If a function takes more than five arguments, refactor it.", "max-parameters 5"],
  ["python", "Functions longer than 10 lines need a docstring.", ""],
  ["python", "Wildcard imports pollute the namespace and are not allowed.", "a wildcard import"],
  ["python", "Lambdas with side effects are confusing; avoid them.", "a lambda?"],
  ["python", "Don't write loops like `for i in range(len(items))`.", "a loop over range(len(…))"],
  ["python", "Don't suppress type errors with `# type: ignore`.", "a type: ignore"],
  ["python", "Don't catch `BaseException`.", "a catch of BaseException"],
  ["python", "No more than 2 levels of nested loops.", "loops nested over 2 deep"],
  ["python", "Imports: sorted with isort, no wildcard imports", "imports out of order + a wildcard import"],
  ["python", "Function docstrings should describe side effects.", ""],
  ["typescript", "`var` is function-scoped and hoisted. Don't use it.", "var"],
  ["typescript", "Use arrow functions for callbacks instead of `function` expressions.", "a callback that is no arrow function"],
  ["typescript", "Prefer arrow functions for anything that isn't a method.", ""],
  ["typescript", "Use default exports for pages, not named exports.", ""],
  ["typescript", "Named exports must be sorted alphabetically.", ""],
  ["typescript", "Class names are PascalCase; everything else is camelCase.", "naming + unread"],
  ["typescript", "No `await` inside `for` or `while` loops.", "an await in a loop"],
  ["go", "After an `if` that returns, don't add an `else`.", "an else after a return"],
  ["go", "Always handle errors explicitly - never ignore them", "an unchecked error"],
  ["go", "Always use `%w` when wrapping errors.", "an error that is formatted without %w"],
  ["go", "Use `interface{}` instead of `any`.", "any"],
])("%s: %j is read as %j", (language, text, expected) => {
  expect(reading(language, text)).toBe(expected);
});

// biome-ignore format: a table
test.each([
  ["typescript", "async function f() {\n  // return await\n  return await g();\n}", "No `return await`.", "3"],
  ["typescript", 'f("!!", a === b);', "Never use `!!` or `==`.", true],
  ["typescript", "const a = JSON.parse(JSON.stringify(b.c[0]));", "Don't use `JSON.parse(JSON.stringify(x))`.", "1"],
  ["typescript", "const a = JSON.parse(b);", "Don't use `JSON.parse(JSON.stringify(x))`.", true],
  ["typescript", "function f(logger) {\n  logger.warn(1);\n}", "Don't call `logger.warn`.", "2"],
  ["typescript", "console.error(1);\nconsole.log(2);", "No `console.*` except `console.error`.", "2"],
  ["python", "def sum_all(a):\n    return sum(a)\ndef f(a):\n    return f(a)", "No recursion.", "3"],
  ["python", 'import os\nos.environ["HOME"]', 'Never write `os.environ["KEY"]`.', null],
  ["python", "a = dict()\nb = model.dict()", "Use `model_dump()` instead of `.dict()`.", "2"],
  ["python", "for row in table.iterrows(): pass", "Avoid `df.iterrows()`.", "1"],
  ["python", "model.eval()\nrows.filter(a)", "`eval` and `filter` are banned.", null],
  ["python", "import time\ndef f():\n    time.sleep(1)\nasync def g():\n    time.sleep(1)", "No `time.sleep` in async code.", "5"],
  ["python", "import requests\nasync def g():\n    requests.get(a)", "Don't use `requests` in async functions.", null],
  ["python", "for k in a.keys():\n    f(k)", "Don't call `a.keys()` in loops.", null],
  ["python", "def f(a):\n    if a:\n        return 1\n    raise Odd", "No `else` after a `return` or `raise`.", true],
  ["go", "package main\nfunc main() { panic(1) }\nfunc g() {\n\tpanic(1)\n}", "No `panic` outside `main()`.", "4"],
  ["go", 'package a\nimport "log/slog"', "Don't use the standard `log` package.", true],
  ["go", "package a\nfunc F() {\n\tpanic(1)\n}", "No `panic` without a comment explaining why.", "3"],
  ["go", "package a\nfunc F() {\n\t// Cannot happen.\n\tpanic(1)\n}", "No `panic` without a comment explaining why.", null],
])("%s: %j under %j", async (language, code, rule, expected) => {
  const { results } = await score([{ language, code }], { rules: [rule], judge: "none" });
  const [{ lines, passed }] = results[0].scores.instructions.checks;
  expect(lines?.join(" ") ?? passed).toBe(expected);
});

test("a name that stands twice in quoted code is not two different things", async () => {
  const rows = ["{ name: name }", "{ cause: error }"].map((value) => ({
    language: "javascript",
    code: `f(${value});`,
  }));
  const { results } = await score(rows, { rules: ["Never write `{ name: name }`."], judge: "none" });
  expect(results.map(({ scores }) => scores.instructions.checks[0].passed)).toEqual([false, null]);
});
