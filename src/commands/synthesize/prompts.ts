/** What the model that applies rules, and the critic, are asked. */

import { shorten, withUnixLineEnds } from "../../base/text.js";
import type { ModelRequest, Reply } from "../../models/model.js";
import { finalAnswer } from "../../replies/chat/final-answer.js";
import { fence, splitFences } from "../../replies/markdown.js";
import { GUARD } from "../../scorers/rubric/prompt.js";
import { patternOfName } from "../../syntax/names.js";
import { type Discard, type GradedProgram, LOWEST_WORKING } from "./item.js";
import type { EffortRule } from "./rules.js";
import type { Seed } from "./seeds.js";

export interface Proposal {
  source: string;
  change: string;
}

const EDITOR = `You edit programs to build test material for judges of code. You get a task, a working program and one rule. Apply that rule and make no other change.

Keep the names and parameters of the functions that the task asks for. Keep the comments and the documentation, unless the rule is about them. Write as the program's author would: no comment and no name may hint at the edit.

${GUARD}

Reply with one sentence that says what you changed, and then the whole program in one fenced block. If the rule does not suit this program, reply with the word DECLINE alone.`;

const CRITIC = `You review a program for a person who will decide how much work it needs. Say whether it meets its task, and name an input on which it fails if there is one. Then name its faults of quality, each with its place, and say whether a small local edit or a restructuring would mend it. Report only what you can point to. Give no score, and write at most 150 words.

${GUARD}`;

const LONGEST_CHANGE = 300;
const LONGEST_CRITIQUE = 4000;

function material(problem: string | undefined, code: string, language: string): string {
  return `${problem ? `Task:\n${fence(problem)}\n\n` : ""}Program:\n${fence(code, language)}`;
}

export function editRequest({ sample, language }: Seed, code: string, rule: EffortRule): ModelRequest {
  const outcome =
    rule.ceiling >= LOWEST_WORKING
      ? "The program must still give the same results for every input."
      : "The program must then fail on some ordinary input, and still come to an end.";
  return {
    system: EDITOR,
    user: `${material(sample.problem, code, language.name)}\n\nRule: ${rule.description}\n${outcome}`,
  };
}

export function readEdit(
  { text, finish }: Reply,
  { entryPoint }: Seed,
  rule: EffortRule,
): Proposal | Discard {
  if (finish === "refused") return "declined";
  if (finish !== "stop") return "no_program";
  const parts = splitFences(withUnixLineEnds(finalAnswer(text)));
  const [opening = ""] = parts.filter((part) => typeof part === "string");
  const blocks = parts.flatMap((part) => (typeof part === "string" ? [] : [part.body]));
  if (/^\W{0,10}decline/i.test(opening.trim() || (blocks[0] ?? ""))) return "declined";
  if (blocks.length === 0) {
    if (/\bDECLINE\b/.test(opening)) return "declined";
    // Several lines with no fence may be the bare program, which the parser will tell.
    const source = `${opening.trim()}\n`;
    return opening.trim().includes("\n") ? { source, change: rule.description } : "no_program";
  }
  // A reply may quote the old lines before the program, and show how to call it afterwards.
  const longest = Math.max(...blocks.map(({ length }) => length));
  const whole = blocks.filter(({ length }) => length > longest / 2);
  const program = whole.findLast((block) => !entryPoint || patternOfName(entryPoint).test(block)) ?? whole[0];
  if (!program?.trim()) return "no_program";
  return {
    source: `${program.trimEnd()}\n`,
    change: shorten(opening.trim().replace(/\s+/g, " "), LONGEST_CHANGE) || rule.description,
  };
}

/** The critic sees what a judge would see, so that its view does not rest on the rules. */
export function critiqueRequest({
  problem,
  code,
  language,
}: Pick<GradedProgram, "problem" | "code" | "language">): ModelRequest {
  return { system: CRITIC, user: `${material(problem, code, language)}\n\nWrite your review.` };
}

export function readCritique({ text, finish }: Reply): string {
  const isReview = finish === "stop" || finish === "length";
  return isReview ? shorten(finalAnswer(text).trim(), LONGEST_CRITIQUE) : "";
}
