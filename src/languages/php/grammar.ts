import type { Grammar } from "../../syntax/grammar.js";
import { namedChildren } from "../../syntax/nodes.js";
import { is, within } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import { LEFT_FROM_RIGHT, nameChildren, USUAL_KINDS, USUAL_LAYOUT, unquote } from "../shared/grammar.js";
import { library } from "./library.js";

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    name: "name",
    // A variable is its dollar sign and a name.
    qualifiedName: "variable_name",
    identifier: "variable_name.",
    variableName: "variable_name.",
    function: "function_definition method_declaration anonymous_function arrow_function",
    hoistedFunction: "function_definition",
    class: "class_declaration",
    import: "namespace_use_declaration",
    block: "compound_statement",
    body: "compound_statement",
    elseIf: "else_if_clause",
    loop: "for_statement foreach_statement while_statement do_statement",
    case: "case_statement match_conditional_expression",
    labelled: "named_label_statement",
    throw: "throw_expression",
    assignment: "*assignment_expression",
    unary: "unary_op_expression",
    ternary: "conditional_expression",
    call: "*_call_expression",
    construction: "object_creation_expression",
    arguments: "arguments",
    indexing: "subscript_expression",
    member: "member_access_expression",
    string: "string encapsed_string",
    number: "integer float",
    boolean: "boolean",
    pair: "array_element_initializer",
    initializer: "assignment_expression",
    inert: "php_tag text_interpolation namespace_use_declaration *.type *.return_type",
    layout: `${USUAL_LAYOUT} compound_statement variable_name name argument`,
  },
  nameFields(node) {
    if (node.type === "object_creation_expression") nameChildren(node, "type", "arguments");
    if (node.type === "foreach_statement") nameChildren(node, "right", "left");
    if (is(node, "if", "elseIf", "ternary"))
      for (const part of node.children) if (part.field === "body") part.field = "consequence";
  },
  scopes: {
    openers: new Set(),
    binders: {
      parameter: words("simple_parameter.name variadic_parameter.name property_promotion_parameter.name"),
      local: words("assignment_expression.left foreach_statement.left"),
      fixed: new Set(),
    },
    patterns: words("variable_name. list_literal. pair. by_ref."),
    isVisibleThroughout: true,
  },
  writes: {
    assignment_expression: LEFT_FROM_RIGHT,
    augmented_assignment_expression: LEFT_FROM_RIGHT,
    foreach_statement: LEFT_FROM_RIGHT,
    update_expression: {},
    simple_parameter: { target: "name" },
  },
  readImports(node) {
    if (!/^(?:require|include)(?:_once)?_expression$/.test(node.type)) return [];
    const path = namedChildren(node)
      .flatMap(within)
      .findLast((part) => is(part, "string"));
    return [{ module: unquote(path), names: [] }];
  },
  library,
};
