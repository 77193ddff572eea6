import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { typeOf } from "../../../src/scorers/instructions/demand.js";
import { recognise } from "../../../src/scorers/instructions/recognise.js";
import { KEYS } from "../../../src/scorers/instructions/wording/short-form.js";
import { DATA, lacksData, readJson, readJsonl } from "../../support/files.js";
import { WORDING_IN } from "./wording.js";

const limit = (kind, most) => ({ kind, most });
const statement = (which, wanted) => ({ kind: "statement", statement: which, wanted });
const keyword = (word, wanted) => ({ kind: "keyword", keyword: word, wanted });
const imports = (wanted, ...libraries) => ({ kind: "imports", libraries, wanted });
const banned = (...names) => ({ kind: "banned-functions", names });
const naming = (of, style) => ({ kind: "naming", of, style });
const defines = (what, name) => ({ kind: "defines", what, name });
const all = (...rules) => ({ kind: "all", rules });

// biome-ignore format: a table
const WORDINGS = [
  [limit("max-line-length", 100), "max line length 100", "Maximum line length: 100 characters.", "Lines must not exceed 100 characters", "No line longer than 100 chars", "Keep lines under 101 characters", "limit lines to 100 columns", "at most 100 characters per line", "Each line should be 100 characters or fewer.", "line length <= 100", "max-line-length: 100", "max_line_length = 100", "maxLineLength: 100", "No lines over 100 characters", "100 character line limit", "Lines may be at most 100 characters long", "Keep every line to at most 100 characters.", "The maximum line length is 100", "max-line-length 100", "Wrap lines at 100 characters", "lines under 101", "No more than 100 characters on a line", "Line length: 100", "max 100 columns", "max. 100 characters/line"],
  [limit("max-parameters", 3), "at most 3 parameters per function", "Functions may take no more than three arguments", "No function should have more than 3 params", "fewer than 4 parameters", "max 3 args"],
  [limit("max-function-lines", 20), "Functions must be at most 20 lines long", "don't write functions longer than 20 lines", "max 20 lines per function", "max function length 20 lines", "Keep each function within 20 lines.", "max function length 20"],
  [limit("max-lines", 1000), "at most 1,000 lines", "The solution must not exceed 1000 lines of code in total", "Keep the whole program under 1001 lines", "line count under 1001", "The number of lines should be less than 1001", "Lines of code must not exceed 1000"],
  [limit("max-functions", 2), "Define at most two functions", "no more than 2 functions", "max-functions: 2", "max functions 2"],
  [limit("max-functions", 0), "No functions"],
  [imports(false), "no imports", "do not import anything", "Do not use any import statements"],
  [all(imports(false, "numpy"), imports(false, "pandas")), "no numpy, no pandas", "No numpy and no pandas", "no numpy/pandas"],
  [all(keyword("except", false), keyword("catch", false)), "no try/except", "Don't use try-catch blocks"],
  [keyword("pass", false), "No `pass` statements"],
  [banned("sorted"), "Do not use the sorted function"],
  [{ kind: "parameters", name: "add", parameters: ["a", "b"] }, "Define a function `add(a, b)`", "Write a function called add(a, b)"],
  [limit("max-classes", 0), "no classes", "Do not define any classes."],
  [statement("while", false), "no while loops", "Don’t use while-loops!", "Avoid `while` loops", "While loops are not allowed.", "The code must not contain any while loop", "never use while", "Solve it without using while loops", "- Please avoid using while loops", "while-loops: false", "forbid: while", "NO WHILE LOOPS", "Make sure there are no while loops", "Avoid the use of while loops", "while loops: not allowed", "While loops should be avoided", "Don't ever use while loops"],
  [statement("for", true), "Use a for loop", "must use at least one for loop", "A for loop is required", "The code uses a for loop."],
  [statement("switch", false), "no switch statements", "Do not use switch-case statements"],
  [all(statement("for", false), statement("while", false)), "no loops", "Do not use for or while loops", "no for/while loops", "No for loops. No while loops.", "no for loops; no while loops"],
  [{ kind: "any", rules: [statement("for", true), statement("while", true)] }, "use a loop", "Use a for or while loop"],
  [{ kind: "globals", wanted: false }, "no global variables", "no globals", "There should be no global variables in the code", "Global variables are forbidden"],
  [keyword("goto", false), "no goto", "Don't use the `goto` keyword", "goto statements are banned", "Forbidden: goto", "Don't: use goto", "forbid-keywords: [goto]"],
  [all(keyword("break", false), keyword("continue", false)), "No break or continue statements", "forbid-keywords: break, continue"],
  [keyword("namespace", true), "Use the namespace keyword"],
  [imports(false, "numpy"), "do not import numpy", "no numpy", "Don't use the numpy library", "Avoid importing `numpy`", "forbid-imports: numpy"],
  [all(imports(false, "os"), imports(false, "sys")), "Do not import os or sys", "don't use the os or sys module"],
  [imports(true, "re"), "Must import re", "Use the re module."],
  [banned("eval"), "don't use eval", "Never call eval()", "no `eval()`", "Do not use the built-in eval function", "forbid-functions: eval", 'no "eval" calls', "Do not use the built-in eval"],
  [banned("Arrays.sort"), "Do not use Arrays.sort"],
  [{ kind: "package", name: "util" }, "Use package util", "The package must be named util"],
  [defines("function", "solve"), "The function must be called solve", "define function solve"],
  [{ kind: "library-function", name: "sqrt", library: "math" }, "Use the sqrt function from the math module", "call `sqrt` from math", "Use math.sqrt", "Use `math.sqrt()`"],
  [{ kind: "data-structure", structure: "set", wanted: false }, "Do not use a set", "no sets"],
  [naming("function", "snake"), "use snake_case for function names", "Function names must be in snake case", "functions should be named in `snake_case`", "function-names: snake_case", "snake_case function names"],
  [naming("constant", "upper"), "Constants must be UPPER_CASE"],
  [naming("class", "pascal"), "Class names use PascalCase", "class names should be CamelCase"],
  [all(naming("variable", "camel"), naming("function", "camel")), "Use camelCase for variable and function names"],
  [defines("class", "Foo"), "must define a class called Foo", "Create a `Foo` class", "The class must be named Foo", "There should be a class named 'Foo'"],
  [defines("function", "parse_line"), "Write a function named parse_line()", "define a function parse_line", "Name the function `parse_line`"],
  [{ kind: "language", language: "Python" }, "Write it in Python", "Python only", "Answer in Python only", "Use only Python", "language: Python", "The code must be written in Python."],
  [{ kind: "returns", name: "solve", type: "int" }, "The function solve must return an int", "`solve` should return int"],
  [{ kind: "members", of: "class", name: "Stack", what: "methods", members: ["push", "pop"] }, "Class Stack must have methods push and pop", "Define a class Stack with the methods `push()`, `pop()`", "The Stack class must have push and pop methods"],
  [{ kind: "parameters", name: "f", parameters: ["Map<K, V> left", "int... rest"] }, "The function f should take `Map<K, V> left, int... rest` as parameters", "Function f must accept the parameters Map<K, V> left and int... rest"],
  [{ kind: "implements", name: "Circle", interface: "Shape" }, "The Circle class must implement the Shape interface"],
];

