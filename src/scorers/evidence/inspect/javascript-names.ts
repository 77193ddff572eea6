/** Names that JavaScript or TypeScript code reads, and that no scope around them declares. */

import { childOf, isFunction, isName, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";

const OF_A_MODULE = ["require", "module", "exports", "__dirname", "__filename", "arguments"];
const SCOPE = /^(?:statement_block|for_statement|for_in_statement|catch_clause|switch_body|class)$/;
const ONLY_TYPES =
  /^(?:type_\w+|interface_declaration|ambient_declaration|function_signature|index_signature|\w+_type|export_clause)$/;

interface Scope {
  names: Set<string>;
  outer?: Scope;
  /** `var`, and a function outside strict mode, reach up to here. */
  isFunction: boolean;
}

/** `whole` has dead code too, since declarations in it are hoisted. */
export function unboundNames(whole: SyntaxNode, source: string): SyntaxNode[] {
  const global: Scope = { names: new Set(OF_A_MODULE), isFunction: true };
  const reads: { node: SyntaxNode; scope: Scope }[] = [];
  const declare = (pattern: SyntaxNode | undefined, scope: Scope): void => {
    if (!pattern || pattern.field === "right" || pattern.field === "key" || pattern.field === "type") return;
    if (isName(pattern)) scope.names.add(textOf(pattern, source));
    for (const child of pattern.children)
      if (child.field !== "value" || pattern.type === "pair_pattern") declare(child, scope);
  };
  const hoisted = (scope: Scope): Scope => (scope.isFunction || !scope.outer ? scope : hoisted(scope.outer));
  const visit = (node: SyntaxNode, outer: Scope): void => {
    const { type } = node;
    if (ONLY_TYPES.test(type) && type !== "type_assertion") return;
    const scope =
      isFunction(node) || SCOPE.test(type)
        ? { names: new Set<string>(), outer, isFunction: isFunction(node) }
        : outer;
    if (type === "identifier" || type === "shorthand_property_identifier") reads.push({ node, scope });
    if (isFunction(node) || type === "catch_clause") declare(childOf(node, "parameters", "parameter"), scope);
    if (/^(?:(?:generator_)?function|(?:abstract_)?class|enum)_declaration$|^internal_module$/.test(type))
      declare(childOf(node, "name"), hoisted(outer));
    else if (type !== "method_definition" && scope !== outer) declare(childOf(node, "name"), scope);
    if (type === "lexical_declaration" || type === "variable_declaration")
      for (const each of node.children)
        declare(childOf(each, "name"), type === "variable_declaration" ? hoisted(scope) : scope);
    if (type === "for_in_statement") {
      const kind = childOf(node, "kind")?.type;
      declare(childOf(node, "left"), kind === undefined ? global : kind === "var" ? hoisted(scope) : scope);
    }
    // Outside strict mode, assigning makes a global. `typeof` asks whether there is one.
    const target =
      type === "assignment_expression"
        ? childOf(node, "left")
        : node.children[0]?.type === "typeof"
          ? childOf(node, "argument")
          : undefined;
    if (target && /^(?:identifier|\w+_pattern)$/.test(target.type)) declare(target, global);
    if (target && /^global(?:This)?$/.test(textOf(childOf(target, "object"), source)))
      declare(childOf(target, "property"), global);
    if (type === "import_statement") declare(node, global);
    for (const child of node.children) visit(child, scope);
  };
  visit(whole, global);
  const isBound = (name: string, scope: Scope | undefined): boolean =>
    scope !== undefined && (scope.names.has(name) || isBound(name, scope.outer));
  return reads
    .filter(({ node, scope }) => {
      const name = textOf(node, source);
      return !isBound(name, scope) && !(name in globalThis);
    })
    .map(({ node }) => node);
}
