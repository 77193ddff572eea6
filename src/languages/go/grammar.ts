import type { Grammar, Node } from "../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../syntax/nodes.js";
import { is, roleOf } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import { LEFT_FROM_RIGHT, NAME_FROM_VALUE, USUAL_KINDS, USUAL_LAYOUT, unquote } from "../shared/grammar.js";
import { library } from "./library.js";

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    name: "*identifier",
    function: "function_declaration method_declaration func_literal",
    import: "import_declaration",
    preamble: "package_clause",
    statement: "*_statement statement_list. var_declaration const_declaration !empty_statement !for_clause.*",
    block: "statement_list",
    body: "block",
    declaration: "short_var_declaration var_declaration const_declaration",
    loop: "for_statement",
    countingLoop: "for_statement for_clause",
    iteration: "range_clause",
    switch: "expression_switch_statement type_switch_statement select_statement",
    case: "*_case",
    assignment: "assignment_statement",
    update: "inc_statement dec_statement",
    indexing: "index_expression",
    member: "selector_expression",
    typed: "composite_literal type_conversion_expression",
    list: "expression_list",
    string: "interpreted_string_literal raw_string_literal",
    rawString: "raw_string_literal",
    character: "rune_literal",
    number: "int_literal float_literal",
    pair: "keyed_element",
    literal: "*_literal",
    spread: "variadic_argument",
    head: "for_clause range_clause",
    initializer: "short_var_declaration var_spec const_spec",
    pattern: "expression_list",
    caseLabel: "expression_case.value",
    sliceBound: "slice_expression.start slice_expression.end",
    annotation: "array_type type_arguments",
    layout: `${USUAL_LAYOUT} statement_list`,
    effect: "'<-'",
    concurrent: "go_statement",
    anchored: "goto_statement labeled_statement type_declaration",
  },
  nameFields(node) {
    const [first] = node.type === "for_statement" ? namedChildren(node) : [];
    if (first?.field === null && !first.type.endsWith("_clause")) first.field = "condition";
  },
  scopes: {
    openers: words(`block for_statement if_statement expression_switch_statement type_switch_statement
      expression_case type_case default_case communication_case function_type method_elem`),
    binders: {
      parameter: words("parameter_declaration.name variadic_parameter_declaration.name"),
      local: words(`short_var_declaration.left var_spec.name const_spec.name range_clause.left
        receive_statement.left type_switch_statement.alias`),
      fixed: words("function_declaration.name"),
    },
    patterns: words("expression_list."),
    isVariable: (name) => name.text !== "_" && classifyKey(name) !== "field",
    declares: (binder) =>
      !["range_clause", "receive_statement"].includes(binder.type) || childOfType(binder, ":=") !== undefined,
  },
  writes: {
    short_var_declaration: LEFT_FROM_RIGHT,
    assignment_statement: LEFT_FROM_RIGHT,
    var_spec: NAME_FROM_VALUE,
    const_spec: NAME_FROM_VALUE,
    range_clause: LEFT_FROM_RIGHT,
    inc_statement: {},
    dec_statement: {},
    parameter_declaration: { target: "name" },
    variadic_parameter_declaration: { target: "name" },
  },
  readImports: (node) =>
    node.type === "import_spec" ? [{ module: unquote(childOf(node, "path")), names: [] }] : [],
  library,
  main: "main",
};

/** What the key of a literal is. Where the literal's type is left out or defined elsewhere, it may be either. */
export function classifyKey(name: Node): "field" | "value" | "either" {
  if (!name.parent || roleOf(name.parent) !== "keyed_element.key") return "value";
  const literal = name.parent.parent?.parent?.parent;
  let type = childOf(literal, "type");
  if (is(type, "typeName")) {
    let file = name;
    while (file.parent) file = file.parent;
    const specs = namedChildren(file).flatMap((declaration) => namedChildren(declaration));
    type = childOf(
      specs.find((spec) => spec.type === "type_spec" && childOf(spec, "name")?.text === type?.text),
      "type",
    );
  }
  if (type?.type === "struct_type") return "field";
  return /^(map|slice|array)_type$/.test(type?.type ?? "") ? "value" : "either";
}
