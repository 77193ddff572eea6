// The one suite that every language passes, by the parts that it has and the forms that its runner has.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { openExecutor } from "../../src/execution/executor.js";
import { score } from "../../src/index.js";
import { guessLanguage } from "../../src/languages/guess.js";
import { allLanguages, languageNamed } from "../../src/languages/list.js";
import { plainExecutor } from "../../src/runs/plain-executor.js";
import { shapeOf } from "../../src/syntax/shape.js";
import { openParser } from "../../src/syntax/tree.js";
import { jsonl } from "../support/files.js";
import { outcomes, runTests } from "../support/run-tests.js";
import { lacksToolchain } from "../support/toolchains.js";
import type { Programs } from "./programs.js";

const MODES = [0, 1, 2, 3, 4, 5];
const NEEDED = {
  calls: ["act", "echo", "ratio", "broken"],
  code: ["act", "tests", "broken"],
  stdin: ["script", "twoFiles", "broken"],
};

const cacheDir = mkdtempSync(join(tmpdir(), "assize-contract-"));
const executor = openExecutor(
  { cacheDir },
  { feedback: { warn() {} }, abandoned: new AbortController().signal, inputs: [] },
);
const { runAll } = plainExecutor(executor);
afterAll(() => executor.close().finally(() => rmSync(cacheDir, { recursive: true })));

async function readPrograms(name): Promise<Programs> {
  const path = new URL(`./${name}/programs.ts`, import.meta.url);
  return existsSync(path) ? (await import(path.href)).programs : {};
}

/** Gathers rows while the tests are declared, and scores them all in one run when the first result is asked for. */
function batch() {
  const lines: string[] = [];
  let scores: ReturnType<typeof runTests> | undefined;
  return (rows) => {
    const start = lines.length;
    lines.push(...rows.map((row) => (typeof row === "string" ? row : jsonl([row]))));
    return async () => {
      scores ??= runTests(lines.join(""), { testDetails: true });
      return (await scores).slice(start, start + rows.length);
    };
  };
}

