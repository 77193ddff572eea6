/** Finds the code inside what a model wrote, so that it can be edited where it stands. */

import { countLineBreaks, withUnixLineEnds } from "../../base/text.js";
import type { Language } from "../../languages/language.js";
import type { Sample } from "../../records/sample.js";
import { finalAnswer } from "../../replies/chat/final-answer.js";
import { programInReply } from "../../replies/chat-reply.js";
import { isStarterCode, joinCompletion } from "../../replies/completion.js";
import { splitFences } from "../../replies/markdown.js";
import { listFunctions } from "../../syntax/functions.js";
import { contains, type Span } from "../../syntax/program.js";
import type { Program } from "../program.js";
import { openProgram } from "../variants.js";

const MOST_BLOCKS = 6;

export type Written = Pick<Sample, "raw" | "code" | "prompt" | "completion">;

/** A stretch of the answer, as part of a program that parses. */
export interface Passage {
  program: Program;
  region: Span;
  /** The whole answer, with this text in the stretch's place. */
  putBack(text: string): string;
}

/** The likeliest to be the solution first. There are none if nothing parses. */
export async function passagesOf(written: Written, language: Language): Promise<Passage[]> {
  const raw = withUnixLineEnds(written.raw);
  const prompt = withUnixLineEnds(written.prompt ?? "");
  const hasStarter = isStarterCode(prompt);
  const continues = hasStarter && written.completion !== undefined;
  const passages: Passage[] = [];
  const add = async (text: string, sources: string[], putBack: Passage["putBack"]): Promise<void> => {
    for (const source of new Set(sources)) {
      const start = source.lastIndexOf(text);
      const program = start < 0 ? undefined : await wellFormed(source, language);
      if (program)
        return void passages.push({ program, region: { start, end: start + text.length }, putBack });
    }
  };

  for (const block of listBlocks(raw, written.code, language)) {
    const text = block.trim();
    const putBack = placeOf(text, raw);
    const joined = hasStarter ? [joinCompletion(prompt, block, language)] : [];
    if (putBack) await add(text, [...(continues ? [] : [text]), written.code, ...joined], putBack);
  }
  // A completion that lost its indent or its closing braces, as it is once it has them back.
  if (continues && !raw.includes("```") && written.code.startsWith(prompt)) {
    const mended = written.code.slice(prompt.length);
    const text = mended.trim();
    await add(text, [written.code], placeOf(text, mended) as Passage["putBack"]);
  }
  return passages.toSorted((a, b) => Number(isInFunction(b)) - Number(isInFunction(a)));
}

async function wellFormed(source: string, language: Language): Promise<Program | undefined> {
  const program = await openProgram({ source, language });
  return program?.syntax.checker?.check(source).problem ? undefined : program;
}

/** All of the code if it stands in one piece, and each fenced block of it, the longest first. */
function listBlocks(raw: string, code: string, language: Language): string[] {
  const fenced = splitFences(raw)
    .flatMap((part) => (typeof part === "string" ? [] : [part.body]))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_BLOCKS)
    .filter((body) => code.includes(body.trim()));
  return [...new Set([programInReply(finalAnswer(raw), language.name).code, ...fenced])].filter(
    (text) => text.trim() !== "",
  );
}

/** Its last place, since a reply's reasoning may draft the same code first. */
function placeOf(text: string, raw: string): Passage["putBack"] | undefined {
  const start = raw.lastIndexOf(text);
  if (start >= 0) return (edited) => raw.slice(0, start) + edited + raw.slice(start + text.length);

  // A block in a Markdown list has a margin that is no part of its code.
  const flush = (lines: string): string => `\n${lines.replace(/^[ \t]+/gm, "")}`;
  const at = flush(raw).lastIndexOf(flush(text));
  if (at < 0) return undefined;
  const lines = raw.split("\n");
  const first = countLineBreaks(flush(raw).slice(0, at));
  const margin = /^[ \t]*/.exec(lines[first] as string)?.[0] ?? "";
  return (edited) =>
    lines.toSpliced(first, countLineBreaks(text) + 1, edited.replace(/^(?=.)/gm, margin)).join("\n");
}

/** A block of usage lines is not the solution. */
function isInFunction({ program, region }: Passage): boolean {
  return listFunctions(program).some(({ statements }) => statements.some((each) => contains(region, each)));
}
