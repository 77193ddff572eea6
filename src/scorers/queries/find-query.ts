import { withUnixLineEnds } from "../../base/text.js";
import type { Language } from "../../languages/language.js";
import type { ReplyBlock } from "../../languages/parts/queries.js";
import { type Sample, statementOf } from "../../records/sample.js";
import { readReply } from "../../replies/chat/read-reply.js";
import { holdsNoCode } from "../../replies/guessed-language.js";
import { withoutCounterExamples } from "../../replies/program/blocks.js";
import { passagesOf } from "../../replies/program/fences.js";
import type { TaskDatabase } from "./task-databases.js";

const LONGEST_INTRODUCTION = 200;

/** What is run of an answer to this sample's task. It is empty if the answer holds no statement. */
export function findQuery(answer: string, sample: Sample, language: Language, task: TaskDatabase): string {
  const { text } = readReply(withUnixLineEnds(answer).replace(/^\ufeff/, ""), sample);
  const passages = withoutCounterExamples(passagesOf(text, language));
  const fenced = passages.flatMap(({ kind, text: code, tag }, at): ReplyBlock[] => {
    const before = passages[at - 1];
    const prose = before?.kind === "unfenced" ? before.text.trimEnd().split("\n\n").slice(-2).join("\n") : "";
    return kind === "code" ? [{ code, introduction: `${prose.slice(-LONGEST_INTRODUCTION)}\n${tag}` }] : [];
  });
  const blocks = fenced.length > 0 ? fenced : passages.map(({ text: code }) => ({ code, introduction: "" }));
  const code = task.runner.queries.chooseQuery(blocks, {
    statement: statementOf(sample),
    schema: task.schema,
  });
  return holdsNoCode(code, language) ? "" : code;
}

/** A prompt for a completion may end with the query's first word. */
export function findOwnQuery(sample: Sample, language: Language, task: TaskDatabase): string {
  const { raw, completion, prompt = "" } = sample;
  const opening = completion === undefined ? "" : prompt.slice(prompt.trimEnd().lastIndexOf("\n") + 1).trim();
  const continues =
    language.syntax?.keywords.has(opening.toLowerCase()) &&
    !raw.includes("```") &&
    !raw.trimStart().toLowerCase().startsWith(opening.toLowerCase());
  return findQuery(continues ? `${opening} ${raw}` : raw, sample, language, task);
}