// biome-ignore format: a list
const FOR_THE_JUDGE = [
  "don't use recursion", "Add a docstring to every function", "Handle empty input", "no nested loops", "no nested for loops", "No infinite while loops",
  "no while loops unless the bound is unknown", "No while loops in main", "Do not use while loops except for input", "If n is large, use a for loop",
  "Use for loops instead of while loops", "Only use for loops", "Always use for loops", "Prefer for loops", "You may use while loops", "While loops are allowed",
  "Do not avoid while loops", "It is not true that while loops are forbidden", "You do not have to use a for loop", "A for loop is not required", "no while loops and add comments",
  "Use a for loop to sum the list", "Use two for loops", "Use exactly one for loop", "no if-else chains", "while loops", "No mutable global variables",
  "max line length 100, except for URLs", "Comments must not exceed 80 characters", "Lines may exceed 80 characters", "Lines do not have to be under 80 characters",
  "at least 3 functions", "more than 3 functions", "no fewer than 3 functions", "exactly 2 parameters", "at most 3 functions per class", "at most 2 functions per line",
  "at most 80 characters", "The main function must be at most 10 lines", "at most 3 methods", "between 2 and 4 parameters", "at most 2.5 lines", "max line length -1",
  "at most 20 lines excluding comments", "Functions must total at most 50 lines", "The answer is at most 2 lines of explanation", "at most 3 parameters and 20 lines",
  "Do not use snake_case for function names", "Use snake_case for private function names", "Class variables must be snake_case", "Use snake_case or camelCase for variables",
  "Do not define a class named Foo", "Define a class called Foo that extends Bar", "Define a helper function", "Write a recursive function", "Create a Python class", "Write a function called solve that returns the sum",
  "Do not use external libraries", "no third-party packages", "Do not import unused modules", "Use only the standard library", "Don't use the math library except for sqrt",
  "Do not use recursion or the itertools module", "don't use built-in functions", "don't use eval on user input", "Do not call itself", "Don't use Python", "Do not use any functions from the standard library",
  "The function solve must return a sorted list", "The function solve must return True", "The function should return an int", "Class Stack must have methods push or pop",
  "Class Stack must have methods push and pop running quickly", "Class Stack must have methods push and be thread-safe", "Use list comprehensions", "no magic numbers", "Do not use popular libraries", "Use descriptive variable names",
  "Use the appropriate data structure", "Use an efficient data structure", "Do not import twice", "Do not use built-in sorting", "No function pointers", "Use a logging library", "no GUI libraries", "no package managers", "Do not use the built-in methods", "Never call recursively", "Include a list", "no `TODO`", "The function must be called once", "The function must be called recursively", "Define function signatures", "Don't use the same function", "",
  "Keep functions under 30", "no if/else", "No slices", "Use SQL", "Use namespace std", "Use package managers", "Do not use Node.js", "Don't include README.md", "Don't call the API", "Do not call the database",
  "Avoid importing heavy libraries", "Import required modules", "Import dependencies", "Use the provided library", "Do not use the given function", "Use the function parseInt", "Use the class StringBuilder",
  "Implement the Comparable interface", "Create a REST interface", "Implement a Singleton class", "The helper function should return a bool", "The base class must have methods run and stop",
  "The Stack class must have getter methods", "The Stack class must have getter and setter methods", "Variable names should be a string",
];

