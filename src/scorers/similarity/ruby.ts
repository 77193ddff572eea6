import type { Language } from "../../languages/language.js";
import { openParser, postorder, preorder, type SyntaxNode } from "../../syntax/tree.js";
import { editDistance } from "./alignment.js";
import type { Side } from "./comparison.js";
import type { Measurement } from "./measurement.js";
import { type ParsedSide, parseSide } from "./parsed-side.js";
import { tokensOf } from "./tokens.js";

/** What the tree's shape already says. */
const PUNCTUATION = /^[()[\]{},;:.'"`]$/;

/** RUBY by syntax trees where both sides parse, and else by tokens. */
export async function ruby(
  candidate: Side,
  reference: Side,
  language: Language | undefined,
): Promise<Measurement> {
  const parse = await openParser(language?.syntax);
  if (language && parse) {
    const sides = [parseSide(candidate, language, parse), parseSide(reference, language, parse)] as const;
    const value = sides.some(({ tree }) => tree.hasError) ? undefined : treeSimilarity(...sides);
    if (value !== undefined) return { value, details: { form: "tree" } };
  }
  const [ours, theirs] = [tokensOf(candidate.text), tokensOf(reference.text)];
  return {
    value: 1 - editDistance(ours, theirs) / Math.max(ours.length, theirs.length),
    details: { form: "tokens" },
  };
}

/**
 * The exact distance between trees takes quadratic memory. An edit of a tree is an edit of each of its traversals, so the
 * larger of their distances is a lower bound on it. `undefined` if a side is all comments.
 */
function treeSimilarity(candidate: ParsedSide, reference: ParsedSide): number | undefined {
  const [ours, theirs] = [labelsOf(candidate, preorder), labelsOf(reference, preorder)];
  if (ours.length === 0 || theirs.length === 0) return undefined;
  const distance = Math.max(
    editDistance(ours, theirs),
    editDistance(labelsOf(candidate, postorder), labelsOf(reference, postorder)),
  );
  return 1 - distance / (ours.length + theirs.length);
}

function labelsOf({ tree, subtrees }: ParsedSide, order: (roots: SyntaxNode[]) => SyntaxNode[]): string[] {
  return order(subtrees)
    .filter(({ type }) => !PUNCTUATION.test(type))
    .map(({ type, start, end, children }) =>
      children.length > 0 ? type : `${type} ${tree.source.slice(start, end).replaceAll("'", '"')}`,
    );
}
