/** Parses with tree-sitter. Trees come back as plain objects, so callers have no WASM memory to free. */
import { createRequire } from "node:module";
import type { Node, Tree } from "web-tree-sitter";
import type { Syntax } from "./syntax.js";

export interface SyntaxNode {
  type: string;
  /** Its role in its parent, such as "left" or "body". */
  field: string | null;
  /** False for keywords and punctuation. */
  named: boolean;
  /** Offsets into the source, in UTF-16 units. */
  start: number;
  end: number;
  children: SyntaxNode[];
}

export interface SyntaxTree {
  source: string;
  /** Without comments. */
  root: SyntaxNode;
  comments: SyntaxNode[];
  hasError: boolean;
  /** Where the first error starts. */
  firstError?: number;
  /** Check it before a recursive walk. */
  depth: number;
}

export type Parse = (source: string) => SyntaxTree;

let started: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parse>>();

/** Undefined for a language without a parser. */
export async function openParser(syntax: Syntax | undefined): Promise<Parse | undefined> {
  if (!syntax?.parser) return undefined;
  const parse = await parserFor(syntax.parser);
  return (source) => {
    const opening = syntax.missingOpening?.(source);
    return opening ? withoutOpening(parse(opening + source), opening.length) : parse(source);
  };
}

function withoutOpening(tree: SyntaxTree, length: number): SyntaxTree {
  const moveBack = (offset: number): number => Math.max(0, offset - length);
  for (const node of preorder([tree.root, ...tree.comments])) {
    node.start = moveBack(node.start);
    node.end = moveBack(node.end);
  }
  return {
    ...tree,
    source: tree.source.slice(length),
    firstError: tree.firstError && moveBack(tree.firstError),
  };
}

export function parserFor(name: string): Promise<Parse> {
  const parser = parsers.get(name) ?? loadParser(name);
  parsers.set(name, parser);
  return parser;
}

async function loadParser(name: string): Promise<Parse> {
  const { Language, Parser } = await import("web-tree-sitter");
  started ??= Parser.init();
  await started;
  const path = createRequire(import.meta.url).resolve(
    `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
  );
  const parser = new Parser().setLanguage(await Language.load(path));
  return (source) => {
    const tree = parser.parse(source) as Tree;
    try {
      return { source, hasError: tree.rootNode.hasError, firstError: firstErrorOf(tree), ...copyOf(tree) };
    } finally {
      tree.delete();
    }
  };
}

function firstErrorOf({ rootNode }: Tree): number | undefined {
  let start: number | undefined;
  for (
    let node: Node | undefined = rootNode;
    node?.hasError;
    node = node.children.find((child) => child.hasError)
  )
    start = node.startIndex;
  return start;
}

function copyOf(tree: Tree): Pick<SyntaxTree, "root" | "comments" | "depth"> {
  const cursor = tree.walk();
  const ancestors: SyntaxNode[] = [];
  const comments: SyntaxNode[] = [];
  let depth = 0;
  try {
    for (;;) {
      const node: SyntaxNode = {
        type: cursor.nodeType,
        field: cursor.currentFieldName,
        named: cursor.nodeIsNamed,
        start: cursor.startIndex,
        end: cursor.endIndex,
        children: [],
      };
      if (node.type.endsWith("comment")) comments.push(node);
      else ancestors.at(-1)?.children.push(node);
      depth = Math.max(depth, ancestors.push(node));
      if (cursor.gotoFirstChild()) continue;
      let finished = ancestors.pop() as SyntaxNode;
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return { root: finished, comments, depth };
        finished = ancestors.pop() as SyntaxNode;
      }
    }
  } finally {
    cursor.delete();
  }
}

/** The nodes of these trees in source order, each before its children. */
export function preorder<T extends { children: T[] }>(roots: T[]): T[] {
  const nodes: T[] = [];
  const waiting = roots.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (const child of node.children.toReversed()) waiting.push(child);
  }
  return nodes;
}

/** The nodes of these trees, each after its children. */
export function postorder(roots: SyntaxNode[]): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const waiting = [...roots];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (const child of node.children) waiting.push(child);
  }
  return nodes.reverse();
}

/** The largest subtrees below `node` that start at `offset` or later. */
export function subtreesFrom(node: SyntaxNode, offset: number): SyntaxNode[] {
  return node.children.flatMap((child) => {
    if (child.start >= offset) return [child];
    return child.end > offset ? subtreesFrom(child, offset) : [];
  });
}