describe("ordinary wordings", () => {
  test.each(WORDINGS)("%j", (demand, ...texts) => {
    for (const text of texts) expect.soft(recognise(text), text).toEqual(demand);
  });

  test("a sentence that says more, less or something else is left for the judge", () => {
    expect(FOR_THE_JUDGE.filter((text) => recognise(text))).toEqual([]);
  });

  test("no wording survives a condition, an exception or a second demand", () => {
    const tails = [
      " unless it is slow",
      ", except in tests",
      " and explain why",
      " if possible",
      ". Add tests",
    ];
    const heads = ["Where possible, ", "In tests, ", "Explain the bug and "];
    const longer = WORDINGS.flatMap(([, ...texts]) => texts)
      .map((text) => text.replace(/[.!]$/, ""))
      .flatMap((text) => [...tails.map((tail) => text + tail), ...heads.map((head) => head + text)]);
    expect(longer.filter((text) => recognise(text))).toEqual([]);
  });

  test("some words name a rule in one language only", () => {
    expect(recognise("Methods must be at most 20 lines", WORDING_IN.java)).toEqual(
      limit("max-function-lines", 20),
    );
    expect(recognise("Methods must be at most 20 lines", WORDING_IN.python)).toBeUndefined();
    expect(recognise("no print statements", WORDING_IN.python)).toEqual(banned("print"));
    expect(recognise("no lambdas", WORDING_IN.python)).toEqual(keyword("lambda", false));
    expect(recognise("No slices", WORDING_IN.go)).toEqual({
      kind: "data-structure",
      structure: "slice",
      wanted: false,
    });
    expect(recognise("no new or delete", WORDING_IN.cpp)).toEqual(
      all(keyword("new", false), keyword("delete", false)),
    );
    expect(recognise("no lambdas", WORDING_IN.java)).toBeUndefined();
  });

  test("every key of the short form reads its own example", () => {
    for (const [key, { example }] of Object.entries(KEYS))
      expect.soft(recognise(`${key}: ${example.replace(/ \(.*/, "")}`), key).toBeDefined();
  });

  test("any text gets an answer, and every limit is a whole number", () => {
    const words = [...WORDINGS.flatMap(([, ...texts]) => texts), ...FOR_THE_JUDGE].join(" ").split(" ");
    const text = fc.array(fc.oneof(fc.constantFrom(...words), fc.string()), { maxLength: 6 });
    fc.assert(
      fc.property(text, (parts) => Number.isInteger(recognise(parts.join(" "))?.most ?? 0)),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe.skipIf(lacksData())("CodeIF", () => {
  test("at least 99.9% of the instructions are recognised, each as its own type", () => {
    const instructions = readJsonl(join(DATA, "codeif/final_release_1200.jsonl")).flatMap(
      (task) => task.instruction_list,
    );
    const read = instructions.map(({ instruction, type }) => ({
      instruction,
      type,
      demand: recognise(instruction),
    }));
    expect(read).toHaveLength(15_491);
    expect(read.filter(({ demand }) => !demand).length).toBeLessThanOrEqual(15);
    expect(read.filter(({ demand, type }) => demand && typeOf(demand) !== type)).toEqual([]);
  });

  test("each template gives its own rule, with every slot in it, however values and lists are written", () => {
    const templates = readJson(join(DATA, "codeif/en.json"));
    const lists = ["['one', 'two']", "[one, two]", "one, two", "`one`, and `two`", "`one, two`"];
    for (const [at, list] of lists.entries()) {
      const quote = ["", "`", "'", '"', ""][at];
      const rules = templates.map(({ instruction_format: format }) => {
        const expected = [];
        const text = format.replace(/\{(\w+)\}/g, (_, slot) => {
          const [written, read] = slot.endsWith("_list")
            ? [list, '["one","two"]']
            : /_(num|count)$/.test(slot)
              ? ["7", ":7"]
              : ({
                  programming_language: ["Go", "Go"],
                  naming_convention: [`${quote}camelCase${quote}`, "camel"],
                }[slot] ?? [`${quote}my_${slot}${quote}`, `my_${slot}`]);
          expected.push(read);
          return written;
        });
        const rule = JSON.stringify(recognise(text));
        for (const value of expected) expect.soft(rule, text).toContain(value);
        if (rule?.includes("wanted")) expect(rule.includes('"wanted":false'), text).toBe(/ not /.test(text));
        return rule;
      });
      expect(new Set(rules.filter(Boolean)).size).toBe(50);
    }
  });
});
