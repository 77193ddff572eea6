/** Tells sentences from code where no fence does. */
import { bracketChange } from "../../syntax/brackets.js";
import { indentWidth, type Source, sourceLines } from "../../syntax/shape.js";
import type { ReadableLanguage } from "../readable.js";

const MARKUP =
  /^(?:\*\*|[-*+•>$] |>>>|\d+[.)] |#{1,6} (?!include|define|pragma|if|e)|---|===|\||<\/?[\w|]+>|`{3})/;
const THREE_WORDS = /\p{L} \p{L}{1,30} \p{L}/u;
const SENTENCE_START = /^(?:\p{Lu}\p{Ll}*(?:$|[,:!]? [^=]*$)|\p{Lu}\p{L}*\0|\p{Lo}[^=(]*$)/u;
const SENTENCE_END = /(?:[\p{L})"]\.|[\p{L}]\?|!|[。：！？])$/u;

/** `line` is the trimmed shape of a line outside all brackets. */
function isProse(line: string, { syntax, replies }: ReadableLanguage): boolean {
  if (MARKUP.test(line)) return true;
  if (replies.codeLine.test(line)) return false;
  if (
    /^[\w.[\], ]{1,200}(?::[^=]{1,200})?[-+*/|:]?=/.test(line) &&
    !THREE_WORDS.test(line.split("=")[0] ?? "")
  )
    return false;
  const withoutKeywords = line.replace(/\w+/g, (word) => (syntax.keywords.has(word) ? "#" : word));
  if (SENTENCE_END.test(line) || THREE_WORDS.test(withoutKeywords)) return true;
  if (line.endsWith(":")) return !/^(?:case|default|public|private|protected)\b/.test(line);
  return SENTENCE_START.test(line) && !/^[\w, ]+[[({]$/.test(line);
}

/** The stretches of code between lines of prose. Text without prose comes back whole. */
export function codeRuns(source: Source, language: ReadableLanguage): string[] {
  const runs: string[] = [];
  let start = 0;
  let margin: number | undefined;
  let depth = 0;
  for (const line of sourceLines(source)) {
    const indent = indentWidth(line.shape);
    if (indent < 0) continue;
    // An indented body's own statements are never prose, however broken they are.
    const isOutside = margin === undefined || (depth === 0 && (indent === 0 || indent < margin));
    if (isOutside && isProse(line.shape.trim(), language)) {
      if (margin !== undefined) runs.push(source.text.slice(start, line.start));
      start = line.start + line.text.length + 1;
      margin = undefined;
      continue;
    }
    margin = Math.min(margin ?? indent, indent);
    depth = Math.max(0, depth + bracketChange(line.shape));
  }
  return margin === undefined ? runs : [...runs, source.text.slice(start)];
}

export function hasProse(source: Source, language: ReadableLanguage): boolean {
  return source.shape.trim() !== "" && codeRuns(source, language)[0]?.length !== source.text.length;
}
