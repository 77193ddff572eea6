/** What a model is asked. Nothing here reads a task's tests, reference or label. A change makes users pay again. */

import { withUnixLineEnds } from "../../base/text.js";
import { guessLanguage, knownLanguage, nameInPrompts } from "../../languages/guess.js";
import { USUAL_LANGUAGE } from "../../languages/list.js";
import type { Fields } from "../../records/sample.js";
import { columnOf } from "../../records/tests/test-columns.js";
import { isStarterCode } from "../../replies/completion.js";
import { fence } from "../../replies/markdown.js";
import type { Pipeline } from "./pipelines.js";

/** The language that the task states, or else that of its starter code. */
export function findTaskLanguage({ language, prompt = "" }: Fields): string | undefined {
  if (language) return knownLanguage(language) ?? language;
  // A bare docstring, as MBPP's prompt is, has no code to show its language.
  if (/^\s*"""/.test(prompt)) return USUAL_LANGUAGE.name;
  return isStarterCode(prompt) ? guessLanguage(prompt) : undefined;
}

export function findEntryPoint(task: Fields): string | undefined {
  const name = columnOf(task, ["entry_point", "function_name"]);
  return typeof name === "string" ? name : undefined;
}

export function askForCode(task: Fields, { reasons }: Pick<Pipeline, "reasons">): string {
  const diagram =
    task.images && `The rule that the code must follow is shown in the ${nameImages(task)} above.`;
  const reasoning =
    reasons &&
    "Think in writing first: say what the diagram shows, which rule follows from it, and how to compute that. Give the code last.";
  return joinParts(diagram, ...describeTask(task), reasoning, replyForm(task));
}

export function askForDescription(task: Fields): string {
  return joinParts(
    `A programmer who cannot see the ${nameImages(task)} above has to solve this task.`,
    ...describeTask(task),
    "Write the specification that they need, in Markdown, with no code. Give it these three sections:",
    [
      "# Problem Restatement\nWhat goes in, and what must come out.",
      "# Visual Facts\nWhat can be seen in the diagram.",
      "# Visual Patterns\nThe rules that follow from those facts.",
    ].join("\n"),
  );
}

export function askForCodeFrom(description: string, task: Fields): string {
  return joinParts(
    "This specification was written from a diagram, and stands in for it:",
    fence(withUnixLineEnds(description)),
    ...describeTask(task),
    replyForm(task),
  );
}

/** `first` is the request that gave `answer`. */
export function askForRevision(
  first: string,
  answer: string,
  failure: string,
  kind: "program" | "specification",
): string {
  return joinParts(
    first,
    `Your last answer was:\n${fence(answer)}`,
    `${kind === "program" ? "It" : "Code that was written from it"} did not pass the tests:\n${fence(failure)}`,
    `Find the mistake, and give the whole ${kind} again, corrected.`,
  );
}

function describeTask(task: Fields): (string | undefined)[] {
  const [problem, prompt] = [task.problem, task.prompt].map((text) =>
    withUnixLineEnds(text ?? "").trimEnd(),
  ) as [string, string];
  const isCode = isStarterCode(prompt) || (problem !== "" && problem !== prompt);
  const starter = isCode && prompt !== "" ? prompt : undefined;
  const statement = problem || prompt;
  const entryPoint = findEntryPoint(task);
  const instructions = task.instructions?.map(({ text }, at) => `${at + 1}. ${withUnixLineEnds(text)}`) ?? [];
  return [
    statement === starter ? undefined : statement,
    starter && `Complete this code:\n${fence(starter, nameInPrompts(findTaskLanguage(task)))}`,
    entryPoint && !`${problem} ${prompt}`.includes(entryPoint)
      ? `Call the function ${entryPoint}.`
      : undefined,
    instructions.length > 0 ? ["Follow each of these instructions:", ...instructions].join("\n") : undefined,
  ];
}

/** A task's own instructions may ask for several blocks or for prose, and must not be contradicted. */
function replyForm(task: Fields): string {
  const code = [nameInPrompts(findTaskLanguage(task)), "code"].filter(Boolean).join(" ");
  return task.instructions?.length
    ? `Put any ${code} in fenced blocks.`
    : `Give the complete ${code}, with its imports, in one fenced block.`;
}

function nameImages({ images = [] }: Fields): string {
  return images.length > 1 ? "images" : "image";
}

/** Unlike a judge's prompt, a task keeps the indent of its first line. */
function joinParts(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
