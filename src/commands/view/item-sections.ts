/** What a rater is shown of one sample. */
import {
  type Block,
  type Content,
  code,
  heading,
  list,
  note,
  passage,
  section,
  sentence,
  sides,
} from "../../report/blocks.js";
import { chip, soft, strong } from "../../report/text.js";
import { hunks } from "../synthesize/report/programs.js";
import type { Item } from "./label-queue.js";

/** For a rater who is to be blind to its scores. */
export function blindItem(item: Item): Block {
  return sides(task(item), program(item));
}

/** For a rater who is to settle the score that rules gave. */
export function synthesizedItem(item: Item): Block {
  return sides([program(item), task(item)], evidence(item));
}

function task({ problem, instructions = [] }: Item): Block {
  return section("Task", [
    problem ? passage(problem.trim()) : note("The sample has no statement."),
    instructions.map((text, at) => sentence(`${at + 1}. ${text}`)),
  ]);
}

function program({ code: text, language, findings = [] }: Item): Block {
  const marks = new Map(findings.map(({ line = 0 }) => [line, { tone: "warn" as const }]));
  return section(["Program ", language && soft(language)], [code(text.trimEnd(), { language, marks })]);
}

function evidence({ label, steps = [], diff = "", tests_report: tests, findings, critique }: Item): Content {
  return [
    section(`The rules give ${label}`, [
      list(
        steps.map(({ rule, ceiling, by, change }) => [
          strong(rule),
          soft(` (${by} rule, at most ${ceiling}) `),
          change,
        ]),
      ),
      heading("Changes from the seed"),
      hunks(diff),
    ]),
    section(
      ["Tests ", tests && chip(tests.outcome, tests.outcome === "pass" ? "good" : "bad")],
      [sentence(tests?.reason)],
    ),
    section("Static analysis", [
      !findings?.length && note(findings ? "No findings." : "It was run on the calibration subset only."),
      findings?.map(({ line, message }) => sentence(line !== undefined && strong(`Line ${line}: `), message)),
    ]),
    section(
      ["Critique ", critique && soft(`by ${critique.model}`)],
      [critique ? sentence(critique.text) : note("No model was asked for one.")],
    ),
  ];
}
