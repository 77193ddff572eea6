/** The items and statements at the top level of a file, a module or an `impl`. */
import { bracketChange } from "../../../syntax/brackets.js";
import { childOf, namedChildren, textOf } from "../../../syntax/nodes.js";
import { shapeOf } from "../../../syntax/shape.js";
import { parserFor, type SyntaxNode } from "../../../syntax/tree.js";
import type { Declaration } from "../../shared/names.js";
import { syntax } from "../syntax.js";

/** It starts at its first attribute. The name of an `impl` is that of its type. */
export interface Item extends Declaration {
  /** The grammar's name for it, such as "function_item". */
  type: string;
  node: SyntaxNode;
  /** Those in a module or an `impl`. */
  inner: Item[];
}

const DEEPEST = 8;

/** Thousands of open brackets would overflow the parser's stack. The compiler refuses such code anyway. */
const MOST_OPEN_BRACKETS = 100;

export async function readItems(source: string): Promise<Item[]> {
  if (bracketChange(shapeOf(source, syntax)) > MOST_OPEN_BRACKETS) return [];
  return itemsIn((await parserFor("rust"))(source).root, source, 0);
}

function itemsIn(parent: SyntaxNode | undefined, source: string, depth: number): Item[] {
  const items: Item[] = [];
  let start: number | undefined;
  for (const node of namedChildren(parent)) {
    start ??= node.start;
    if (node.type === "attribute_item") continue;
    const { type, end } = node;
    const name = textOf(childOf(node, type === "impl_item" ? "type" : "name"), source);
    const hasItems = /^(?:mod|impl)_item$/.test(type) && depth < DEEPEST;
    const inner = hasItems ? itemsIn(childOf(node, "body"), source, depth + 1) : [];
    items.push({ type, name, start, end, node, inner });
    start = undefined;
  }
  return items;
}

export function isType({ type }: Item): boolean {
  return /^(?:struct|enum|type|trait|union)_item$/.test(type);
}

export function isFunction({ type }: Item): boolean {
  return type === "function_item";
}

/** With `self`, if it has that. */
export function parametersOf({ node }: Item): SyntaxNode[] {
  return namedChildren(childOf(node, "parameters")).filter(({ type }) => type.endsWith("parameter"));
}
