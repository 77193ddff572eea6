/** A quick test that every name is defined, which spares most programs Ruff. Where in doubt, it says no. */
import type { Node, ParsedProgram } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { contains, enclosing, is } from "../../syntax/program.js";
import { findBinding, isVariableName, resolveName, type Variable } from "../../syntax/scopes.js";
import { words } from "../../syntax/syntax.js";

const COMMON_BUILT_INS =
  words(`abs all any bin bool bytearray bytes callable chr classmethod complex dict divmod enumerate
  eval filter float format frozenset getattr hasattr hash hex id input int isinstance iter len list map max min next object
  oct open ord pow print property range repr reversed round set setattr slice sorted staticmethod str sum super tuple type
  zip __name__ Exception IndexError KeyError NotImplementedError OverflowError RuntimeError StopIteration TypeError
  ValueError ZeroDivisionError`);
/** These unbind a name, bind it in another scope, or bind it out of the text's order. */
const INTRICATE = words(
  "delete_statement global_statement nonlocal_statement named_expression match_statement",
);

export function definesAllNames(program: ParsedProgram): boolean {
  return program.nodes.every((node) => {
    if (isIntricate(node)) return false;
    if (!isVariableName(program, node)) return true;
    const variable = resolveName(program, node);
    if (!variable) return COMMON_BUILT_INS.has(node.text);
    const binding = findBinding(program, node);
    return (binding && binding.binder.type !== "augmented_assignment") || isBoundAt(node, variable);
  });
}

function isIntricate(node: Node): boolean {
  if (node.type === "as_pattern") return is(node.parent, "handler");
  // `x: int` binds nothing.
  return INTRICATE.has(node.type) || (node.type === "assignment" && !childOf(node, "right"));
}

function isBoundAt(use: Node, { scope, binder, declaration, kind }: Variable): boolean {
  if (kind === "parameter") return true;
  // A comprehension's result is written before the clauses that bind its names.
  if (binder.type === "for_in_clause" && contains(childOf(scope, "body") as Node, use)) return true;
  if (binder.type === "augmented_assignment") return false;
  // The body of a function is read after all that is around it.
  const around = enclosing(use, "function");
  if (around && around !== scope && contains(scope, around) && contains(childOf(around, "body") as Node, use))
    return true;
  const value = is(binder, "function", "class") ? binder : childOf(binder, "right");
  return use.start >= (value ?? declaration).end;
}
