import type { Grammar } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { words } from "../../syntax/syntax.js";
import { LEFT_FROM_RIGHT, nameChildren, USUAL_KINDS, USUAL_LAYOUT } from "../shared/grammar.js";
import { library } from "./library.js";

const PATTERN_FROM_VALUE = { target: "pattern", value: "value" };

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    name: "*identifier self !scoped_*",
    variableName: "identifier shorthand_field_identifier",
    memberName: "scoped_identifier.* macro_invocation.function",
    qualifiedName: "scoped_identifier",
    function: "function_item closure_expression",
    import: "use_declaration",
    body: "block",
    declaration: "let_declaration",
    if: "if_expression",
    loop: "for_expression while_expression loop_expression",
    match: "match_expression",
    case: "match_arm",
    return: "return_expression",
    assignment: "assignment_expression compound_assignment_expr",
    call: "call_expression macro_invocation",
    arguments: "arguments token_tree",
    indexing: "index_expression",
    member: "field_expression",
    string: "string_literal raw_string_literal",
    character: "char_literal",
    number: "integer_literal float_literal",
    boolean: "boolean_literal",
    initializer: "let_declaration const_item static_item",
    inert: "use_declaration attribute_item type_arguments type_parameters *.type *.return_type",
    layout: `${USUAL_LAYOUT} parameter mutable_specifier return_expression`,
  },
  nameFields(node) {
    if (node.type === "macro_invocation") nameChildren(node, "function", "arguments");
  },
  scopes: {
    openers: words("block for_expression match_arm if_expression while_expression"),
    binders: {
      parameter: words("parameter.pattern closure_parameters."),
      local: words("let_declaration.pattern let_condition.pattern for_expression.pattern match_pattern."),
      fixed: words("function_item.name const_item.name static_item.name"),
    },
    patterns:
      words(`tuple_pattern. slice_pattern. reference_pattern. mut_pattern. ref_pattern. tuple_struct_pattern.
      struct_pattern. field_pattern.name field_pattern.pattern`),
  },
  writes: {
    let_declaration: PATTERN_FROM_VALUE,
    let_condition: PATTERN_FROM_VALUE,
    for_expression: PATTERN_FROM_VALUE,
    assignment_expression: LEFT_FROM_RIGHT,
    compound_assignment_expr: LEFT_FROM_RIGHT,
    parameter: { target: "pattern" },
    closure_parameters: {},
  },
  returnsLastValue: true,
  // `mod name;` stands for a file. A `use` shows no need until something is called.
  readImports: (node) =>
    node.type === "mod_item" && !childOf(node, "body")
      ? [{ module: `${childOf(node, "name")?.text}.rs`, names: [] }]
      : [],
  main: "main",
  library,
};
