/** Tells sentences from code where no fence does. */
import type { Dialect } from "../../languages/dialect.js";
import { BAD, bracketChange, indentWidth, type Source, sourceLines } from "../../syntax/shape.js";
import { OPENS_BLOCK } from "./python-lines.js";

const MARKUP =
  /^(?:\*\*|[-*+•>$] |>>>|\d+[.)] |#{1,6} (?!include|define|pragma|if|e)|---|===|\||<\/?[\w|]+>|`{3})/;
const KEYWORDS =
  /\b(?:abstract|and|as|assert|async|auto|await|class|const|constexpr|def|default|del|elif|else|enum|except|export|extends|final|for|from|func|function|global|if|implements|import|in|inline|instanceof|interface|is|lambda|let|long|namespace|new|not|of|or|package|private|protected|public|raise|return|static|struct|throws?|type|typedef|typeof|unsigned|using|var|void|while|with|yield)\b/g;
const THREE_WORDS = /\p{L} \p{L}{1,30} \p{L}/u;
const SENTENCE_START = /^(?:\p{Lu}\p{Ll}*(?:$|[,:!]? [^=]*$)|\p{Lu}\p{L}*\0|\p{Lo}[^=(]*$)/u;
const SENTENCE_END = /(?:[\p{L})"]\.|[\p{L}]\?|!|[。：！？])$/u;

/** `line` is the trimmed shape of a line outside all brackets. */
function isProse(line: string, dialect: Dialect): boolean {
  if (MARKUP.test(line)) return true;
  if (dialect === "python" ? OPENS_BLOCK.test(line) && line.endsWith(":") : /^#|[;{}]$/.test(line))
    return false;
  if (
    /^[\w.[\], ]{1,200}(?::[^=]{1,200})?[-+*/|:]?=/.test(line) &&
    !THREE_WORDS.test(line.split("=")[0] ?? "")
  )
    return false;
  if (SENTENCE_END.test(line) || THREE_WORDS.test(line.replace(KEYWORDS, "#"))) return true;
  if (line.endsWith(":")) return !/^(?:case|default|public|private|protected)\b/.test(line);
  // `String f(int a)` may have its brace on the next line.
  const isSignature = dialect !== "python" && /^\S+ \w+\(/.test(line) && !line.includes(BAD);
  return SENTENCE_START.test(line) && !isSignature && !/^[\w, ]+[[({]$/.test(line);
}

/** The stretches of code between lines of prose. Text without prose comes back whole. */
export function codeRuns(source: Source, dialect: Dialect): string[] {
  const runs: string[] = [];
  let start = 0;
  let margin: number | undefined;
  let depth = 0;
  for (const line of sourceLines(source)) {
    const indent = indentWidth(line.shape);
    if (indent < 0) continue;
    // An indented body's own statements are never prose, however broken they are.
    const isOutside = margin === undefined || (depth === 0 && (indent === 0 || indent < margin));
    if (isOutside && isProse(line.shape.trim(), dialect)) {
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

export function hasProse(source: Source, dialect: Dialect): boolean {
  return source.shape.trim() !== "" && codeRuns(source, dialect)[0]?.length !== source.text.length;
}
