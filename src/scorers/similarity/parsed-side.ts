import type { Language } from "../../languages/language.js";
import { joinCompletion } from "../../replies/completion.js";
import { type SyntaxNode, type SyntaxTree, subtreesFrom } from "../../syntax/tree.js";
import type { Side } from "./comparison.js";
import { checkSize, LIMITS } from "./limits.js";

export interface ParsedSide<Tree extends SyntaxTree = SyntaxTree> {
  /** Of the whole program, since a function's body does not parse alone. */
  tree: Tree;
  /** Where the starter code ends, and the subtrees after that. */
  from: number;
  subtrees: SyntaxNode[];
}

export function parseSide<Tree extends SyntaxTree>(
  { text, prompt }: Side,
  language: Language,
  parse: (source: string) => Tree,
): ParsedSide<Tree> {
  checkSize(prompt.length + text.length, LIMITS.parsedCharacters, "characters");
  const program = prompt ? joinCompletion(prompt, text, language) : text;
  const tree = parse(program);
  checkSize(tree.depth, LIMITS.treeDepth, "levels of nesting");
  const from = program.startsWith(prompt.trimEnd()) ? prompt.trimEnd().length : 0;
  return { tree, from, subtrees: subtreesFrom(tree.root, from) };
}
