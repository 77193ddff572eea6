/** Parses one block of an answer, which may be a fragment or may have been cut off. Every mend keeps the lines in place. */
import { countLineBreaks } from "../../../base/text.js";
import { openBrackets } from "../../../syntax/brackets.js";
import { DEEPEST_TREE } from "../../../syntax/outline/read-outline.js";
import { BAD, shapeOf } from "../../../syntax/shape.js";
import { MOST_CHARACTERS_PARSED } from "../../../syntax/syntax.js";
import { parserFor, type SyntaxTree } from "../../../syntax/tree.js";
import { openChecks } from "./open-checks.js";

export interface Parsed {
  /** With a `problem`, this is the part before it, if any. */
  tree?: SyntaxTree;
  /** Its line is counted within the block. */
  problem?: { reason: string; line: number };
}

const LONGEST_BLOCK = 1_000_000;

/** A language without checks gives neither a tree nor a problem. */
export async function parseBlock(written: string, language: string | undefined): Promise<Parsed> {
  const checks = await openChecks(language);
  if (!checks) return {};
  if (written.length > LONGEST_BLOCK) return { problem: { reason: "is too long to parse", line: 1 } };
  const { prepare, mend, close, findError, mayLookBroken } = checks.rules.fragments;
  const text = prepare?.(written) ?? written;
  // Parsers are slow on long text that is full of errors.
  if (text.length > MOST_CHARACTERS_PARSED && !mayLookBroken && isPlainlyBroken(shapeOf(text, checks.syntax)))
    return { problem: { reason: "has a syntax error", line: 1 } };
  const isSound = (tree: SyntaxTree): boolean => !tree.hasError && findError?.(tree) === undefined;
  const { parse } = checks;
  const tree = parse(`${text}\n`);
  if (tree.depth > DEEPEST_TREE) return { problem: { reason: "is nested too deeply", line: 1 } };
  if (isSound(tree)) return { tree };
  for (const dialect of checks.syntax.parserOfExtension?.values() ?? []) {
    const other = (await parserFor(dialect))(`${text}\n`);
    if (other.depth <= DEEPEST_TREE && isSound(other)) return { tree: other };
  }

  const firstSound = (sources: string[]): SyntaxTree | undefined => {
    for (const source of new Set(sources)) {
      const mended = source === text ? undefined : parse(`${source}\n`);
      if (mended && mended.depth <= DEEPEST_TREE && isSound(mended)) return mended;
    }
    return undefined;
  };
  const whole = firstSound(mend(text));
  if (whole) return { tree: whole };
  const error = tree.firstError ?? findError?.(tree) ?? 0;
  const ends = [text.trimEnd().lastIndexOf("\n"), text.lastIndexOf("\n", error)].filter((end) => end > 0);
  return {
    tree: firstSound(ends.map((end) => close(text.slice(0, end)))),
    problem: { reason: "has a syntax error", line: countLineBreaks(text.trimEnd().slice(0, error)) + 1 },
  };
}

function isPlainlyBroken(shape: string): boolean {
  return shape.includes(BAD) || openBrackets(shape) === undefined;
}
