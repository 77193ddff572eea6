/** The sample as the judge sees it: each part under a heading, in a fence that the part cannot close. */

import { AssizeError, messageOf } from "../../base/errors.js";
import { strictLiquid } from "../../base/liquid.js";
import { count, withUnixLineEnds } from "../../base/text.js";
import { nameInPrompts } from "../../languages/guess.js";
import type { Sample } from "../../records/sample.js";
import { fence } from "../../replies/markdown.js";
import { fieldOf } from "../../runs/scorer.js";
import type { Rubric } from "./rubric.js";

const HEADINGS: Record<string, string> = {
  problem: "Task",
  prompt: "Starter code",
  reference:
    "Reference solution (one right answer, to compare the candidate with; other approaches can be right too)",
  tests: "Tests",
  images: "Images that belong to the task",
  instructions: "Instructions that the candidate was given",
};
/** These are all the candidate, which is always shown, and last. */
const CANDIDATE = ["code", "completion", "patch", "files"];

export async function materialMaker(
  rubric: Rubric,
  { reference: showReference }: { reference: boolean },
): Promise<(sample: Sample) => string> {
  const names = [...new Set([...rubric.uses, ...rubric.needs])].filter((name) => !CANDIDATE.includes(name));
  // The task goes first, whatever the order in the rubric.
  names.sort((a, b) => Number(b === "problem") - Number(a === "problem"));
  const blocksOf = (sample: Sample): [string, string | null][] =>
    names.map((name) => [name, name === "reference" && !showReference ? null : fenced(name, sample)]);
  if (rubric.prompt !== undefined) {
    const render = await compileTemplate(rubric, [...names, "code", "language"]);
    return (sample) =>
      render({
        ...Object.fromEntries(blocksOf(sample)),
        code: candidate(sample),
        language: /^[\w+#-]+$/.exec(nameInPrompts(sample.language) ?? "")?.[0] ?? null,
      });
  }
  return (sample) => {
    const sections = blocksOf(sample).flatMap(([name, block]) =>
      block ? [`${Object.hasOwn(HEADINGS, name) ? HEADINGS[name] : name}:\n${block}`] : [],
    );
    return [
      ...sections,
      `${sample.patch === undefined ? "Candidate" : "Candidate patch"}:\n${candidate(sample)}`,
    ].join("\n\n");
  };
}

function candidate({ code, patch, files, language }: Sample): string {
  return fence(code, patch !== undefined ? "diff" : files ? "" : nameInPrompts(language));
}

function fenced(name: string, sample: Sample): string | null {
  let value = fieldOf(sample, name);
  if (value === undefined) return null;
  if (name === "images") return `${count(sample.images?.length ?? 0, "image")}, attached above.`;
  if (name === "reference") value = sample.reference?.[0];
  if (name === "instructions") value = sample.instructions?.map(({ text }) => `- ${text}`).join("\n");
  return fence(withUnixLineEnds(typeof value === "string" ? value : JSON.stringify(value)));
}

/** Samples enter the template as values, which Liquid never parses. */
async function compileTemplate(
  { prompt = "", path }: Rubric,
  known: string[],
): Promise<(values: object) => string> {
  const liquid = await strictLiquid();
  try {
    const template = liquid.parse(prompt);
    const used = liquid.globalVariablesSync(template);
    const unknown = used.find((name) => !known.includes(name));
    if (unknown)
      throw new Error(
        `"${unknown}" is not one of ${known.join(", ")}; to show a column, list it under "needs" or "uses"`,
      );
    if (!used.includes("code")) throw new Error("it never shows {{ code }}");
    return (values) => liquid.renderSync(template, values);
  } catch (error) {
    throw new AssizeError(`${path}: prompt: ${messageOf(error)}.`);
  }
}
