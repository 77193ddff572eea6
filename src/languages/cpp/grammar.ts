import type { Grammar } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { enclosing, is, within } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import { LEFT_FROM_RIGHT, USUAL_KINDS, USUAL_LAYOUT, unquote } from "../shared/grammar.js";
import { library } from "./library.js";

const OWN_HEADER = /^"(?!bits\/|std|math|string|assert|ctype|limits).*\.h(?:pp)?"$/;

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    name: "*identifier !qualified_identifier",
    // The grammar takes the `n` of `vector<int> v(n)` for a type.
    variableName: "identifier type_identifier",
    memberName: "qualified_identifier.name",
    qualifiedName: "qualified_identifier",
    macroName: "preproc_def.name",
    function: "function_definition lambda_expression",
    lambda: "lambda_expression",
    template: "template_declaration",
    import: "preproc_include",
    statement: `*_statement compound_statement. declaration for_range_loop !compound_statement !init_statement
      !init_statement. !for_statement.initializer`,
    block: "compound_statement case_statement",
    body: "compound_statement",
    classBody: "field_declaration_list",
    declaration: "declaration",
    loop: "for_statement for_range_loop while_statement do_statement",
    countingLoop: "for_statement",
    iteration: "for_range_loop",
    switch: "switch_statement",
    case: "case_statement",
    labelled: "labeled_statement case_statement",
    ternary: "conditional_expression",
    comma: "comma_expression",
    construction: "new_expression",
    indexing: "subscript_expression",
    member: "field_expression",
    typed: "cast_expression",
    parentheses: "parenthesized_expression condition_clause",
    string: "string_literal raw_string_literal",
    rawString: "raw_string_literal",
    character: "char_literal",
    number: "number_literal",
    pair: "initializer_list",
    literal: "*_literal compound_literal_expression concatenated_string",
    head: "condition_clause",
    initializer: "init_declarator",
    caseLabel: "case_statement.value",
    annotation: "template_argument_list",
    macroText: "preproc_arg",
    inert: "preproc_include using_declaration",
    layout: `${USUAL_LAYOUT} compound_statement`,
    // A shift may read or write a stream.
    effect: "new_expression delete_expression co_* '<<' '>>'",
    anchored: `goto_statement labeled_statement storage_class_specifier struct_specifier class_specifier enum_specifier
      type_definition alias_declaration using_declaration preproc_*`,
    fixedName: "lambda_capture_*.*",
  },
  scopes: {
    openers:
      words(`compound_statement for_statement for_range_loop if_statement while_statement switch_statement
      catch_clause field_declaration_list`),
    binders: {
      parameter: words("parameter_declaration.declarator optional_parameter_declaration.declarator"),
      local: words("declaration.declarator for_range_loop.declarator"),
      fixed: words("function_definition.declarator"),
    },
    patterns: words(`init_declarator.declarator pointer_declarator.declarator array_declarator.declarator
      reference_declarator. function_declarator.declarator structured_binding_declarator.
      parenthesized_declarator.`),
    isVariable: ({ parent }) => parent?.type !== "template_function" || !is(parent.parent, "qualifiedName"),
    // In `vector<int> v(a * b)`, `b` only looks like a parameter.
    declares: (binder) =>
      !binder.type.endsWith("parameter_declaration") ||
      is(enclosing(binder, "function", "handler", "declaration"), "function", "handler"),
  },
  writes: {
    declaration: { target: "declarator" },
    init_declarator: { target: "declarator", value: "value" },
    assignment_expression: LEFT_FROM_RIGHT,
    update_expression: {},
    for_range_loop: { target: "declarator", value: "right" },
    parameter_declaration: { target: "declarator" },
    optional_parameter_declaration: { target: "declarator", value: "default_value" },
  },
  selfNames: ["this"],
  findDeclaredName(definition) {
    const declarator = childOf(definition, "declarator");
    const parts = declarator ? within(declarator) : [];
    return childOf(
      parts.find(({ type }) => type === "function_declarator"),
      "declarator",
    );
  },
  readImports(node) {
    const path = node.type === "preproc_include" ? childOf(node, "path") : undefined;
    // The quotes stay on a header of the program's own.
    return path ? [{ module: OWN_HEADER.test(path.text) ? path.text : unquote(path), names: [] }] : [];
  },
  library,
  main: "main",
};
