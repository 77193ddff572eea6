import type { Grammar } from "../../syntax/grammar.js";
import { is, roleOf } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import {
  LEFT_FROM_RIGHT,
  NAME_FROM_VALUE,
  namesImported,
  USUAL_KINDS,
  USUAL_LAYOUT,
} from "../shared/grammar.js";
import { library } from "./library.js";

/** The roles in which the grammar calls something else an identifier. */
const NOT_VARIABLES = words(`method_declaration.name class_declaration.name constructor_declaration.name
  scoped_identifier.scope scoped_identifier.name labeled_statement. break_statement. continue_statement.
  element_value_pair.key annotation.name marker_annotation.name`);

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    memberName: "field_access.field method_invocation.name",
    function: "method_declaration constructor_declaration lambda_expression",
    lambda: "lambda_expression",
    class: "class_declaration record_declaration",
    import: "import_declaration",
    preamble: "package_declaration",
    statement: "*_statement block. local_variable_declaration !for_statement.init",
    block: "block constructor_body switch_block_statement_group",
    body: "block constructor_body",
    constructorBody: "constructor_body",
    classBody: "class_body",
    declaration: "local_variable_declaration",
    loop: "for_statement enhanced_for_statement while_statement do_statement",
    countingLoop: "for_statement",
    iteration: "enhanced_for_statement",
    switch: "switch_expression",
    case: "switch_block_statement_group switch_rule",
    try: "try_statement try_with_resources_statement",
    ternary: "ternary_expression",
    call: "method_invocation",
    construction: "object_creation_expression",
    indexing: "array_access",
    member: "field_access",
    methodReference: "method_reference",
    typed: "cast_expression",
    string: "string_literal",
    character: "character_literal",
    number: "decimal_integer_literal decimal_floating_point_literal hex_integer_literal",
    literal: "*_literal",
    initializer: "variable_declarator",
    caseLabel: "switch_label.",
    annotation: "annotation array_type type_parameters type_arguments",
    layout: USUAL_LAYOUT,
    effect: "object_creation_expression",
    anchored: "labeled_statement class_declaration record_declaration enum_declaration interface_declaration",
  },
  scopes: {
    openers: words(`block for_statement enhanced_for_statement catch_clause switch_block class_body
      try_with_resources_statement record_declaration`),
    binders: {
      parameter: words(
        "formal_parameter.name spread_parameter. inferred_parameters. lambda_expression.parameters",
      ),
      local: words(`local_variable_declaration.declarator enhanced_for_statement.name resource.name
        catch_formal_parameter.name instanceof_expression.name type_pattern. record_pattern_component.`),
      fixed: words("field_declaration.declarator"),
    },
    patterns: words("variable_declarator.name"),
    isVariable: (name) =>
      is(name.parent, "methodReference")
        ? name.parent?.children[0] === name
        : !NOT_VARIABLES.has(roleOf(name)),
  },
  writes: {
    variable_declarator: NAME_FROM_VALUE,
    assignment_expression: LEFT_FROM_RIGHT,
    update_expression: {},
    enhanced_for_statement: NAME_FROM_VALUE,
    resource: NAME_FROM_VALUE,
    formal_parameter: { target: "name" },
    catch_formal_parameter: { target: "name" },
    lambda_expression: { target: "parameters" },
  },
  selfNames: ["this"],
  readImports: (node) =>
    is(node, "import")
      ? [
          {
            module: node.text.replace(/^import\s+(?:static\s+)?|;$/g, ""),
            names: namesImported(node).slice(-1),
          },
        ]
      : [],
  library,
  main: "main",
};
