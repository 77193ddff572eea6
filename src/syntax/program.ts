/** Reads a syntax tree by a `Grammar`, and finds nodes in it. */

import { escapeRegExp } from "../base/text.js";
import type { Grammar, Node, ParsedProgram } from "./grammar.js";
import type { Kind } from "./kinds.js";
import { namedChildren } from "./nodes.js";
import { words } from "./syntax.js";
import { preorder, type SyntaxTree } from "./tree.js";

export type ReadProgram = (source: string) => ParsedProgram;

/** Offsets into a source. */
export interface Span {
  start: number;
  end: number;
}

/** It takes over the tree's nodes. */
export function classify(tree: SyntaxTree, grammar: Grammar): ParsedProgram {
  const root = tree.root as Node;
  const nodes = preorder([root]);
  const findKinds = classifiers.get(grammar) ?? makeClassifier(grammar);
  classifiers.set(grammar, findKinds);
  for (const node of nodes) {
    node.text = tree.source.slice(node.start, node.end);
    node.kinds = findKinds(node);
    for (const child of node.children) child.parent = node;
    grammar.nameFields?.(node);
  }
  return { ...tree, root, nodes, grammar };
}

const classifiers = new WeakMap<Grammar, (node: Node) => Set<Kind>>();

function makeClassifier({ kinds }: Grammar): (node: Node) => Set<Kind> {
  const anyOf = (selectors: string[]): RegExp =>
    new RegExp(`^(?:${selectors.map((each) => each.split("*").map(escapeRegExp).join("\\w*")).join("|")})$`);
  const tests = Object.entries(kinds).map(([kind, text]) => {
    const selectors = [...words(text)];
    const excluded = selectors.filter((each) => each.startsWith("!")).map((each) => each.slice(1));
    return { kind: kind as Kind, chosen: anyOf(selectors), excluded: anyOf(excluded) };
  });
  const known = new Map<string, Set<Kind>>();
  return (node) => {
    const key = node.named ? `${node.type} ${roleOf(node)}` : `'${node.type}'`;
    let found = known.get(key);
    if (!found) {
      const matches = (pattern: RegExp): boolean => key.split(" ").some((word) => pattern.test(word));
      const passed = tests.filter(({ chosen, excluded }) => matches(chosen) && !matches(excluded));
      found = new Set(passed.map(({ kind }) => kind));
      known.set(key, found);
    }
    return found;
  };
}

/** Whether it is of any of these kinds. */
export function is(node: Node | undefined, ...kinds: Kind[]): boolean {
  return node !== undefined && kinds.some((kind) => node.kinds.has(kind));
}

/** Computes something about a program once. */
export function perProgram<T, P extends ParsedProgram = ParsedProgram>(
  compute: (program: P) => T,
): (program: P) => T {
  const known = new WeakMap<P, T>();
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

export function listNodes({ nodes }: ParsedProgram, ...kinds: Kind[]): Node[] {
  return nodes.filter((node) => is(node, ...kinds));
}

/** For a language's own code, which knows its grammar. */
export function listNodesOfType({ nodes }: ParsedProgram, ...types: string[]): Node[] {
  return nodes.filter(({ type, named }) => named && types.includes(type));
}

/** The nearest node above this one that is of one of these kinds. */
export function enclosing(node: Node, ...kinds: Kind[]): Node | undefined {
  let above = node.parent;
  while (above && !is(above, ...kinds)) above = above.parent;
  return above;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Without parentheses, and without a list around a single value. */
export function bare(node: Node): Node {
  const [only, second] = namedChildren(node);
  return is(node, "parentheses", "list") && only && !second ? bare(only) : node;
}
