import { readCall } from "../../syntax/expressions.js";
import type { Grammar } from "../../syntax/grammar.js";
import { words } from "../../syntax/syntax.js";
import { LEFT_FROM_RIGHT, USUAL_LAYOUT, unquote } from "../shared/grammar.js";
import { library } from "./library.js";

/** The usual names of the fields that this grammar calls otherwise, by the type of their node. */
const FIELDS: Record<string, Record<string, string>> = {
  call: { method: "name", receiver: "object" },
  if_modifier: { body: "consequence" },
};

export const grammar: Grammar = {
  kinds: {
    // `f(key:)` reads the variable `key`.
    name: "identifier constant *_variable self super yield hash_key_symbol heredoc_beginning subshell",
    identifier: "identifier",
    variableName: "identifier",
    memberName: "call.name",
    function: "method singleton_method lambda",
    class: "class module",
    body: "body_statement block_body then lambda.body",
    if: "if if_modifier",
    elseIf: "elsif",
    loop: "for while",
    case: "when",
    return: "return",
    assignment: "assignment operator_assignment",
    unary: "unary",
    binary: "binary",
    ternary: "conditional",
    call: "call",
    arguments: "argument_list",
    indexing: "element_reference",
    string: "string",
    number: "integer float",
    boolean: "true false",
    pair: "pair",
    initializer: "assignment",
    layout: `${USUAL_LAYOUT} parenthesized_statements body_statement block_body then assignment return argument_list`,
  },
  nameFields({ type, children }) {
    const renamed = FIELDS[type];
    if (renamed) for (const child of children) child.field = renamed[child.field ?? ""] ?? child.field;
  },
  scopes: {
    openers: words("block do_block class module"),
    binders: {
      parameter: words("method_parameters. lambda_parameters."),
      local: words(
        "assignment.left operator_assignment.left for.pattern block_parameters. exception_variable.",
      ),
      fixed: new Set(),
    },
    patterns:
      words(`optional_parameter.name splat_parameter.name keyword_parameter.name hash_splat_parameter.name
      block_parameter.name destructured_parameter. left_assignment_list. rest_assignment.`),
  },
  writes: {
    assignment: LEFT_FROM_RIGHT,
    operator_assignment: LEFT_FROM_RIGHT,
    for: { target: "pattern", value: "value" },
    method_parameters: {},
    lambda_parameters: {},
    block_parameters: {},
  },
  returnsLastValue: true,
  readImports(node) {
    const { name, args = [] } = readCall(node) ?? {};
    if (name?.text === "require_relative") return [{ module: `./${unquote(args[0])}`, names: [] }];
    return name?.text === "require" ? [{ module: unquote(args[0]), names: [] }] : [];
  },
  library,
};
