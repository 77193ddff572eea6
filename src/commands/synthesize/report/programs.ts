/** The programs on the page. Each opens the steps that made it. */
import { shorten } from "../../../base/text.js";
import {
  type Block,
  type Content,
  code,
  fold,
  heading,
  list,
  note,
  passages,
  search,
  sentence,
} from "../../../report/blocks.js";
import { chip, soft, strong } from "../../../report/text.js";
import type { GradedProgram, Step } from "../item.js";

const MOST_SHOWN = 120;
const LONGEST_TEXT = 8000;

export function programFolds(programs: GradedProgram[]): Content {
  const picked = programs.filter(({ calibrate }) => calibrate);
  const shown = [...picked, ...programs.filter(({ calibrate }) => !calibrate)].slice(0, MOST_SHOWN);
  return [
    shown.length < programs.length &&
      note(`This page shows ${shown.length} programs, those first; results.jsonl has them all.`),
    search("Filter by task, language, rule or code"),
    shown.map(programFold),
  ];
}

function programFold(program: GradedProgram): Block {
  const { task_id, language, label, steps, problem, findings = [], critique, tests_report } = program;
  return fold(
    [
      strong(task_id),
      soft(`${language} · ${steps.map(({ rule }) => rule).join(", ")}`),
      chip(`score ${label}`, tests_report.outcome === "pass" ? "good" : "bad"),
    ],
    [
      problem && passages({ Task: shorten(problem.trim(), LONGEST_TEXT) }),
      heading("Program"),
      code(shorten(program.code, LONGEST_TEXT), { language }),
      steps.map(describeStep),
      list(
        findings.map(({ line, message }) => `Line ${line}: ${message}`),
        { title: "Static analysis" },
      ),
      critique && [heading(`Critique by ${critique.model}`), sentence(critique.text)],
    ],
  );
}

function describeStep({ rule, ceiling, change, diff, tests }: Step, at: number): Content {
  return [
    heading(`Step ${at + 1}: ${rule}, with a ceiling of ${ceiling}`),
    sentence(change),
    hunks(shorten(diff, LONGEST_TEXT)),
    note(tests.reason),
  ];
}

/** What stands before the first hunk of a unified diff only names files. */
export function hunks(diff: string): Block {
  return code(diff.slice(Math.max(0, diff.search(/^@@/m))).trimEnd(), { language: "diff" });
}
