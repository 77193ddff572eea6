import { childOf, childOfType, namedChildren, textOf } from "../../../syntax/nodes.js";
import { preorder, type SyntaxNode } from "../../../syntax/tree.js";
import { segmentsOf } from "./outline.js";
import { fieldText, unquoted } from "./record.js";
import type { Place } from "./walk.js";

function moduleOf(specifier: SyntaxNode, at: Place): string[] {
  const name = unquoted(specifier, at).replace(/^node:/, "");
  // A relative import is the program's own, whatever it is called.
  return [...(name.startsWith(".") ? ["."] : []), ...segmentsOf(name)];
}

function add(node: SyntaxNode, at: Place, path: string[], name?: string): void {
  at.outline.imports.push({ line: at.lineAt(node.start), path, binding: name ? { name, path } : undefined });
}

export function noteImportStatement(node: SyntaxNode, at: Place): void {
  const specifier = childOf(childOfType(node, "import_require_clause") ?? node, "source");
  if (!specifier) return;
  const module = moduleOf(specifier, at);
  add(node, at, module);
  if (node.type !== "import_statement") return;
  for (const each of preorder([node])) {
    const name = fieldText(each, "name", at);
    if (name) add(node, at, [...module, name], fieldText(each, "alias", at) ?? name);
    else if (each.type === "identifier" && !each.field) add(node, at, module, textOf(each, at.source));
  }
}

/** What `require("m")`, `require("m").name` or `await import("m")` gives. */
export function requiredBy(node: SyntaxNode | undefined, at: Place): string[] | undefined {
  if (node?.type === "await_expression") return requiredBy(namedChildren(node)[0], at);
  if (node?.type === "member_expression")
    return requiredBy(childOf(node, "object"), at)?.concat(fieldText(node, "property", at) ?? []);
  if (node?.type !== "call_expression" || !/^(?:require|import)$/.test(fieldText(node, "function", at) ?? ""))
    return undefined;
  const [specifier] = namedChildren(childOf(node, "arguments"));
  return specifier?.type === "string" ? moduleOf(specifier, at) : undefined;
}

export function noteRequire(node: SyntaxNode, at: Place): void {
  const module = requiredBy(node, at);
  if (!module) return;
  add(node, at, module);
  const declarator = at.ancestors.findLast(({ type }) => type === "variable_declarator");
  const path = requiredBy(childOf(declarator, "value"), at);
  const target = childOf(declarator, "name");
  if (!path || !target) return;
  if (target.type === "identifier") add(node, at, path, textOf(target, at.source));
  for (const each of namedChildren(target)) {
    const name = fieldText(each, "key", at) ?? textOf(each, at.source);
    add(node, at, [...path, name], fieldText(each, "value", at) ?? name);
  }
}
