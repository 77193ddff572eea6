/** Parses one block of an answer, which may be a fragment or may have been cut off. Every mend keeps the lines in place. */
import { countLineBreaks } from "../../../base/text.js";
import {
  type Dialect,
  dialectOf,
  type ParsedLanguage,
  parserFor,
  shapeOf,
} from "../../../languages/dialect.js";
import { MOST_CHARACTERS_PARSED } from "../../../replies/program/well-formed.js";
import { BAD, openBrackets } from "../../../syntax/shape.js";
import { preorder, type SyntaxTree } from "../../../syntax/tree.js";
import { DEEPEST_TREE } from "../outline/read-outline.js";
import { mends, withoutExportMacros } from "./mends.js";

export interface Parsed {
  /** With a `problem`, this is the part before it, if any. */
  tree?: SyntaxTree;
  /** Its line is counted within the block. */
  problem?: { reason: string; line: number };
}

const LONGEST_BLOCK = 1_000_000;

export async function parseBlock(written: string, language: ParsedLanguage): Promise<Parsed> {
  if (written.length > LONGEST_BLOCK) return { problem: { reason: "is too long to parse", line: 1 } };
  const dialect = dialectOf(language);
  const text = dialect === "cpp" ? withoutExportMacros(written) : written;
  if (text.length > MOST_CHARACTERS_PARSED && dialect !== "javascript" && isPlainlyBroken(text, dialect))
    return { problem: { reason: "has a syntax error", line: 1 } };
  const parse = await parserFor(language);
  const tree = parse(`${text}\n`);
  if (tree.depth > DEEPEST_TREE) return { problem: { reason: "is nested too deeply", line: 1 } };
  if (isSound(tree, dialect)) return { tree };

  const firstSound = (sources: string[]): SyntaxTree | undefined => {
    for (const source of new Set(sources)) {
      const mended = source === text ? undefined : parse(`${source}\n`);
      if (mended && mended.depth <= DEEPEST_TREE && isSound(mended, dialect)) return mended;
    }
    return undefined;
  };
  const whole = firstSound(mends(text, dialect));
  if (whole) return { tree: whole };
  const error = tree.firstError ?? emptyBody(tree)?.start ?? 0;
  const ends = [text.trimEnd().lastIndexOf("\n"), text.lastIndexOf("\n", error)].filter((end) => end > 0);
  return {
    tree: firstSound(ends.map((end) => closed(text.slice(0, end), dialect))),
    problem: { reason: "has a syntax error", line: countLineBreaks(text.trimEnd().slice(0, error)) + 1 },
  };
}

/** Parsers are slow on long text that is full of errors. */
function isPlainlyBroken(text: string, dialect: Dialect): boolean {
  const shape = shapeOf(text, dialect);
  return shape.includes(BAD) || openBrackets(shape) === undefined;
}

function isSound(tree: SyntaxTree, dialect: Dialect): boolean {
  return !tree.hasError && (dialect !== "python" || !emptyBody(tree));
}

/** The grammar lets a Python block be empty, which is how it reads a body that has lost its indent. */
function emptyBody({ root }: SyntaxTree): { start: number } | undefined {
  return preorder([root]).find(({ type, children }) => type === "block" && children.length === 0);
}

/** The complete statements of a text, with the blocks that are still open closed. */
function closed(text: string, dialect: Dialect): string {
  const shape = shapeOf(text, dialect);
  const open = openBrackets(shape) ?? [];
  const unfinished = open.find((at) => dialect === "python" || shape[at] !== "{") ?? shape.indexOf(BAD);
  const end = unfinished < 0 ? text.length : Math.max(0, text.lastIndexOf("\n", unfinished));
  const kept = text.slice(0, end);
  if (dialect === "python")
    return shape.slice(0, end).trimEnd().endsWith(":") ? `${kept.trimEnd()} pass` : kept;
  return kept + (dialect === "cpp" ? "\n};" : "\n}").repeat(open.filter((at) => at < end).length);
}
