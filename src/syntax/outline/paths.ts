/** Dotted names. */

import type { Node } from "../grammar.js";
import { childOf, namedChildren } from "../nodes.js";
import { is } from "../program.js";
import type { Place } from "./reader.js";

/** A call that holds its object and its name itself, and not in one node for what is called. */
export function isMethodCall(node: Node): boolean {
  return node.kinds.has("call") && !childOf(node, "function");
}

/** `a.b().c` is a, b, c. A part that is no name is empty. */
export function readPath(node: Node | undefined, at: Place): string[] {
  if (!node) return [""];
  const { type, text, children } = node;
  const { dotted, generic, wrapping, spelled } = at.reader.names;
  if (children.length === 0) return [/identifier$|^this$|^super$|_type$/.test(type) ? text : ""];
  if (spelled?.has(type)) return [text.replace(/\s/g, "")];
  if (isMethodCall(node)) {
    const object = childOf(node, "object");
    return [...(object ? readPath(object, at) : []), childOf(node, "name")?.text ?? ""];
  }
  if (is(node, "call", "construction")) return readPath(childOf(node, "function", "constructor", "type"), at);
  const parts = namedChildren(node);
  if (dotted.has(type) && parts.length > 1) return [...readPath(parts[0], at), ...readPath(parts.at(-1), at)];
  return dotted.has(type) || generic?.has(type) || wrapping.has(type) ? readPath(parts[0], at) : [""];
}
