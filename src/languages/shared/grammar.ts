/** What most tree-sitter grammars have in common. */

import type { Grammar, Node } from "../../syntax/grammar.js";
import { namedChildren } from "../../syntax/nodes.js";
import { is, within } from "../../syntax/program.js";

export const USUAL_KINDS = {
  name: "identifier type_identifier",
  identifier: "identifier",
  variableName: "identifier",
  typeName: "type_identifier",
  expressionStatement: "expression_statement",
  empty: "empty_statement",
  if: "if_statement",
  else: "else_clause",
  try: "try_statement",
  handler: "catch_clause",
  labelled: "labeled_statement",
  return: "return_statement",
  break: "break_statement",
  continue: "continue_statement",
  throw: "throw_statement",
  goto: "goto_statement",
  assignment: "assignment_expression",
  update: "update_expression",
  unary: "unary_expression",
  binary: "binary_expression",
  call: "call_expression",
  arguments: "argument_list",
  parentheses: "parenthesized_expression",
  boolean: "true false",
  inert: "type_annotation type_parameters type_arguments import_*",
} satisfies Grammar["kinds"];

export const USUAL_LAYOUT =
  "parenthesized_expression *block expression_statement *_parameter string_* escape_sequence identifier *_declaration *_declarator return_statement";

export const LEFT_FROM_RIGHT = { target: "left", value: "right" };
export const NAME_FROM_VALUE = { target: "name", value: "value" };

/** Gives its named children these fields, in order. */
export function nameChildren(node: Node, ...fields: string[]): void {
  for (const [at, child] of namedChildren(node).entries()) child.field = fields[at] ?? child.field;
}

/** A module's name, without its quotes or angle brackets. */
export function unquote(path: Node | undefined): string {
  return path?.text.replace(/^["'`<]|["'`>]$/g, "") ?? "";
}

/** There are none in an import with a star, which may bring any name. */
export function namesImported(part: Node): Node[] {
  return part.text.includes("*") ? [] : within(part).filter((node) => is(node, "name"));
}
