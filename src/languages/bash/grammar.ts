import type { Grammar } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { is } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import { NAME_FROM_VALUE, unquote } from "../shared/grammar.js";
import { library } from "./library.js";

export const grammar: Grammar = {
  kinds: {
    name: "word variable_name",
    identifier: "variable_name",
    variableName: "variable_name",
    function: "function_definition",
    body: "compound_statement do_group",
    if: "if_statement",
    elseIf: "elif_clause",
    case: "case_item",
    binary: "binary_expression arithmetic_expansion",
    call: "command",
    indexing: "subscript",
    string: "string_content raw_string",
    number: "number",
    layout:
      "compound_statement do_group command_name string string_content raw_string *expansion variable_name",
  },
  nameFields(node) {
    if (!is(node, "if", "elseIf")) return;
    const { children } = node;
    const [condition, consequence] = [
      children[1],
      children[children.findIndex(({ type }) => type === "then") + 1],
    ];
    if (condition) condition.field = "condition";
    if (consequence) consequence.field = "consequence";
  },
  scopes: {
    openers: new Set(),
    // Any other variable is global.
    binders: { parameter: new Set(), local: words("declaration_command."), fixed: new Set() },
    patterns: words("variable_assignment.name"),
  },
  writes: {
    variable_assignment: NAME_FROM_VALUE,
    for_statement: { target: "variable", value: "value" },
  },
  readImports: (node) =>
    is(node, "call") && /^(?:source|\.)$/.test(childOf(node, "name")?.text ?? "")
      ? [{ module: unquote(childOf(node, "argument")), names: [] }]
      : [],
  library,
};
