/** The one question that a judge gets about a sample. The answer comes last, so that a task's prompts share their start. */
import { withUnixLineEnds } from "../../base/text.js";
import type { JsonSchema, ModelRequest } from "../../models/model.js";
import { fence } from "../../replies/markdown.js";
import { GUARD, objectOf } from "../rubric/prompt.js";

export interface Question {
  problem?: string;
  instructions: string[];
  answer: string;
  /** If the judge is to name lines: the number of the answer's first. CodeIF's prompt has none. */
  firstLine?: number;
}

/** "bare" is CodeIF's manner: one message, and a Yes or a No with no reason. */
export type Manner = "bare" | "reasons" | "steps";

const BRIEF = [
  "A language model was given a task and numbered instructions. Decide, for each instruction, whether its answer follows it.",
  "Judge each instruction by itself, even where two contradict each other or one is unwise. Yes means followed in full; followed in part, or only claimed, is No.",
  "The answer may hold several blocks of code, or only prose. Whether its code works matters only to an instruction that says so.",
  GUARD,
].join("\n");

const VERDICT: JsonSchema = { type: "string", enum: ["Yes", "No"] };
const TEXT: JsonSchema = { type: "string" };
const ENTRIES: Record<Manner, { shown: string; schema: JsonSchema }> = {
  bare: { shown: '"<Yes or No>"', schema: VERDICT },
  reasons: {
    shown: '{"followed": "<Yes or No>", "reason": "<one sentence>"}',
    schema: objectOf({ followed: VERDICT, reason: TEXT }),
  },
  steps: {
    shown: '{"reasoning": "<your working, step by step>", "followed": "<Yes or No>"}',
    schema: objectOf({ reasoning: TEXT, followed: VERDICT }),
  },
};

const LINES =
  '"lines": [<the number of every line that breaks it; none for Yes, or if something is missing>]';

export function requestFor(
  { problem, instructions, answer, firstLine }: Question,
  manner: Manner,
): ModelRequest {
  let { shown, schema } = ENTRIES[manner];
  let shownAnswer = `Answer:\n${fence(withUnixLineEnds(answer))}`;
  if (firstLine !== undefined && manner !== "bare") {
    shown = shown.replace(/}$/, `, ${LINES}}`);
    schema = objectOf({ ...schema.properties, lines: { type: "array", items: { type: "integer" } } });
    const lines = withUnixLineEnds(answer)
      .split("\n")
      .map((line, at) => `${firstLine + at}| ${line}`);
    shownAnswer = `Answer, with a number and "| " put before each line:\n${fence(lines.join("\n"))}`;
  }
  const numbered = instructions.map((text, at) => `${at + 1}. ${text.trim().replace(/\s*\n/g, "\n   ")}`);
  const keys = instructions.length === 1 ? 'the key "1"' : `the keys "1" to "${instructions.length}"`;
  const material = [
    problem && `Task:\n${fence(withUnixLineEnds(problem))}`,
    `Instructions:\n${fence(numbered.join("\n"))}`,
    shownAnswer,
    `Reply with one JSON object and nothing else. It has ${keys}, for the instructions' numbers:\n{"1": ${shown}${instructions.length > 1 ? ", …" : ""}}`,
  ]
    .filter(Boolean)
    .join("\n\n");
  return {
    ...(manner === "bare" ? { user: `${BRIEF}\n\n${material}` } : { system: BRIEF, user: material }),
    schema: objectOf(Object.fromEntries(instructions.map((_, at) => [at + 1, schema]))),
  };
}
