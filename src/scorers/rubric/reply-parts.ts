/** Splits a judge's reply into its JSON and its own prose, leaving out reasoning and what it merely quotes. */

import { endOfJsonValue } from "../../records/read/text-cursor.js";
import { withPlainAnswerTags } from "../../replies/chat/answer-tags.js";
import { finalAnswer } from "../../replies/chat/final-answer.js";
import { memberOf, parseLoosely } from "../../replies/chat/loose-json.js";
import { splitFences } from "../../replies/markdown.js";

/** Stands in the prose where a JSON value stood. */
export const JSON_MARK = "\ufffc";
/** Each attempt may scan the whole reply. */
const MOST_JSON_ATTEMPTS = 50;
const JSON_START = String.raw`\{\s*["']|\[\s*(?:\{|\])`;

export interface ReplyParts {
  /** The answer as written, for people to read. */
  answer: string;
  prose: string;
  /** In the order of their marks. */
  values: unknown[];
  /** JSON that opens and never closes, as when a reply is cut off. */
  unclosed?: string;
}

export function replyParts(reply: string): ReplyParts {
  const answer = withPlainAnswerTags(finalAnswer(reply).trim()).trim();
  const pieces = splitFences(answer).filter((piece) => typeof piece !== "string" || piece.trim() !== "");
  // A fenced block is the judge's own word if it is JSON, or all that the judge said.
  const own = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    return pieces.length === 1 || (/^(json\w*)?$/.test(piece.tag) && /^\s*[{[]/.test(piece.body))
      ? piece.body
      : "…";
  });
  const { prose, ...json } = extractJson(own.join("\n").replace(/^`([^`]+)`$/, "$1"));
  return {
    answer,
    prose: prose
      .normalize("NFKC")
      .replace(/[\u200b-\u200f\u2060\ufeff]/g, "")
      .replace(/\u2212/g, "-"),
    ...json,
  };
}

function extractJson(text: string): Omit<ReplyParts, "answer"> {
  const next = new RegExp(`\`[^\`\\n]{1,500}\`|${JSON_START}|${JSON_MARK}`, "g");
  const values: unknown[] = [];
  let prose = "";
  let copiedTo = 0;
  let attempts = 0;
  let unclosed: string | undefined;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    // Inline code is quoted from the candidate, unless it is a mere number or word.
    let replacement = /^`[\w./-]{1,12}`$/.test(match[0]) ? match[0].slice(1, -1) : "…";
    if (/^[{[]/.test(match[0])) {
      if (++attempts > MOST_JSON_ATTEMPTS) continue;
      const end = endOfJsonValue()(text, match.index);
      if (end < 0) unclosed ??= text.slice(match.index);
      const value = end < 0 || unclosed ? undefined : parseLoosely(text.slice(match.index, end));
      if (value === undefined) continue;
      values.push(value);
      replacement = JSON_MARK;
      next.lastIndex = end;
    }
    prose += text.slice(copiedTo, match.index) + replacement;
    copiedTo = next.lastIndex;
  }
  return { prose: prose + text.slice(copiedTo), values, unclosed };
}

export function reasonIn(object: Record<string, unknown>): string | undefined {
  const reason = memberOf(object, [
    "reason",
    "reasoning",
    "explanation",
    "rationale",
    "justification",
    "analysis",
  ]);
  const text = Array.isArray(reason) ? reason.join("\n") : reason;
  return typeof text === "string" && text.trim() ? text.trim() : undefined;
}
