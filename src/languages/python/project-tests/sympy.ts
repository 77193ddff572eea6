/** SymPy's own runner. */
import { quotePaths, quoteWord } from "../../../base/shell.js";
import type { TestOutcome, TestReport, TestRunner } from "../../parts/projects.js";
import { asPrinted, linesOf } from "../../shared/projects/reports.js";
import { withFlagsFor } from "../../shared/projects/shell.js";
import { lastException } from "./exceptions.js";
import { settings } from "./settings.js";

/** A release has no bin/test. */
const SCRIPT =
  "import sys, sympy; sys.exit(not sympy.test(*sys.argv[1:], verbose=True, colors=False, subprocess=False, seed=0))";
const QUIET = "PYTHONWARNINGS=ignore::UserWarning,ignore::SyntaxWarning";
const START = /^=+ test process starts =+$/m;
const CLOSING = /^[= ]*tests finished: \d+ passed/m;
const FILE = /^(\S+\.py) ?\[(?:\d+|\?)\]/;
const RESULT = /(?:^| )(ok|[FEfXswTK])(?: +\[(?:OK|FAIL)\])?$/;
const FAILURE = /^_* ?(\S+\.py)(?::(\w+))? ?_*$/;
const OUTCOMES: Record<string, TestOutcome> = { ok: "pass", X: "pass", F: "fail", E: "fail" };

export const sympy: TestRunner = {
  name: "SymPy's runner",
  isUsedBy: (tree) => ["testing", "utilities"].some((folder) => tree.entry(`sympy/${folder}/runtests.py`)),
  command: (_, files) => ({
    line: `${settings()}${QUIET} python3 -c ${quoteWord(SCRIPT)} ${quotePaths(files)}`,
  }),
  adapt(tree, own) {
    if (!sympy.isUsedBy(tree)) return undefined;
    const line = own.includes("sympy.test(")
      ? own
      : withFlagsFor(own, /(?:^|[ /])bin\/test(?: |$)/, "--verbose");
    return line === undefined ? undefined : { line };
  },
  read: ({ text }) => asPrinted(linesOf(text).join("\n").split(START).slice(1).flatMap(readRun)),
};

function readRun(text: string): TestReport[] {
  const closing = text.search(CLOSING);
  const lines = text.slice(0, closing < 0 ? undefined : closing).split("\n");
  const tests = readProgress(lines);
  if (closing >= 0) return [...tests, ...readFailures(lines)];
  return tests.slice(-1).map((last) => ({ ...last, outcome: "fail", reason: "the run broke off here" }));
}

function named(file: string, test: string): Pick<TestReport, "name" | "aliases" | "file"> {
  return { name: `${file}:${test}`, aliases: [test], file };
}

function readProgress(lines: string[]): TestReport[] {
  const tests: TestReport[] = [];
  let file: string | undefined;
  for (const line of lines) {
    if (/^_{10,}/.test(line)) break;
    file = FILE.exec(line)?.[1] ?? file;
    const [, name] = /^(test_\w*)(?: |$)/.exec(line) ?? [];
    if (file && name) tests.push({ ...named(file, name), outcome: "skipped" });
    // The result is on a later line if the test has printed something.
    const [, mark] = RESULT.exec(line) ?? [];
    const current = tests.at(-1);
    if (current && mark && current.outcome !== "fail") current.outcome = OUTCOMES[mark] ?? "skipped";
  }
  return tests;
}

function readFailures(lines: string[]): TestReport[] {
  const starts = [...lines.keys()].filter(
    (at) => /^_{10,}$/.test(lines[at - 1] ?? "") && FAILURE.test(lines[at] ?? ""),
  );
  return starts.map((at, nth) => {
    const [, file = "", test] = FAILURE.exec(lines[at] as string) ?? [];
    const reason = lastException(lines.slice(at + 1, starts[nth + 1]));
    return { ...(test ? named(file, test) : { name: file, file, isWhole: true }), outcome: "fail", reason };
  });
}
