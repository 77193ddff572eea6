/** Blocks that end with a brace or a keyword. */
import { openBrackets, outlineOf } from "../brackets.js";
import { isBalanced, type Piece, type Source, sliceOf } from "../shape.js";
import type { Blocks } from "./rules.js";

export interface Delimiters {
  /** What ends a statement. A semicolon always does; with "semicolon", so does the end of a block. */
  endsAt: "semicolon" | "line";
  /** Sticky. A statement that ends where this match does, such as a preprocessor's directive. */
  directive?: RegExp;
  /** The head of a block that a semicolon must follow. */
  awaitsSemicolon?: RegExp;
  /** Sticky. What shows, after a block or at the start of the next line, that the statement goes on. */
  goesOn?: RegExp;
  /** A trimmed line that the next one continues. */
  unfinishedLine?: RegExp;
  keywords?: BlockKeywords;
}

/** Words that work as braces do. */
interface BlockKeywords {
  /** Global. Matches a word where it opens a block, such as an `if` that is no modifier. */
  opens: RegExp;
  /** Global. */
  closes: RegExp;
  closerFor(opener: string): string;
}

const GOES_ON = {
  semicolon: /\s*(?:[;,.{(=]|(?:else|catch|finally)\b)/y,
  line: /\s*(?:[.?:,{=|&*<>]|[-+] |(?:else|catch|finally|extends|implements)\b)/y,
};
const UNFINISHED_LINE =
  /(?:[=,.?:|&*/<]|=>|[^-+][-+]|\belse)$|^(?:(?:\} ?)?else )?(?:if|for|while) ?\(\s*\)$|^@/;
const CONTROL = /\b(?:if|else|for|foreach|while|until|unless|switch|case|do|try)\b|^\s*(?:loop|match)\b/;
const NEAR = 200;

export function delimitedBlocks(delimiters: Delimiters): Blocks {
  const { endsAt, directive, keywords } = delimiters;
  const close = (source: Source): string => withClosers(source, delimiters);
  return {
    split: (source, most) => split(source, most, delimiters),
    findBody: (statement) => findBody(statement, keywords),
    isClosed: (shape) => isBalanced(withBraces(shape, keywords)),
    isFinished(shape) {
      if (directive && matchesAt(directive, shape, 0)) return true;
      return endsAt === "semicolon" ? /[;}]$/.test(shape) : !/[=,.(+]$/.test(shape);
    },
    close,
    join(starter, body, mask) {
      const endsInComment = mask(`${starter}x`).shape.endsWith(" ");
      return [close(mask(starter + (endsInComment ? "\n" : "") + body))];
    },
  };
}

/** The shape with a brace for each keyword that works as one. */
function withBraces(shape: string, keywords: BlockKeywords | undefined): string {
  if (!keywords) return shape;
  return shape
    .replace(keywords.opens, (word) => "{".padEnd(word.length))
    .replace(keywords.closes, (word) => "}".padStart(word.length));
}

function split(source: Source, most: number, delimiters: Delimiters): Piece[] {
  const outline = outlineOf(withBraces(source.shape, delimiters.keywords));
  const pieces: Piece[] = [];
  const nextCode = /\S/g;
  let start = 0;
  for (let code = nextCode.exec(outline); code; code = nextCode.exec(outline)) {
    let end = pieces.length < most ? findEnd(outline, source.shape, code.index, delimiters) : outline.length;
    // A comment at the end of the line belongs to it.
    const restOfLine = / *(?=\n|$)/y;
    restOfLine.lastIndex = end;
    if (restOfLine.test(outline) && !source.text.slice(end, restOfLine.lastIndex).includes("/*"))
      end = restOfLine.lastIndex;
    pieces.push(sliceOf(source, start, end));
    start = nextCode.lastIndex = end;
  }
  return pieces;
}

function matchesAt(sticky: RegExp, text: string, at: number): boolean {
  sticky.lastIndex = at;
  return sticky.test(text);
}

function findEnd(outline: string, shape: string, start: number, delimiters: Delimiters): number {
  const {
    endsAt,
    directive,
    awaitsSemicolon,
    goesOn = GOES_ON[endsAt],
    unfinishedLine = UNFINISHED_LINE,
  } = delimiters;
  if (directive && matchesAt(directive, outline, start)) return directive.lastIndex;
  if (outline[start] === "}") return start + 1;
  const stops = endsAt === "semicolon" ? /[;}]/g : /;|\n\s*/g;
  stops.lastIndex = start;
  let lineStart = start;
  for (let stop = stops.exec(outline); stop; stop = stops.exec(outline)) {
    if (stop[0] === ";") return stop.index + 1;
    // The shape shows a keyword where the outline has put a brace.
    const isLast = !matchesAt(goesOn, shape, stops.lastIndex);
    if (endsAt === "semicolon") {
      const head = outline.slice(start, start + 500).split("{")[0] ?? "";
      const awaitsWhile = /^do\b/.test(head);
      if (isLast && !awaitsWhile && !awaitsSemicolon?.test(head)) return stop.index + 1;
    } else {
      if (isLast && !unfinishedLine.test(outline.slice(lineStart, stop.index).trim())) return stop.index;
      lineStart = stops.lastIndex;
    }
  }
  return outline.length;
}

/** What stands in the last outermost block. A keyword's block starts after the keyword's line. */
function findBody(statement: Source, keywords: BlockKeywords | undefined): Piece | undefined {
  const { shape } = statement;
  const outline = outlineOf(withBraces(shape, keywords));
  const opener = outline.lastIndexOf("{");
  if (opener < 0) return undefined;
  const closer = outline.indexOf("}", opener);
  const end = closer < 0 ? shape.length : closer;
  if (shape[opener] === "{") return sliceOf(statement, opener + 1, end);
  const closerLength =
    closer < 0 ? 0 : (/\w*$/.exec(shape.slice(Math.max(0, end - 20), end))?.[0].length ?? 0);
  const head = outlineOf(shape.slice(opener, end)).search(/[\n;]|$/);
  return sliceOf(statement, opener + head + 1, end - closerLength);
}

function withClosers({ text, shape }: Source, { awaitsSemicolon, keywords }: Delimiters): string {
  const braced = withBraces(shape, keywords);
  const open = openBrackets(braced) ?? [];
  if (open.length === 0 || open.some((at) => braced[at] !== "{")) return text;
  const blocks = open.map((at) => {
    const keyword = /^\w+/.exec(shape.slice(at, at + NEAR))?.[0];
    if (keyword) return { head: keyword, closer: keywords?.closerFor(keyword) };
    const head =
      shape
        .slice(Math.max(0, at - NEAR), at)
        .trimEnd()
        .split("\n")
        .at(-1) ?? "";
    return { head, closer: awaitsSemicolon?.test(head.trim()) ? "};" : "}" };
  });
  // Closing a loop that stops midway could give a function with no `return`, which may pass by luck.
  const isInControl = blocks.some(({ head }) => CONTROL.test(head));
  if (isInControl && !/\breturn [^;{}]+;?[\s}]*$/.test(shape.trimEnd().slice(-500))) return text;
  return `${[text.trimEnd(), ...blocks.map(({ closer }) => closer).reverse()].join("\n")}\n`;
}
