import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../../syntax/nodes.js";
import { segmentsOf } from "../../../syntax/outline/outline.js";
import type { Place } from "../../../syntax/outline/reader.js";
import { fieldText, listAncestors, unquoted } from "../../../syntax/outline/record.js";
import { within } from "../../../syntax/program.js";

function moduleOf(specifier: Node, _at: Place): string[] {
  const name = unquoted(specifier).replace(/^node:/, "");
  // A relative import is the program's own, whatever it is called.
  return [...(name.startsWith(".") ? ["."] : []), ...segmentsOf(name)];
}

function add(node: Node, at: Place, path: string[], name?: string): void {
  at.outline.imports.push({ line: at.lineAt(node.start), path, binding: name ? { name, path } : undefined });
}

export function noteImportStatement(node: Node, at: Place): void {
  const specifier = childOf(childOfType(node, "import_require_clause") ?? node, "source");
  if (!specifier) return;
  const module = moduleOf(specifier, at);
  add(node, at, module);
  if (node.type !== "import_statement") return;
  for (const each of within(node)) {
    const name = fieldText(each, "name");
    if (name) add(node, at, [...module, name], fieldText(each, "alias") ?? name);
    else if (each.type === "identifier" && !each.field) add(node, at, module, each.text);
  }
}

/** What `require("m")`, `require("m").name` or `await import("m")` gives. */
export function requiredBy(node: Node | undefined, at: Place): string[] | undefined {
  if (node?.type === "await_expression") return requiredBy(namedChildren(node)[0], at);
  if (node?.type === "member_expression")
    return requiredBy(childOf(node, "object"), at)?.concat(fieldText(node, "property") ?? []);
  if (node?.type !== "call_expression" || !/^(?:require|import)$/.test(fieldText(node, "function") ?? ""))
    return undefined;
  const [specifier] = namedChildren(childOf(node, "arguments"));
  return specifier?.type === "string" ? moduleOf(specifier, at) : undefined;
}

export function noteRequire(node: Node, at: Place): void {
  const module = requiredBy(node, at);
  if (!module) return;
  add(node, at, module);
  const declarator = listAncestors(node).find(({ type }) => type === "variable_declarator");
  const path = requiredBy(childOf(declarator, "value"), at);
  const target = childOf(declarator, "name");
  if (!path || !target) return;
  if (target.type === "identifier") add(node, at, path, target.text);
  for (const each of namedChildren(target)) {
    const name = fieldText(each, "key") ?? each.text;
    add(node, at, [...path, name], fieldText(each, "value") ?? name);
  }
}
