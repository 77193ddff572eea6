import { numbering } from "../../base/lists.js";
import { sha256 } from "../../base/text.js";
import type { Language } from "../../languages/language.js";
import { sum } from "../../stats/describe.js";
import { dataFlow } from "../../syntax/data-flow.js";
import type { ParsedProgram } from "../../syntax/grammar.js";
import type { ReadProgram } from "../../syntax/program.js";
import { postorder, type SyntaxNode } from "../../syntax/tree.js";
import { bleu, brevityPenalty } from "./bleu.js";
import type { Side } from "./comparison.js";
import { clippedMatches } from "./counts.js";
import type { Measurement } from "./measurement.js";
import { type ParsedSide, parseSide } from "./parsed-side.js";
import { tokensOf } from "./tokens.js";

const WEIGHTS = { ngrams: 0.1, keywords: 0.1, syntax: 0.4, data_flow: 0.4 };
const KEYWORD_WEIGHT = 5;

type Part = keyof typeof WEIGHTS;

/** A part that the reference has nothing of is `null`, and the other parts share its weight. */
export function codeBleu(
  candidate: Side,
  reference: Side,
  language: Language,
  read: ReadProgram,
): Measurement {
  const [ours, theirs] = [parseSide(candidate, language, read), parseSide(reference, language, read)];
  const [ourTokens, theirTokens] = [tokensOf(candidate.text), tokensOf(reference.text)];
  const numberOfShape = numbering<string>();
  const parts: Record<Part, number | null> = {
    ngrams: bleu(ourTokens, [theirTokens], { smooth: false }),
    keywords: keywordRecall(ourTokens, theirTokens, language.syntax?.keywords),
    syntax: shareFound(shapesOf(theirs, numberOfShape), shapesOf(ours, numberOfShape)),
    data_flow: shareFound(edgesOf(theirs), edgesOf(ours)),
  };
  const defined = (Object.keys(parts) as Part[]).filter((part) => parts[part] !== null);
  const total = sum(defined.map((part) => WEIGHTS[part] * (parts[part] as number)));
  return { value: total / sum(defined.map((part) => WEIGHTS[part])), details: parts };
}

function shareFound<T>(wanted: T[], given: T[]): number | null {
  return wanted.length === 0 ? null : (clippedMatches(wanted, [given])[0] as number) / wanted.length;
}

function keywordRecall(candidate: string[], reference: string[], keywords?: ReadonlySet<string>): number {
  const weighted = (tokens: string[]): string[] =>
    tokens.flatMap((token) => Array<string>(keywords?.has(token) ? KEYWORD_WEIGHT : 1).fill(token));
  return (shareFound(weighted(reference), weighted(candidate)) ?? 0) * brevityPenalty(candidate, [reference]);
}

/** A number for each subtree that is more than a leaf. Subtrees with the same types of node get the same number. */
function shapesOf({ subtrees }: ParsedSide, numberOfShape: (shape: string) => number): number[] {
  const numberOf = new Map<SyntaxNode, number>();
  const shapes: number[] = [];
  for (const node of postorder(subtrees).filter(({ named }) => named)) {
    const shape = `${node.type} ${node.children.flatMap((child) => numberOf.get(child) ?? []).join()}`;
    const number = numberOfShape(shape);
    numberOf.set(node, number);
    if (node.children.length > 0) shapes.push(number);
  }
  return shapes;
}

/** Variables are numbered in order of appearance, so that their names do not matter. */
function edgesOf({ tree, from }: ParsedSide<ParsedProgram>): string[] {
  const numberOf = numbering<string>();
  // Once for each list, and hashed, since thousands of names can be given one value of thousands of variables.
  const keys = new Map<string[], string>();
  const keyOf = (sources: string[]): string => {
    const key = keys.get(sources) ?? sha256(sources.map(numberOf).sort().join());
    keys.set(sources, key);
    return key;
  };
  return dataFlow(tree)
    .filter(({ at }) => at >= from)
    .map(({ kind, variable, sources }) => {
      const inputs = sources.length > 0 ? keyOf(sources) : "";
      return `${kind} ${numberOf(variable)} ${inputs}`;
    });
}
