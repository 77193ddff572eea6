/** TypeScript's grammar extends JavaScript's, so this one serves both. */

import { readCall } from "../../syntax/expressions.js";
import type { Grammar, Import, Node, ParsedProgram } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { is } from "../../syntax/program.js";
import { words } from "../../syntax/syntax.js";
import {
  LEFT_FROM_RIGHT,
  NAME_FROM_VALUE,
  namesImported,
  USUAL_KINDS,
  USUAL_LAYOUT,
  unquote,
} from "../shared/grammar.js";
import { library } from "./library.js";
import { findUndefinedNames } from "./undefined-names.js";

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    name: "*identifier shorthand_property_identifier_pattern !nested_*",
    variableName: "identifier shorthand_property_identifier shorthand_property_identifier_pattern",
    function: `function_declaration function_expression arrow_function method_definition generator_function
      generator_function_declaration`,
    lambda: "arrow_function",
    hoistedFunction: "*function_declaration",
    class: "class_declaration",
    import: "import_statement",
    decoration: "export_statement",
    preamble: "hash_bang_line",
    shebang: "hash_bang_line",
    statement: `*_statement statement_block. lexical_declaration variable_declaration !empty_statement
      !for_statement.initializer`,
    block: "program statement_block switch_case switch_default",
    body: "statement_block",
    classBody: "class_body",
    declaration: "lexical_declaration variable_declaration",
    functionWide: "variable_declaration",
    loop: "for_statement for_in_statement while_statement do_statement",
    countingLoop: "for_statement",
    iteration: "for_in_statement",
    switch: "switch_statement",
    case: "switch_case switch_default",
    assignment: "assignment_expression augmented_assignment_expression",
    ternary: "ternary_expression",
    comma: "sequence_expression",
    construction: "new_expression",
    indexing: "subscript_expression",
    member: "member_expression",
    string: "string template_string",
    proseString: "string",
    number: "number",
    listLiteral: "array",
    tuple: "array",
    pair: "pair",
    literal: "array function_expression generator_function class",
    arguments: "arguments",
    spread: "spread_element",
    initializer: "variable_declarator",
    pattern: "array_pattern object_pattern pair_pattern rest_pattern",
    annotation: "type_annotation type_parameters type_arguments array_type",
    layout: `${USUAL_LAYOUT} export_statement`,
    effect: "await_expression yield_expression new_expression 'delete'",
    concurrent: "yield_expression 'await' 'async'",
    anchored:
      "labeled_statement class_declaration enum_declaration interface_declaration type_alias_declaration",
    fixedName: "export_specifier.* export_statement.*",
  },
  scopes: {
    openers: words("statement_block for_statement for_in_statement catch_clause switch_body class"),
    binders: {
      parameter: words("formal_parameters. arrow_function.parameter"),
      local: words("variable_declarator.name for_in_statement.left catch_clause.parameter"),
      fixed: words(`function_declaration.name generator_function_declaration.name class_declaration.name
        function_expression.name generator_function.name class.name enum_declaration.name internal_module.name
        import_clause. import_specifier.name import_specifier.alias namespace_import. import_require_clause.`),
    },
    patterns: words(`object_pattern. array_pattern. rest_pattern. pair_pattern.value assignment_pattern.left
      object_assignment_pattern.left required_parameter.pattern optional_parameter.pattern`),
    isVisibleThroughout: true,
    declares: (binder) => !is(binder, "iteration") || childOf(binder, "kind") !== undefined,
    skips: ({ binder }, scope) =>
      !is(scope, "function") &&
      (is(binder.parent, "functionWide") || childOf(binder, "kind")?.type === "var"),
  },
  writes: {
    variable_declarator: NAME_FROM_VALUE,
    assignment_expression: LEFT_FROM_RIGHT,
    augmented_assignment_expression: LEFT_FROM_RIGHT,
    update_expression: {},
    for_in_statement: LEFT_FROM_RIGHT,
    formal_parameters: {},
    arrow_function: { target: "parameter" },
    catch_clause: { target: "parameter" },
  },
  selfNames: ["this"],
  readImports,
  scriptGuard: /^\(*require\.main\s*===?\s*module\)*$/,
  library,
  main: "main",
  findSyntaxError,
  findUndefinedNames,
};

function readImports(node: Node): Import[] {
  const moduleAt = (path: Node | undefined): string => unquote(path).replace(/^node:/, "");
  if (is(node, "import")) return [{ module: moduleAt(childOf(node, "source")), names: namesImported(node) }];
  const call = readCall(node);
  return call?.name.text === "require" ? [{ module: moduleAt(call.args[0]), names: [] }] : [];
}

async function findSyntaxError({ source }: ParsedProgram): Promise<string | undefined> {
  const { parse } = await import("acorn");
  const options = {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
  } as const;
  const asScript = catchSyntaxError(() => parse(source, options));
  return asScript && catchSyntaxError(() => parse(source, { ...options, sourceType: "module" })) && asScript;
}

export function catchSyntaxError(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    return (error as Error).message.replace(/\((?<line>\d+):\d+\)$/, "(line $<line>)");
  }
}
