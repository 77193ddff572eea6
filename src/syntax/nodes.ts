/** Finds the children of a node. */
import type { SyntaxNode } from "./tree.js";

/** A node that may be missing, so that look-ups can be chained. */
type Parent<T> = { children: T[] } | undefined;

export function textOf(node: SyntaxNode | undefined, source: string): string {
  return node ? source.slice(node.start, node.end) : "";
}

/** The first child in one of these roles. */
export function childOf<T extends SyntaxNode>(node: Parent<T>, ...fields: string[]): T | undefined {
  return node?.children.find(({ field }) => field !== null && fields.includes(field));
}

/** All named children in this role. */
export function childrenIn<T extends SyntaxNode>(node: Parent<T>, field: string): T[] {
  return node?.children.filter((child) => child.field === field && child.named) ?? [];
}

/** The first child of one of these types. */
export function childOfType<T extends SyntaxNode>(node: Parent<T>, ...types: string[]): T | undefined {
  return node?.children.find(({ type }) => types.includes(type));
}

/** Its children, without keywords and punctuation. */
export function namedChildren<T extends SyntaxNode>(node: Parent<T>): T[] {
  return node?.children.filter(({ named }) => named) ?? [];
}
