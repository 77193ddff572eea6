/** A user's own prompt. A task enters it as values, so nothing in a task is ever run as Liquid. */

import { AssizeError, messageOf, RowProblem } from "../../base/errors.js";
import { strictLiquid } from "../../base/liquid.js";
import { withUnixLineEnds } from "../../base/text.js";
import { nameInPrompts } from "../../languages/guess.js";
import { fieldOfName, normaliseName } from "../../records/field-names.js";
import type { Fields } from "../../records/sample.js";
import { fence } from "../../replies/markdown.js";
import { findTaskLanguage } from "./prompts.js";

/** Throws a `RowProblem` for a task that lacks what the template shows. */
export type Template = (task: Fields) => string;

const FIELDS = ["task_id", "problem", "prompt", "language", "instructions"];
const ANSWER_KEYS = ["tests", "reference", "label"];

export async function compileTemplate(source: string): Promise<Template> {
  const liquid = await strictLiquid();
  liquid.registerFilter("fence", (text, tag) => fence(String(text ?? ""), String(tag ?? "")));
  let template: ReturnType<typeof liquid.parse>;
  let used: string[];
  try {
    template = liquid.parse(withUnixLineEnds(source));
    used = liquid.globalVariablesSync(template);
  } catch (error) {
    throw new AssizeError(`--template: ${messageOf(error)}.`);
  }
  checkVariables(used);
  return (task) => {
    try {
      return liquid.renderSync(template, templateValues(task));
    } catch (error) {
      const columns = Object.keys(task.columns).map(normaliseName).join(", ") || "none";
      throw new RowProblem(
        `--template: ${messageOf(error)}. It can show ${FIELDS.join(", ")} and the task's other columns (here: ${columns}). Put what some tasks lack inside {% if NAME %}.`,
      );
    }
  };
}

function checkVariables(used: string[]): void {
  const secret = used.find((name) => ANSWER_KEYS.includes(fieldOfName(name, {}) ?? ""));
  if (secret)
    throw new AssizeError(
      `--template: a model is never shown "${secret}". Put the examples that it may see in a column of their own.`,
    );
}

function templateValues(task: Fields): Record<string, unknown> {
  const text = (value: unknown): unknown => (typeof value === "string" ? withUnixLineEnds(value) : value);
  const columns = Object.entries(task.columns).flatMap(([name, value]) =>
    value === null || value === "" ? [] : [name, normaliseName(name)].map((key) => [key, text(value)]),
  );
  return {
    ...Object.fromEntries(columns),
    task_id: task.task_id,
    problem: text(task.problem),
    prompt: text(task.prompt),
    language: nameInPrompts(findTaskLanguage(task)),
    instructions: task.instructions?.map((instruction) => instruction.text),
  };
}
