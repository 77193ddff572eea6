import { type ParsedLanguage, parserFor } from "../../languages/dialect.js";
import { joinCompletion } from "../../replies/completion.js";
import { type SyntaxNode, type SyntaxTree, subtreesFrom } from "../../syntax/tree.js";
import type { Side } from "./comparison.js";
import { checkSize, LIMITS } from "./limits.js";

export interface ParsedSide {
  /** Of the whole program, since a function's body does not parse alone. */
  tree: SyntaxTree;
  /** Where the starter code ends, and the subtrees after that. */
  from: number;
  subtrees: SyntaxNode[];
}

export async function parseSide({ text, prompt }: Side, language: ParsedLanguage): Promise<ParsedSide> {
  checkSize(prompt.length + text.length, LIMITS.parsedCharacters, "characters");
  const program = prompt ? joinCompletion(prompt, text, language) : text;
  const tree = (await parserFor(language))(program);
  checkSize(tree.depth, LIMITS.treeDepth, "levels of nesting");
  const from = program.startsWith(prompt.trimEnd()) ? prompt.trimEnd().length : 0;
  return { tree, from, subtrees: subtreesFrom(tree.root, from) };
}
