/** A syntax tree whose nodes know their parent and their text. */

import { type Dialect, dialectOf, type ParsedLanguage, parserFor } from "../languages/dialect.js";
import { namedChildren } from "../syntax/nodes.js";
import { preorder, type SyntaxNode } from "../syntax/tree.js";
import type { Editable, Span } from "./edit.js";
import { GRAMMARS, type Grammar } from "./grammar.js";

export interface Node extends SyntaxNode {
  parent?: Node;
  text: string;
  children: Node[];
}

export interface Program {
  source: string;
  language: ParsedLanguage;
  entryPoint?: string;
  dialect: Dialect;
  grammar: Grammar;
  root: Node;
  /** In source order, each before its children. */
  nodes: Node[];
  comments: Span[];
  hasError: boolean;
  depth: number;
}

export async function parseProgram({ source, language, entryPoint }: Editable): Promise<Program> {
  const tree = (await parserFor(language))(source);
  const root = tree.root as Node;
  const nodes = preorder([root]);
  for (const node of nodes) {
    node.text = source.slice(node.start, node.end);
    for (const child of node.children) child.parent = node;
  }
  const dialect = dialectOf(language);
  return { ...tree, root, nodes, language, entryPoint, dialect, grammar: GRAMMARS[dialect] };
}

/** Computes something about a program once. */
export function perProgram<T>(compute: (program: Program) => T): (program: Program) => T {
  const known = new WeakMap<Program, T>();
  return (program) => {
    if (!known.has(program)) known.set(program, compute(program));
    return known.get(program) as T;
  };
}

/** Its parent's type and its own field, such as "assignment.left". */
export function roleOf(node: Node): string {
  return `${node.parent?.type}.${node.field ?? ""}`;
}

/** The node itself and all below it. */
export function within(node: Node): Node[] {
  return preorder([node]);
}

export function nodesOf({ nodes }: Program, types: Set<string> | string): Node[] {
  return nodes.filter(
    ({ type, named }) => named && (typeof types === "string" ? type === types : types.has(type)),
  );
}

/** The nearest node above this one that has one of these types. */
export function enclosing(node: Node, types: Set<string>): Node | undefined {
  let above = node.parent;
  while (above && !types.has(above.type)) above = above.parent;
  return above;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

const WRAPPERS = new Set(["parenthesized_expression", "condition_clause", "expression_list"]);

/** Without parentheses, and without the list that Go puts around a single value. */
export function bare(node: Node): Node {
  const [only, second] = namedChildren(node);
  return WRAPPERS.has(node.type) && only && !second ? bare(only) : node;
}
