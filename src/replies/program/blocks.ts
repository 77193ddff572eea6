/** From a reply to its blocks of statements. */

import { dedented, sourceOf } from "../../syntax/shape.js";
import { findStatements } from "../../syntax/statements/statements.js";
import type { ReadableLanguage } from "../readable.js";
import { type Passage, passagesOf } from "./fences.js";
import type { Block, Target } from "./material.js";
import { withClassApart } from "./members.js";
import { codeRuns } from "./prose.js";

/** Code that a reply holds, not yet taken apart. */
export interface Snippet {
  text: string;
  isFenced: boolean;
  isOpen: boolean;
}

/** A model that is caught in a loop writes the same few blocks again and again. */
const MOST_SNIPPETS = 200;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with one
const COLOURS = /\x1b\[[\d;]*m/g;
const WARNS =
  /\b(common (mistake|pitfall|error)|(do not|don't|never) (do|write)|what not to|(wrong|incorrect|buggy) (way|approach|version|solution))\b/i;
const MENDS = /\b(fix(ed|es|ing)?|correct(ed)?|avoid(s|ing)?|instead|right|without|handl\w+)\b/i;

/** Of a reply that `readReply` has read. */
export function findSnippets(reply: string, language: ReadableLanguage): Snippet[] {
  const answer = reply.replace(COLOURS, "");
  const snippets = withoutCounterExamples(passagesOf(answer, language)).flatMap(({ text, kind, isOpen }) => {
    const runs = codeRuns(sourceOf(text, language.syntax), language);
    const texts = kind === "code" ? [runs.join("")] : runs;
    return texts.map((run) => ({
      text: run,
      isFenced: kind === "code",
      isOpen: isOpen && text.endsWith(run),
    }));
  });
  return snippets
    .filter(({ text }) => text.trim() !== "")
    .slice(-MOST_SNIPPETS)
    .map((snippet) => ({
      ...snippet,
      text: dedented(sourceOf(snippet.text, language.syntax)).replace(/^\n+/, "").trimEnd(),
    }));
}

/** A block that follows the answer, and that the sentence before it offers as a warning. */
export function withoutCounterExamples(passages: Passage[]): Passage[] {
  const first = passages.findIndex(({ kind }) => kind === "code");
  return passages.filter(({ kind }, at) => {
    const before = passages[at - 1];
    if (kind !== "code" || at <= first || before?.kind !== "unfenced") return true;
    const sentence =
      before.text
        .slice(-300)
        .trimEnd()
        .split(/[.!?]\s|\n/)
        .at(-1) ?? "";
    return !WARNS.test(sentence) || MENDS.test(sentence);
  });
}

export function readBlock({ text, isOpen }: Omit<Snippet, "isFenced">, target: Target): Block {
  const { language, entry = "", className = "Solution" } = target;
  if (language.replies.members) return { text, statements: withClassApart(text, target) };
  const read = (code: string): Block => ({
    text: code,
    statements: findStatements(code, language.syntax, { mayBeCut: isOpen }),
  });
  const block = read(text);
  const inClass = language.replies.addClass?.(block.statements, entry, className);
  return inClass ? read(inClass) : block;
}
