/** Splits a reply at its fences. Unlike a Markdown reader, it knows a fence in a string, and forgives misplaced ones. */

import type { Language } from "../../languages/language.js";
import { languageNamed } from "../../languages/list.js";
import { awaitedCloser, BAD, endsInComment, shapeOf } from "../../syntax/shape.js";
import type { Syntax } from "../../syntax/syntax.js";
import { isTagFor } from "../readable.js";

export interface Passage {
  text: string;
  /** "code" is a fence of the wanted language or of none. "other" is any other fence. */
  kind: "code" | "other" | "unfenced";
  /** It runs to the end of the reply, so it may have been cut off. */
  isOpen: boolean;
  /** Where its text starts in the reply. */
  start: number;
  /** The fence's tag, in lower case. */
  tag?: string;
}

interface Mark {
  start: number;
  end: number;
  /** Set if nothing but a list's bullet stands before it on its line. */
  indent: number | undefined;
  /** The rest of its line. */
  rest: string;
  /** Its block ends on the same line. */
  isInline: boolean;
}

const MOST_MARKS = 2000;
const MARK = /`{3,}|~(?<=^[ \t]{0,20}~)~{2,}/gm;
const FENCE = /```|^~~~/m;
const CONTRACTION = /'(?<=\p{L}')(?=(?:[stdm]|re|ve|ll) )/gu;
const STARTS_CODE =
  /^ *(?:def|class|import|from|function|const|#include|public|package|func|fn|using|return)\b/;
const ONLY_TAG = /^ ?[\w+#]*\s*$/;

/** Whether the text has a fence outside its strings and comments. */
export function showsFence(text: string, syntax: Syntax | undefined): boolean {
  if (!FENCE.test(text)) return false;
  if (!syntax) return true;
  // Where strings span lines, one would otherwise run from "Here's" to "It's".
  const shape = shapeOf(text.replace(CONTRACTION, "_"), syntax);
  return FENCE.test(shape) || shape.includes(BAD);
}

export function passagesOf(reply: string, language: Language): Passage[] {
  const marks = findMarks(reply);
  const passages: Passage[] = [];
  let from = 0;
  for (let at = 0; at < marks.length; at++) {
    const mark = marks[at] as Mark;
    const { isInline } = mark;
    if (mark.indent === undefined && !ONLY_TAG.test(mark.rest) && !isInline) continue;
    const { tag, start } = readOpening(mark);
    if (tag === "markdown" || tag === "md") continue;
    passages.push({ text: reply.slice(from, mark.start), kind: "unfenced", isOpen: false, start: from });

    const kind = isTagFor(tag, language) ? "code" : "other";
    at = isInline
      ? at + 1
      : closingMark(reply, marks, at + 1, start, kind === "code" ? language.syntax : undefined);
    const closing = marks[at];
    const margin = new RegExp(`^[ \\t]{0,${mark.indent ?? 0}}`, "gm");
    const body = reply.slice(start, closing?.start);
    const isIndented = /^\n*([ \t]*)/.exec(body)?.[1]?.length ?? 0;
    const text = isIndented >= (mark.indent ?? 0) ? body.replace(margin, "") : body;
    passages.push({ text, kind, isOpen: !closing, start, tag });
    from = closing?.end ?? reply.length;
    // A tagged fence opens a block, even if the last one was never closed.
    if (closing && languageNamed(closing.rest)) [at, from] = [at - 1, closing.start];
  }
  passages.push({ text: reply.slice(from), kind: "unfenced", isOpen: true, start: from });
  return passages.filter(({ text }) => text.trim() !== "");
}

function findMarks(reply: string): Mark[] {
  const marks: Mark[] = [];
  for (const { 0: mark, index: start } of reply.matchAll(MARK)) {
    const end = start + mark.length;
    const before =
      reply
        .slice(Math.max(0, start - 40), start)
        .split("\n")
        .at(-1) ?? "";
    const lineEnd = reply.indexOf("\n", end);
    const rest = reply.slice(end, lineEnd < 0 ? undefined : lineEnd);
    marks.push({
      start,
      end,
      indent: /^[ \t]*(?:(?:[-*]|\d+\.) +)?$/.test(before) ? before.length : undefined,
      rest,
      isInline: rest.includes("```"),
    });
    if (marks.length === MOST_MARKS) break;
  }
  return marks;
}

/** Some models start the code on the fence's own line. */
function readOpening({ end, rest, isInline }: Mark): { tag: string; start: number } {
  const [head = "", word = ""] = /^[ {.]*([\w+#-]*) */.exec(rest) ?? [];
  const tag = word.toLowerCase();
  if (languageNamed(tag) && (isInline || STARTS_CODE.test(rest.slice(head.length))))
    return { tag, start: end + head.length };
  return isInline || STARTS_CODE.test(rest) ? { tag: "", start: end } : { tag, start: end + rest.length + 1 };
}

/** The index of the mark that closes the block whose text begins at `start`. */
function closingMark(reply: string, marks: Mark[], first: number, start: number, syntax?: Syntax): number {
  let from = start;
  for (let at = first; at < marks.length; at++) {
    const mark = marks[at] as Mark;
    if (mark.start < from || (mark.indent === undefined && mark.rest.trim() !== "")) continue;
    if (!syntax) return at;
    const code = reply.slice(from, mark.start);
    const closer = awaitedCloser(code, syntax);
    const end = closer === undefined ? -1 : reply.indexOf(closer, mark.end);
    if (closer !== undefined && end >= 0 && !reachesNextBlock(reply.slice(mark.end, end))) {
      from = end + closer.length;
    } else if (mark.indent === undefined && endsInComment(code, syntax)) {
      from = mark.end; // It is in a comment.
    } else return at;
  }
  return marks.length;
}

/** A string that was left open by mistake seems to end inside a later block. */
function reachesNextBlock(text: string): boolean {
  return /^```\w/.test(text.slice(Math.max(0, text.lastIndexOf("\n```"))).trimStart());
}
