/** Splits Java into its outermost declarations and statements, without needing it to be valid. */
import { countLineBreaks } from "../../../base/text.js";
import { replaceWhere } from "../../shared/outline.js";

export interface Segment {
  kind: "package" | "import" | "type" | "method" | "field" | "statement" | "closer";
  /** The name of a type, or of a package. */
  name?: string;
  /** With the blanks and comments before it, so that the segments together are the whole text. */
  text: string;
  /** `text` with its comments and literals blanked. */
  bare: string;
  /** Where `text` starts, from 1. */
  line: number;
}

/** The same length and lines, with blanks for the comments and the literals. */
export function bareOf(code: string): string {
  const opener = /\/\/|\/\*|"""|["']/g;
  let bare = "";
  for (let found = opener.exec(code); found; found = opener.exec(code)) {
    opener.lastIndex = endOf(found[0], code, opener.lastIndex);
    bare += code.slice(bare.length, found.index);
    bare += code.slice(found.index, opener.lastIndex).replace(/[^\n]/g, " ");
  }
  return bare + code.slice(bare.length);
}

function endOf(opener: string, code: string, from: number): number {
  const closer = { "//": "\n", "/*": "*/" }[opener] ?? opener;
  for (let at = from; at < code.length; at++) {
    if (code.startsWith(closer, at)) return at + closer.length;
    if (opener.length === 1 && code[at] === "\n") return at;
    if (closer === opener && code[at] === "\\") at++;
  }
  return code.length;
}

const NAME = "[\\p{L}\\p{N}_$]+";
const TYPE = new RegExp(
  `(?:^|[\\s@])(?:class|interface|enum|record)\\s+(${NAME})(?![\\p{L}\\p{N}_$]|\\s*[=;:,])`,
  "u",
);
const STATEMENT =
  /^(?:if|else|for|while|do|switch|try|catch|finally|return|throw|assert|synchronized\s*\()(?![\w$])/;
const EXPRESSION = /=|\bnew\b|^\s*(?:assert|return|throw)\b/;

/** `head` is a segment's bare text without what its brackets hold. */
function classify(head: string): Pick<Segment, "kind" | "name"> {
  if (head === "}") return { kind: "closer" };
  if (/^package\s/.test(head)) return { kind: "package", name: head.slice(7).replace(/[\s;]/g, "") };
  if (/^import\s/.test(head)) return { kind: "import" };
  if (STATEMENT.test(head)) return { kind: "statement" };
  if (!EXPRESSION.test(head)) {
    const name = TYPE.exec(head)?.[1];
    if (name) return { kind: "type", name };
    if (head.endsWith("{}") && head.includes("()")) return { kind: "method" };
  }
  return { kind: /^(?:static|private|public|protected)\b/.test(head) ? "field" : "statement" };
}

/** A "closer" is a brace that closes nothing. What is left unfinished comes last. */
export function segmentsOf(code: string): Segment[] {
  const bare = bareOf(code);
  const segments: Segment[] = [];
  let [start, line, depth, head, isExpression] = [0, 1, 0, "", false];
  const finish = (end: number): void => {
    const text = code.slice(start, end);
    segments.push({ ...classify(head.trim()), text, bare: bare.slice(start, end), line });
    line += countLineBreaks(text);
    [start, head, isExpression] = [end, "", false];
  };
  for (let at = 0; at < bare.length; at++) {
    const character = bare[at] as string;
    if (depth > 0 && ")]}".includes(character)) depth--;
    if (depth === 0) head += character;
    if ("([{".includes(character)) depth++;
    if (depth > 0) continue;
    // In `int[] a = {1};` the brace is not the end.
    if (character === "}") isExpression ||= EXPRESSION.test(head);
    if (character === ";" || (character === "}" && !isExpression)) finish(at + 1);
  }
  if (code.slice(start).trim()) finish(code.length);
  return segments;
}

/** How many braces the code leaves open. */
export function openBraces(code: string): number {
  let depth = 0;
  for (const [brace] of bareOf(code).matchAll(/[{}]/g)) depth += brace === "{" ? 1 : -1;
  return Math.max(depth, 0);
}

/** Replaces a global pattern's matches outside comments and literals. Line breaks in a match are kept. */
export function replaceInCode(code: string, pattern: RegExp, replacement: string): string {
  return replaceWhere(
    code,
    bareOf(code),
    pattern,
    (_text, [bare]) => replacement + "\n".repeat(countLineBreaks(bare)),
  );
}