/** Cuts `act` after its signature, and the brace that may stand below it. */
function splitAtSignature(act) {
  const { index, 0: signature } = /^.*\bact\b.*\n(?:\s*\{\n)?/im.exec(act) as RegExpExecArray;
  return { prompt: act.slice(0, index + signature.length), completion: act.slice(index + signature.length) };
}

for (const language of allLanguages()) {
  const { name, syntax } = language;
  const programs = await readPrograms(name);
  // The calls of a query language take a database, so its own tests drive them.
  const forms: string[] = language.queries ? [] : ((await language.runner?.())?.forms ?? []);
  const runs = test.skipIf(lacksToolchain(name));
  const later = batch();

  function describeReading() {
    test("is found by each of its names", () => {
      for (const spelling of [name, language.extension, language.title, ...language.aliases])
        expect(languageNamed(` ${spelling.toUpperCase()} `)?.name, spelling).toBe(name);
    });
    if (!language.runner) return;

    test("has the programs that its parts and forms need", () => {
      const needed = [...forms.flatMap((form) => NEEDED[form] ?? []), ...(syntax ? ["masked"] : [])];
      expect(Object.keys(programs), `test/languages/${name}/programs.ts`).not.toEqual([]);
      expect(needed.filter((key) => !(key in programs))).toEqual([]);
    });

    const whole = [programs.act, programs.script].filter((code) => code !== undefined);
    test("is known by its signs", () => {
      for (const code of whole) expect(guessLanguage(code), code).toBe(name);
    });
    if (!syntax) return;

    test("its comments and strings are masked, and nothing else", () => {
      const text = programs.masked as string;
      const shape = shapeOf(text, syntax);
      const placesOfShown = (within) => Array.from(within.matchAll(/SHOWN/g), ({ index }) => index);
      expect(shape).toHaveLength(text.length);
      expect(shape).not.toMatch(/HIDDEN|\0/);
      expect(placesOfShown(shape)).toEqual(placesOfShown(text));
    });

    if (syntax.parser)
      test("its parser reads its programs", async () => {
        const parse = await openParser(syntax);
        for (const code of whole) expect(parse(code).hasError, code).toBe(false);
      });
  }

  function describeArgumentLists() {
    const row = { language: name, code: programs.act, entry_point: "act" };
    const tests = [...MODES, 0].map((mode) => ({ args: [mode, [1, -2]], expected: [2, -4] }));
    const modes = later([{ ...row, tests }, ...[2, 3].map((mode) => ({ ...row, tests: [tests[mode]] }))]);
    runs(
      "argument lists: only right answers pass, and the tests go on after an exit or a timeout",
      async () => {
        const [all, ...single] = await modes();
        expect(all).toMatchObject({
          value: 0,
          outcome: "fail",
          passed: 3,
          total: 7,
          failed: { tests: [1, 2, 3, 4] },
        });
        expect(all.failures[0]).toMatchObject({
          input: "act(1, [1, -2])",
          expected: "[2, -4]",
          actual: "[1, -2]",
        });
        expect(outcomes(single)).toEqual(["error", "error"]);
        expect(single[0].reason).toContain("boom");
      },
    );

    // As text, since JSON.stringify would spoil these numbers.
    const line = (code, lists) =>
      `{"language": "${name}", "code": ${JSON.stringify(code)}, "tests": ${lists}}\n`;
    const exact = later([
      line(
        programs.echo,
        String.raw`[{"args": ["é🙂\n\"", 1.0, 9007199254740993], "expected": ["é🙂\n\"!", "2.0", "9007199254740994"]}]`,
      ),
      line(
        programs.ratio,
        '[{"args": [0.0, 0.0], "expected": NaN}, {"args": [1.0, 3.0], "expected": 0.33333333}]',
      ),
      line(programs.ratio, '[{"args": [0.0, 0.0], "expected": 0.0}]'),
    ]);
    runs("values arrive and return exactly", async () => {
      expect(outcomes(await exact())).toEqual(["pass", "pass", "fail"]);
    });

    const lacking = later([{ ...row, code: programs.ratio, tests: [tests[0]] }]);
    runs("code that lacks the function is an error", async () => {
      expect(await lacking()).toMatchObject([{ outcome: "error", reason: expect.stringContaining("act") }]);
    });

    const reference = "def act(mode, numbers):\n    return [n + n for n in numbers]\n";
    const referred = later([0, 1].map((mode) => ({ ...row, reference, tests: [[mode, [3, 5]]] })));
    runs("a reference in Python gives the expected values", async () => {
      expect(outcomes(await referred())).toEqual(["pass", "fail"]);
    });

    runs("each call's exception, output and changed arguments are observed", async () => {
      const steps = [5, 2, 0].map((mode) => ({ kind: "call", name: "act", args: [mode, [1, 2]] }));
      const program = { language: name, code: programs.act };
      const [noisy, raising, quiet] = await runAll(program, steps, { observe: ["arguments", "stdout"] });
      expect(noisy).toMatchObject({ returned: [2, 4], argumentsAfter: [5, expect.any(Array)] });
      expect(noisy.argumentsAfter[1]).not.toEqual([1, 2]);
      expect(noisy.stdout.trim()).toHaveLength(250_000);
      expect(raising.raised.message).toContain("boom");
      expect(quiet).toMatchObject({ returned: [2, 4], stdout: "", argumentsAfter: [0, [1, 2]] });
    });
  }

  function describeTestCode() {
    const modes = later(
      MODES.map((mode) => ({ language: name, code: programs.act, tests: programs.tests?.(mode) })),
    );
    runs("test code must run to its end", async () => {
      const scores = await modes();
      expect(outcomes(scores)).toEqual(["pass", "fail", "error", "error", "timeout", "pass"]);
      expect(scores[2].reason).toContain("boom");
    });

    const tests = programs.tests?.(0);
    const code = `Here it is:\n\n\`\`\`${language.extension}\n${programs.act}\`\`\`\n\nIt prints nothing. Run it with:\n\n\`\`\`console\n$ ./run\n\`\`\`\n`;
    const replies = later([
      { code, tests },
      { language: name, ...splitAtSignature(programs.act), tests },
    ]);
    runs("its program is found in a chat reply, and joined from a completion", async () => {
      expect(await replies()).toMatchObject([{ outcome: "pass" }, { outcome: "pass" }]);
    });
  }

  function describeStandardInput() {
    const tests = [0, 1, 2, 3, 4].map((mode) => ({ stdin: `${mode} 21\n`, stdout: "42" }));
    const modes = later([{ language: name, code: programs.script, tests }]);
    runs("standard input: the output must be right, and the exit clean", async () => {
      const [found] = await modes();
      expect(found).toMatchObject({ outcome: "fail", passed: 1, total: 5, failed: { tests: [1, 2, 3, 4] } });
      expect(found.failures[0]).toMatchObject({ input: 'input "1 21\\n"', expected: '"42"' });
    });
  }

  function describeSeveralFiles() {
    runs("a program may have several files", async () => {
      const main = `main.${language.extension}`;
      const files = { [main]: programs.twoFiles?.code, ...programs.twoFiles?.files };
      const [seen] = await runAll({ language: name, files, main }, [{ kind: "stdin", input: "" }]);
      expect(seen).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^42\s*$/) });
    });
  }

  function describeBrokenCode() {
    const tests = {
      calls: [{ args: [0, [1]], expected: [2] }],
      code: programs.tests?.(0),
      stdin: [{ stdin: "", stdout: "42" }],
    };
    const [form] = Object.keys(tests).filter((each) => forms.includes(each));
    if (!form) return;
    const broken = later([{ language: name, code: programs.broken, entry_point: "act", tests: tests[form] }]);
    runs("code that does not compile is an error", async () => {
      expect(outcomes(await broken())).toEqual(["error"]);
    });
  }

  function describeEvidence() {
    const tasks = {
      calls: (mode) => ({
        problem: `Write act(mode, numbers), which doubles each number.\n\nact(${mode}, [1, 3]) returns [2, 6]`,
        code: programs.act,
      }),
      stdin: (mode) => ({
        problem: `Read two integers from standard input, and print twice the second.\n\nSample Input\n${mode} 21\n\nSample Output\n42\n`,
        code: programs.script,
      }),
    };
    const own = Object.keys(tasks).filter((form) => forms.includes(form));
    if (own.length === 0) return;
    runs("evidence holds code to the statement's example", async () => {
      const rows = own.flatMap((form) =>
        [0, 1].map((mode) => ({ task_id: `${form} ${mode}`, language: name, ...tasks[form](mode) })),
      );
      const { results } = await score(rows, { metrics: "evidence", judge: "none" });
      const standing = ({ value, reason }) => (value === null ? reason : value < 0.1 ? "wrong" : "open");
      expect(results.map(({ scores }) => standing(scores.evidence))).toEqual(
        own.flatMap(() => ["open", "wrong"]),
      );
    });
  }

  describe(name, () => {
    describeReading();
    if (Object.keys(programs).length === 0) return;
    if (forms.includes("calls")) describeArgumentLists();
    if (forms.includes("code")) describeTestCode();
    if (forms.includes("stdin")) describeStandardInput();
    if (programs.twoFiles) describeSeveralFiles();
    describeBrokenCode();
    describeEvidence();
  });
}
