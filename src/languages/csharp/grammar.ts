import type { Grammar } from "../../syntax/grammar.js";
import { namedChildren } from "../../syntax/nodes.js";
import { is } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import {
  LEFT_FROM_RIGHT,
  NAME_FROM_VALUE,
  nameChildren,
  USUAL_KINDS,
  USUAL_LAYOUT,
} from "../shared/grammar.js";
import { library } from "./library.js";

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    name: "identifier implicit_parameter",
    variableName: "identifier implicit_parameter",
    memberName: "member_access_expression.name",
    function: `method_declaration constructor_declaration local_function_statement lambda_expression
      anonymous_method_expression`,
    hoistedFunction: "local_function_statement",
    class: "class_declaration struct_declaration record_declaration",
    import: "using_directive",
    block: "block",
    body: "block",
    declaration: "local_declaration_statement",
    loop: "for_statement foreach_statement while_statement do_statement",
    case: "switch_section switch_expression_arm",
    throw: "throw_statement throw_expression",
    unary: "prefix_unary_expression",
    ternary: "conditional_expression",
    call: "invocation_expression",
    construction: "object_creation_expression",
    indexing: "element_access_expression",
    member: "member_access_expression",
    string: "*string_literal interpolated_string_expression",
    character: "character_literal",
    number: "integer_literal real_literal",
    boolean: "boolean_literal",
    pair: "initializer_expression.",
    initializer: "variable_declarator",
    inert: "using_directive modifier type_argument_list *.type *.returns",
    layout: `${USUAL_LAYOUT} parameter argument`,
  },
  nameFields(node) {
    if (node.type === "variable_declarator") nameChildren(node, "name", "value");
  },
  scopes: {
    openers: words("block for_statement foreach_statement catch_clause using_statement declaration_list"),
    binders: {
      parameter: words("parameter.name parameter_list.name lambda_expression.parameters"),
      local: words(
        "variable_declarator.name foreach_statement.left declaration_expression.name catch_declaration.name",
      ),
      fixed: words("local_function_statement.name"),
    },
    patterns: words("tuple_pattern.name"),
  },
  writes: {
    variable_declarator: NAME_FROM_VALUE,
    assignment_expression: LEFT_FROM_RIGHT,
    foreach_statement: LEFT_FROM_RIGHT,
    postfix_unary_expression: {},
    parameter: { target: "name" },
    declaration_expression: { target: "name" },
  },
  selfNames: ["this"],
  readImports: (node) =>
    is(node, "import") ? [{ module: namedChildren(node).at(-1)?.text ?? "", names: [] }] : [],
  main: "Main",
  library,
};
