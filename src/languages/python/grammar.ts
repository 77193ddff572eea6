import type { Grammar, Import, Node, ParsedProgram } from "../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../syntax/nodes.js";
import { contains, is, roleOf } from "../../syntax/program.js";
import { findBinding } from "../../syntax/scopes.js";
import { words } from "../../syntax/syntax.js";
import {
  LEFT_FROM_RIGHT,
  NAME_FROM_VALUE,
  nameChildren,
  namesImported,
  USUAL_KINDS,
  USUAL_LAYOUT,
} from "../shared/grammar.js";
import { definesAllNames } from "./defined-names.js";
import { library } from "./library.js";

const COMPREHENSIONS = "list_comprehension set_comprehension dictionary_comprehension generator_expression";

export const grammar: Grammar = {
  kinds: {
    ...USUAL_KINDS,
    memberName: "attribute.attribute keyword_argument.name",
    function: "function_definition lambda",
    lambda: "lambda",
    class: "class_definition",
    import: "import_statement import_from_statement",
    decoration: "decorated_definition",
    preamble: "future_import_statement",
    statement: "*_statement block. !case_clause",
    block: "module block",
    body: "block",
    empty: "pass_statement",
    elseIf: "elif_clause",
    loop: "for_statement while_statement",
    iteration: "for_statement for_in_clause",
    match: "match_statement",
    case: "case_clause",
    handler: "except_clause",
    throw: "raise_statement",
    assignment: "assignment augmented_assignment",
    innerAssignment: "named_expression",
    unary: "unary_operator not_operator",
    binary: "binary_operator boolean_operator comparison_operator",
    ternary: "conditional_expression",
    call: "call",
    indexing: "subscript",
    member: "attribute",
    comprehension: "*_comprehension",
    list: "expression_list",
    string: "string",
    proseString: "string concatenated_string",
    interpolation: "interpolation",
    number: "integer float",
    placeholder: "none ellipsis",
    listLiteral: "list list_comprehension",
    mapLiteral: "dictionary dictionary_comprehension",
    tuple: "tuple",
    pair: "pair",
    literal: "list concatenated_string generator_expression",
    spread: "keyword_argument *_splat",
    initializer: "assignment",
    sliceBound: "slice.",
    annotation: "type",
    inert: "type import_* pass_statement",
    layout: `${USUAL_LAYOUT} assignment`,
    effect: `named_expression await yield delete_statement ${COMPREHENSIONS}`,
    concurrent: "yield await 'async'",
    fixedName: "global_statement. nonlocal_statement. delete_statement.",
  },
  nameFields,
  scopes: {
    openers: words(`class_definition ${COMPREHENSIONS}`),
    binders: {
      parameter: words("parameters. lambda_parameters."),
      local: words(`assignment.left augmented_assignment.left for_statement.left for_in_clause.left
        as_pattern.alias named_expression.name case_pattern. keyword_pattern. splat_pattern. union_pattern.`),
      fixed: words(`function_definition.name class_definition.name aliased_import.alias import_statement.name
        import_from_statement.name`),
    },
    patterns: words(`pattern_list. tuple_pattern. list_pattern. list_splat_pattern. dictionary_splat_pattern.
      typed_parameter. default_parameter.name typed_default_parameter.name as_pattern_target. tuple. list.
      parenthesized_expression. dotted_name.`),
    isVisibleThroughout: true,
    outward: { global_statement: "file", nonlocal_statement: "function" },
    isVariable,
    // `case Colour.RED` reads a name.
    declares: (binder, target) =>
      !binder.type.endsWith("_pattern") || target.type !== "dotted_name" || target.children.length === 1,
    skips: ({ binder }, scope) => binder.type === "named_expression" && isComprehension(scope),
    isHiddenFrom,
  },
  writes: {
    assignment: LEFT_FROM_RIGHT,
    augmented_assignment: LEFT_FROM_RIGHT,
    named_expression: NAME_FROM_VALUE,
    for_statement: LEFT_FROM_RIGHT,
    for_in_clause: LEFT_FROM_RIGHT,
    as_pattern: { target: "alias" },
    parameters: {},
    lambda_parameters: {},
  },
  selfNames: ["self", "cls"],
  readImports,
  definesAllNames,
  library,
  scriptGuard: /^\(*__name__\s*==\s*.__main__.\)*$/,
};

function nameFields(node: Node): void {
  if (node.type === "conditional_expression") nameChildren(node, "consequence", "condition", "alternative");
  if (node.type === "if_clause") nameChildren(node, "condition");
  if (node.type === "as_pattern" && node.parent?.type === "case_pattern")
    nameChildren(node, "value", "alias");
  if (node.type === "slice") {
    const secondColon = node.children.filter(({ type }) => type === ":")[1];
    for (const part of namedChildren(node))
      if (secondColon && part.start >= secondColon.end) part.field = "step";
  }
}

function isComprehension({ type }: Node): boolean {
  return type.endsWith("_comprehension") || type === "generator_expression";
}

function isVariable(name: Node): boolean {
  const { parent } = name;
  const isFirst = parent?.children[0] === name;
  if (parent?.type === "dotted_name")
    return isFirst && parent.field !== "module_name" && roleOf(parent) !== "aliased_import.name";
  return parent?.type !== "keyword_pattern" || !isFirst;
}

/** Defaults, annotations and a comprehension's first sequence are evaluated in the scope around them. */
function isHiddenFrom(program: ParsedProgram, scope: Node, node: Node, inner: Node[]): boolean {
  // What is nested in a class does not see the class's names.
  if (is(scope, "class") && inner.length > 0) return true;
  if (isComprehension(scope)) {
    const sequence = childOf(childOfType(scope, "for_in_clause"), "right");
    return !!sequence && contains(sequence, node);
  }
  if (contains(childOf(scope, "body") ?? scope, node)) return false;
  const binding = findBinding(program, node);
  return binding?.kind !== "parameter" || binding.binder.parent !== scope;
}

function readImports(node: Node): Import[] {
  if (node.type === "import_from_statement")
    return [{ module: childOf(node, "module_name")?.text ?? "", names: namesImported(node) }];
  if (node.type !== "import_statement") return [];
  return namedChildren(node).map((each) => ({
    module: (childOf(each, "name") ?? each).text,
    names: namesImported(each),
  }));
}
