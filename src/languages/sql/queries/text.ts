/** SQL text as statements and as words. */
import { type Source, sliceOf, sourceOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";

export interface Word {
  /** A "name" is bare, and may be a keyword. In double quotes, it is a name if there is one, and otherwise a text. */
  kind: "name" | "quoted" | "text" | "number" | "sign";
  /** Without its quotes. */
  text: string;
  lower: string;
}

/** A table's name in a shape or in a text, with any schema before it. */
export const NAME = String.raw`(?:[\p{L}\w$]+|"[^"\n]*"+|\x60[^\x60\n]+\x60|\[[^\]\n]+\])`;
export const TABLE_NAME = String.raw`(?:${NAME}\.)?(?<table>${NAME})`;

const WORD = /(?<quoted>"+)|(?<number>\d+(?:\.\d+)?(?![\p{L}\w]))|(?<name>[\p{L}\w$]+)|[<>=!]+|\S/gu;
const TRIGGER = /^\s*CREATE\s+(?:\w+\s+){0,2}(?:TRIGGER|PROCEDURE|FUNCTION)\b[^;]*\bBEGIN\b/i;

export function readSource(code: string): Source {
  return sourceOf(code, syntax);
}

/** Each has the comments before it, and no semicolon. Those that are only comments are left out. */
export function splitStatements(code: string): Source[] {
  const source = readSource(code);
  const statements: Source[] = [];
  let [start, end, isInBody] = [0, 0, false];
  for (const part of source.shape.split(";")) {
    end += part.length + 1;
    isInBody = isInBody ? !/^\s*END\s*$/i.test(part) : TRIGGER.test(part);
    if (isInBody && end <= code.length) continue;
    statements.push(sliceOf(source, start, end - 1));
    start = end;
  }
  return statements.filter(({ shape }) => shape.trim() !== "");
}

/** Without the comments and the space around it. */
export function trimSource(source: Source): Source {
  return sliceOf(source, Math.max(0, source.shape.search(/\S/)), source.shape.trimEnd().length);
}

export function listWords(code: string): Word[] {
  return Array.from(readSource(code).shape.matchAll(WORD), ({ 0: { length }, index, groups = {} }) => {
    const written = code.slice(index, index + length);
    const text = groups.quoted ? unquote(written) : written;
    const bare = groups.number ? "number" : groups.name ? "name" : "sign";
    const kind = !groups.quoted ? bare : written.startsWith("'") ? "text" : "quoted";
    return { kind, text, lower: text.toLowerCase() };
  });
}

export function unquote(name: string): string {
  const quote = name.charAt(0);
  return /['"`[]/.test(quote) ? name.slice(1, -1).replaceAll(quote + quote, quote) : name;
}

export function normalise(code: string): string {
  return listWords(code)
    .filter(({ text }) => text !== ";")
    .map(({ kind, text, lower }) => (kind === "text" || kind === "quoted" ? JSON.stringify(text) : lower))
    .join(" ");
}
