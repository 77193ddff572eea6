/** Java's outermost declarations and statements, in the kinds that laying out a file needs. */
import { countLineBreaks } from "../../../base/text.js";
import { matchBraces } from "../../../syntax/brackets.js";
import { replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { findStatements, type Statement } from "../../../syntax/statements/statements.js";
import { EVERY_STATEMENT } from "../../shared/names.js";
import { syntax } from "../syntax.js";

export interface Segment {
  kind: "package" | "import" | "type" | "method" | "field" | "statement" | "closer";
  /** What it declares first, or the name of a package. */
  name?: string;
  /** For a method: what tells it from its overloads. */
  signature?: string;
  /** With the blanks and comments before it, so that the segments together are the whole text. */
  text: string;
  /** The shape of `text`. */
  bare: string;
  /** Where `text` starts, from 1. */
  line: number;
}

export function bareOf(code: string): string {
  return shapeOf(code, syntax);
}

/** A "closer" is a brace that closes nothing. What is left unfinished comes last. */
export function segmentsOf(code: string): Segment[] {
  const bare = bareOf(code);
  const segments: Segment[] = [];
  let [start, line] = [0, 1];
  const add = (end: number, found: Pick<Segment, "kind" | "name" | "signature">): void => {
    const text = code.slice(start, end);
    if (text.trim() === "") return;
    segments.push({ ...found, text, bare: bare.slice(start, end), line });
    line += countLineBreaks(text);
    start = end;
  };
  for (const statement of findStatements(code, syntax, EVERY_STATEMENT)) {
    const shape = statement.shape.trimEnd();
    // A type ends with its brace, and a semicolon after it stands alone.
    const own =
      statement.kind === "type" && !statement.isBroken && shape.endsWith(";")
        ? shape.slice(0, -1).trimEnd()
        : shape;
    add(statement.start + own.length, classify(statement));
    add(statement.start + shape.length, { kind: "statement" });
  }
  add(code.length, { kind: "statement" });
  return segments;
}

function classify({
  kind,
  names: [name],
  signature,
  mustLead,
  shape,
}: Statement): Pick<Segment, "kind" | "name" | "signature"> {
  const code = shape.trim();
  if (code === "}") return { kind: "closer" };
  if (mustLead) return { kind: "package", name: code.slice("package".length).replace(/[\s;]/g, "") };
  if (kind === "import") return { kind };
  if (kind === "type") return { kind, name };
  if (kind === "function") return { kind: "method", name, signature };
  return { kind: /^(?:static|private|public|protected)\b/.test(code) ? "field" : "statement", name };
}

/** How many braces the code leaves open. */
export function openBraces(code: string): number {
  return matchBraces(bareOf(code)).open.length;
}

/** Replaces a global pattern's matches outside comments and literals. Line breaks in a match are kept. */
export function replaceInCode(code: string, pattern: RegExp, replacement: string): string {
  return replaceWhere(
    code,
    bareOf(code),
    pattern,
    (text) => replacement + "\n".repeat(countLineBreaks(text)),
  );
}
