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
  const findTraits = classifiers.get(grammar) ?? makeClassifier(grammar);
  classifiers.set(grammar, findTraits);
  for (const node of nodes) {
    node.text = tree.source.slice(node.start, node.end);
    node.kinds = findTraits(node).kinds;
    for (const child of node.children) child.parent = node;
    grammar.nameFields?.(node);
  }
  return { ...tree, root, nodes, grammar };
}

type Traits = Pick<Node, "field" | "named" | "kinds">;

const classifiers = new WeakMap<Grammar, (node: Node) => Traits>();

function makeClassifier({ kinds }: Grammar): (node: Node) => Traits {
  const anyOf = (selectors: string[]): RegExp =>
    new RegExp(`^(?:${selectors.map((each) => each.split("*").map(escapeRegExp).join("\\w*")).join("|")})$`);
  const tests = Object.entries(kinds).map(([kind, text]) => {
    const selectors = [...words(text)];
    const excluded = selectors.filter((each) => each.startsWith("!")).map((each) => each.slice(1));
    return { kind: kind as Kind, chosen: anyOf(selectors), excluded: anyOf(excluded) };
  });
  const compute = (node: Node): Traits => {
    const { type, named, field } = node;
    const names = named ? [type, roleOf(node)] : `'${type}'`.split(" ");
    const matches = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
    const passed = tests.filter(({ chosen, excluded }) => matches(chosen) && !matches(excluded));
    return { field, named, kinds: new Set(passed.map(({ kind }) => kind)) };
  };
  // By type and by parent's type, since joining them into one key for each node is several times slower.
  const known = new Map<string, Map<string | undefined, Traits[]>>();
  return (node) => {
    const { type, parent, field, named } = node;
    const byParent = known.get(type) ?? new Map();
    const seen: Traits[] = byParent.get(parent?.type) ?? [];
    const found = seen.find((each) => each.field === field && each.named === named);
    if (found) return found;
    const traits = compute(node);
    known.set(type, byParent.set(parent?.type, [...seen, traits]));
    return traits;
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
