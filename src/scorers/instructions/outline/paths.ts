/** Dotted names, in the trees of all five languages. */

import { childOf, namedChildren, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";

/** Their first part holds their last. */
export const JOINS = new Set([
  "attribute",
  "field_access",
  "field_expression",
  "member_expression",
  "method_reference",
  "nested_identifier",
  "nested_type_identifier",
  "qualified_identifier",
  "qualified_type",
  "scoped_identifier",
  "scoped_type_identifier",
  "selector_expression",
]);

/** A name, followed by type arguments. */
export const GENERICS = new Set(["generic_type", "template_function", "template_method", "template_type"]);

export const CALLS = new Set(["call", "call_expression", "new_expression", "object_creation_expression"]);

const SEEN_THROUGH = new Set(["parenthesized_expression", "pointer_type", "subscript", "type", "type_elem"]);

export function pathOf(node: SyntaxNode | undefined, source: string): string[] {
  if (!node) return [""];
  const { type, children } = node;
  if (children.length === 0)
    return [/identifier$|^this$|^super$|_type$/.test(type) ? textOf(node, source) : ""];
  if (type === "operator_name" || type === "destructor_name")
    return [textOf(node, source).replace(/\s/g, "")];
  if (type === "method_invocation") {
    const object = childOf(node, "object");
    return [...(object ? pathOf(object, source) : []), textOf(childOf(node, "name"), source)];
  }
  if (CALLS.has(type)) return pathOf(childOf(node, "function", "constructor", "type"), source);
  const parts = namedChildren(node);
  if (JOINS.has(type) && parts.length > 1)
    return [...pathOf(parts[0], source), ...pathOf(parts.at(-1), source)];
  return JOINS.has(type) || GENERICS.has(type) || SEEN_THROUGH.has(type) ? pathOf(parts[0], source) : [""];
}
