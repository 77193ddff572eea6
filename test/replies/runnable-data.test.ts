import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HUMANEVAL_X } from "../../src/datasets/humaneval-x/conventions.js";
import { languageNamed } from "../../src/languages/list.js";
import { maskIn } from "../../src/languages/mask.js";
import { ruff } from "../../src/languages/python/ruff.js";
import { answerOf } from "../../src/replies/answer.js";
import { runnableProgram } from "../../src/replies/program/program.js";
import { parseJson } from "../../src/values/parse-json.js";
import { DATA, lacksData, readJsonl } from "../support/files.js";

const problemIn = (code) => ruff.check(code).problem;

const LANGUAGES = ["python", "javascript", "java", "cpp", "go"] as const;
const CALLS = { entryPoint: "f", conventions: {}, suites: [{ form: "calls", cases: [] }] };
const codeOf = async (fields, plan) =>
  (await runnableProgram({ columns: {}, ...fields, ...answerOf(fields, "file") }, plan)).code;
const tasksIn = (path) =>
  gunzipSync(readFileSync(join(DATA, path)))
    .toString()
    .trim()
    .split("\n")
    .map(parseJson);

test("Python's syntax is judged as Python's compiler does, whatever came before", () => {
  expect(problemIn(`x = ${"(".repeat(50_000)}`)).toBeDefined();
  for (const code of ['print "x"', "f(a=1, 2)", "def f():\nreturn 1", "return 1  # noqa", "break"])
    expect(problemIn(code), code).toBeDefined();
  expect(problemIn("x = 1\ny = (")?.line).toBe(2);
  expect(problemIn("import os\nprint(undefined)")).toBeUndefined();
});

describe("any text", () => {
  const PIECES = [
    "```",
    "```python",
    "\n",
    "\n    ",
    '"""',
    "'",
    '"',
    "`",
    "/*",
    "//",
    "#",
    "\\",
    "{",
    "}",
    "(",
    ")",
    ";",
    ":",
    "=",
    "@",
    "é🙂",
    "</think>",
    "def f(x):",
    "int f(int x) {",
    "func f() {",
    "class A",
    "import (",
    "return x",
    "Some prose here.",
  ];
  const text = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" })
    .map((pieces) => pieces.join(""));
  const language = fc.constantFrom(...LANGUAGES);

  test("has a shape of its own length", () => {
    fc.assert(
      fc.property(text, language, (code, name) => maskIn(code, languageNamed(name)).length === code.length),
      { seed: 1 },
    );
  });

  test("gives some program", async () => {
    const form = fc.constantFrom("calls", "stdin");
    await fc.assert(
      fc.asyncProperty(text, text, language, form, async (prompt, completion, name, kind) => {
        const plan = { conventions: {}, suites: [{ form: kind, cases: [] }] };
        expect(await codeOf({ prompt, completion, language: name }, plan)).toBeTypeOf("string");
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("in a string of a fenced function stays as it is", async () => {
    await fc.assert(
      fc.asyncProperty(text, async (inner) => {
        const code = `def f(x):\n    return ${JSON.stringify(inner)}\n`;
        expect(await codeOf({ code: `Here:\n\`\`\`python\n${code}f(1)\n\`\`\`\nDone.` }, CALLS)).toBe(code);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe.skipIf(lacksData())("public data", () => {
  const humanEval = () =>
    new Map(tasksIn("evalplus/HumanEvalPlus-Mini.jsonl.gz").map((task) => [task.task_id, task]));

  test.each(["claude-2023", "falcon-7b-instruct", "vicuna-13b", "codellama-34b"])(
    "%s runs as in EvalPlus, or still does not compile",
    async (name) => {
      const tasks = humanEval();
      for (const { task_id, solution, completion } of readJsonl(
        join(DATA, `evalplus/samples/${name}.jsonl`),
      )) {
        const { prompt, entry_point } = tasks.get(task_id);
        const code = await codeOf(
          { prompt, code: solution, completion },
          { ...CALLS, entryPoint: entry_point },
        );
        if (problemIn(solution ?? prompt + completion)) expect(problemIn(code), task_id).toBeDefined();
        else expect(code, task_id).toBe(solution ?? prompt + completion);
      }
    },
  );

  test.each(["python", "js", "java", "cpp", "go"])(
    "each %s reference survives being put in a reply",
    async (language) => {
      for (const task of tasksIn(`humaneval-x/tasks/humaneval_${language}.jsonl.gz`)) {
        const { prompt, canonical_solution: body } = task;
        const plan = { conventions: HUMANEVAL_X, suites: [{ form: "code", code: task.test }] };
        for (const reply of [
          `It's this:\n\n${prompt}${body}\n\nThat is all.`,
          `Body:\n\`\`\`\n${body}\n\`\`\``,
        ]) {
          const code = (await codeOf({ language, prompt, code: reply }, plan)).replace(/\s/g, "");
          expect(
            body.split("\n").filter((line) => !code.includes(line.replace(/\s/g, ""))),
            task.task_id,
          ).toEqual([]);
          expect(code, task.task_id).not.toContain("Thatisall");
        }
      }
    },
  );
});
