/** Where the values of a program's variables come from. Variables are told apart by name, not by scope. */

import type { ParsedLanguage } from "../languages/dialect.js";
import { preorder, type SyntaxNode, type SyntaxTree } from "../syntax/tree.js";

export interface Flow {
  kind: "read" | "write";
  variable: string;
  /** For a write, the variables that the value is computed from. Writes of one value share the list. */
  sources: string[];
  /** Where in the source it happens. */
  at: number;
}

/** By type of node, the fields that hold what is written and its value. Without a target, every child is written. */
type Bindings = Record<string, [target?: string, value?: string]>;

const JAVASCRIPT: Bindings = {
  variable_declarator: ["name", "value"],
  assignment_expression: ["left", "right"],
  augmented_assignment_expression: ["left", "right"],
  update_expression: [],
  for_in_statement: ["left", "right"],
  formal_parameters: [],
  arrow_function: ["parameter"],
  catch_clause: ["parameter"],
};
const CPP: Bindings = {
  declaration: ["declarator"],
  init_declarator: ["declarator", "value"],
  assignment_expression: ["left", "right"],
  update_expression: [],
  for_range_loop: ["declarator", "right"],
  parameter_declaration: ["declarator"],
  optional_parameter_declaration: ["declarator", "default_value"],
};

const BINDINGS: Record<ParsedLanguage, Bindings> = {
  python: {
    assignment: ["left", "right"],
    augmented_assignment: ["left", "right"],
    named_expression: ["name", "value"],
    for_statement: ["left", "right"],
    for_in_clause: ["left", "right"],
    as_pattern: ["alias"],
    parameters: [],
    lambda_parameters: [],
  },
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  java: {
    variable_declarator: ["name", "value"],
    assignment_expression: ["left", "right"],
    update_expression: [],
    enhanced_for_statement: ["name", "value"],
    resource: ["name", "value"],
    formal_parameter: ["name"],
    catch_formal_parameter: ["name"],
    lambda_expression: ["parameters"],
  },
  c: CPP,
  cpp: CPP,
  go: {
    short_var_declaration: ["left", "right"],
    assignment_statement: ["left", "right"],
    var_spec: ["name", "value"],
    const_spec: ["name", "value"],
    range_clause: ["left", "right"],
    inc_statement: [],
    dec_statement: [],
    parameter_declaration: ["name"],
    variadic_parameter_declaration: ["name"],
  },
};

const IDENTIFIER = /^(identifier|shorthand_property_identifier(_pattern)?)$/;
/** Names of members, methods and keyword arguments, which some grammars call identifiers too. */
const NOT_A_VARIABLE =
  /^(attribute\.attribute|keyword_argument\.name|field_access\.field|method_invocation\.name|qualified_identifier\.name)$/;
/** Writing to `a[i]` or `a.b` writes to `a`, which is the first child. */
const ACCESS =
  /^(subscript|attribute|(array|field)_access|(member|subscript|field|index|selector)_expression|(array|function)_declarator|call(_expression)?|method_invocation)$/;
/** Types and default values stand among the names in a list of parameters. */
const NOT_A_TARGET = /^(type|value|right)$/;
const UPDATE_OPERATOR = /^([^:]+=|\+\+|--)$/;

/** Every read and write of a variable, in source order. */
export function dataFlow({ root, source }: SyntaxTree, language: ParsedLanguage): Flow[] {
  const bindings = BINDINGS[language];
  const nameOf = ({ start, end }: SyntaxNode): string => source.slice(start, end);
  const nodes = preorder([root]);
  const writes = nodes.flatMap((node) =>
    Object.hasOwn(bindings, node.type) ? writesOf(node, bindings) : [],
  );
  const written = new Set(writes.flatMap(({ targets }) => targets));
  const variables = new Set([...written].map(nameOf));
  const members = new Set(
    nodes.flatMap(({ type, children }) =>
      children.filter(({ field }) => NOT_A_VARIABLE.test(`${type}.${field}`)),
    ),
  );
  const isVariable = (node: SyntaxNode): boolean =>
    IDENTIFIER.test(node.type) && !members.has(node) && variables.has(nameOf(node));
  const flowAt = (node: SyntaxNode, kind: Flow["kind"], sources: string[]): Flow => ({
    kind,
    variable: nameOf(node),
    sources,
    at: node.start,
  });
  return [
    ...writes.flatMap(({ targets, from }) => {
      const sources = [...new Set(preorder(from).filter(isVariable).map(nameOf))];
      return targets.map((target) => flowAt(target, "write", sources));
    }),
    ...nodes.filter((node) => isVariable(node) && !written.has(node)).map((node) => flowAt(node, "read", [])),
  ].sort((a, b) => a.at - b.at);
}

function writesOf(node: SyntaxNode, bindings: Bindings): { targets: SyntaxNode[]; from: SyntaxNode[] }[] {
  const [targetField, valueField] = bindings[node.type] ?? [];
  const targets = node.children
    .filter(({ field }) => targetField === undefined || field === targetField)
    .flatMap((child) => namesWritten(child, bindings));
  const values = node.children.filter(({ field }) => field === valueField);
  const isUpdate = node.children.some(({ named, type }) => !named && UPDATE_OPERATOR.test(type));
  // In `a, b = b, a + b` each name has a value of its own.
  const listed = /^(expression_list|tuple|array)$/.test(values[0]?.type ?? "")
    ? values.flatMap(({ children }) => children.filter(({ named }) => named))
    : [];
  if (isUpdate) return [{ targets, from: [...targets, ...values] }];
  return listed.length === targets.length
    ? targets.map((target, at) => ({ targets: [target], from: listed.slice(at, at + 1) }))
    : [{ targets, from: values }];
}

function namesWritten(node: SyntaxNode, bindings: Bindings): SyntaxNode[] {
  if (IDENTIFIER.test(node.type)) return [node];
  // A binding within a binding reports its own names.
  if (Object.hasOwn(bindings, node.type)) return [];
  const parts = ACCESS.test(node.type)
    ? node.children.slice(0, 1)
    : node.children.filter(({ field }) => node.type === "pair_pattern" || !NOT_A_TARGET.test(field ?? ""));
  return parts.flatMap((part) => namesWritten(part, bindings));
}
