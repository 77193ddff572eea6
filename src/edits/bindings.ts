/** Which names are variables, and which of those occurrences declare one. Roles are as in `roleOf`. */

import type { Dialect } from "../languages/dialect.js";
import { childOf, namedChildren } from "../syntax/nodes.js";
import { wordSet } from "./grammar.js";
import { enclosing, type Node, type Program, roleOf } from "./tree.js";

/** "fixed" is for functions, classes, imports and fields. */
export type VariableKind = "parameter" | "local" | "fixed";

interface Rules {
  names: Set<string>;
  /** Roles in which a name is not a variable. */
  members: Set<string>;
  /** Roles through which a declaration reaches the names in a pattern. */
  patterns: Set<string>;
  binders: Record<VariableKind, Set<string>>;
  /** Besides functions and the file. */
  scopes: Set<string>;
}

export const COMPREHENSIONS = wordSet(
  "list_comprehension set_comprehension dictionary_comprehension generator_expression",
);

export const RULES: Record<Dialect, Rules> = {
  python: {
    names: wordSet("identifier"),
    members: wordSet("attribute.attribute keyword_argument.name"),
    patterns:
      wordSet(`pattern_list. tuple_pattern. list_pattern. list_splat_pattern. dictionary_splat_pattern.
      typed_parameter. default_parameter.name typed_default_parameter.name as_pattern_target. tuple. list.
      parenthesized_expression. dotted_name.`),
    binders: {
      parameter: wordSet("parameters. lambda_parameters."),
      local: wordSet(`assignment.left augmented_assignment.left for_statement.left for_in_clause.left
        as_pattern.alias named_expression.name case_pattern. keyword_pattern. splat_pattern. union_pattern.`),
      fixed:
        wordSet(`function_definition.name class_definition.name aliased_import.alias import_statement.name
        import_from_statement.name`),
    },
    scopes: new Set(["class_definition", ...COMPREHENSIONS]),
  },
  javascript: {
    names: wordSet("identifier shorthand_property_identifier shorthand_property_identifier_pattern"),
    members: new Set(),
    patterns: wordSet(`object_pattern. array_pattern. rest_pattern. pair_pattern.value assignment_pattern.left
      object_assignment_pattern.left required_parameter.pattern optional_parameter.pattern`),
    binders: {
      parameter: wordSet("formal_parameters. arrow_function.parameter"),
      local: wordSet("variable_declarator.name for_in_statement.left catch_clause.parameter"),
      fixed: wordSet(`function_declaration.name generator_function_declaration.name class_declaration.name
        function_expression.name import_clause. import_specifier.name import_specifier.alias namespace_import.`),
    },
    scopes: wordSet("statement_block for_statement for_in_statement catch_clause switch_body"),
  },
  java: {
    names: wordSet("identifier"),
    members: wordSet(`field_access.field method_invocation.name method_declaration.name class_declaration.name
      constructor_declaration.name scoped_identifier.scope scoped_identifier.name labeled_statement.
      break_statement. continue_statement. element_value_pair.key annotation.name marker_annotation.name`),
    patterns: wordSet("variable_declarator.name"),
    binders: {
      parameter: wordSet(
        "formal_parameter.name spread_parameter. inferred_parameters. lambda_expression.parameters",
      ),
      local: wordSet(`local_variable_declaration.declarator enhanced_for_statement.name resource.name
        catch_formal_parameter.name instanceof_expression.name type_pattern. record_pattern_component.`),
      fixed: wordSet("field_declaration.declarator"),
    },
    scopes: wordSet(`block for_statement enhanced_for_statement catch_clause switch_block class_body
      try_with_resources_statement record_declaration`),
  },
  cpp: {
    // The grammar takes the `n` of `vector<int> v(n)` for a type.
    names: wordSet("identifier type_identifier"),
    members: wordSet("qualified_identifier.name"),
    patterns: wordSet(`init_declarator.declarator pointer_declarator.declarator array_declarator.declarator
      reference_declarator. function_declarator.declarator structured_binding_declarator.
      parenthesized_declarator.`),
    binders: {
      parameter: wordSet("parameter_declaration.declarator optional_parameter_declaration.declarator"),
      local: wordSet("declaration.declarator for_range_loop.declarator"),
      fixed: wordSet("function_definition.declarator"),
    },
    scopes: wordSet(`compound_statement for_statement for_range_loop if_statement while_statement
      switch_statement catch_clause field_declaration_list`),
  },
  go: {
    names: wordSet("identifier"),
    members: new Set(),
    patterns: wordSet("expression_list."),
    binders: {
      parameter: wordSet("parameter_declaration.name variadic_parameter_declaration.name"),
      local: wordSet(`short_var_declaration.left var_spec.name const_spec.name range_clause.left
        receive_statement.left type_switch_statement.alias`),
      fixed: wordSet("function_declaration.name"),
    },
    scopes: wordSet(`block for_statement if_statement expression_switch_statement type_switch_statement
      expression_case type_case default_case communication_case function_type method_elem`),
  },
};

export function isVariableName({ dialect }: Program, node: Node): boolean {
  const { names, members } = RULES[dialect];
  if (!names.has(node.type) || members.has(roleOf(node))) return false;
  const isFirst = node.parent?.children[0] === node;
  switch (node.parent?.type) {
    case "dotted_name":
      return isFirst && node.parent.field !== "module_name" && roleOf(node.parent) !== "aliased_import.name";
    case "method_reference":
      return isFirst;
    case "keyword_pattern":
      return !isFirst;
    case "template_function":
      return node.parent.parent?.type !== "qualified_identifier";
    default:
      return !(dialect === "go" && (node.text === "_" || keyKindOf(node) === "field"));
  }
}

/** What the key of a Go literal is. Where the literal's type is left out or defined elsewhere, it may be either. */
export function keyKindOf(name: Node): "field" | "value" | "either" {
  if (!name.parent || roleOf(name.parent) !== "keyed_element.key") return "value";
  const literal = name.parent.parent?.parent?.parent;
  let type = childOf(literal, "type");
  if (type?.type === "type_identifier") {
    const specs = namedChildren(enclosing(name, wordSet("source_file"))).flatMap(namedChildren);
    type = childOf(
      specs.find((spec) => spec.type === "type_spec" && childOf(spec, "name")?.text === type?.text),
      "type",
    );
  }
  if (type?.type === "struct_type") return "field";
  return /^(map|slice|array)_type$/.test(type?.type ?? "") ? "value" : "either";
}

/** The node that declares this name, if this occurrence is a declaration. */
export function binderOf(program: Program, name: Node): { binder: Node; kind: VariableKind } | undefined {
  const { patterns, binders } = RULES[program.dialect];
  if (name.type === "type_identifier") return undefined;
  let target = name;
  while (target.parent && patterns.has(roleOf(target))) target = target.parent;
  const binder = target.parent;
  const kind = (["parameter", "local", "fixed"] as const).find((each) => binders[each].has(roleOf(target)));
  if (binder?.type === "as_pattern" && binder.parent?.type === "case_pattern")
    return { binder, kind: "local" };
  return binder && kind && declares(program, binder, target) ? { binder, kind } : undefined;
}

function declares({ dialect }: Program, binder: Node, target: Node): boolean {
  if (binder.type === "for_in_statement") return !!childOf(binder, "kind");
  if (binder.type === "range_clause" || binder.type === "receive_statement")
    return binder.children.some(({ type }) => type === ":=");
  // `case Colour.RED` reads a name.
  if (binder.type.endsWith("_pattern") && target.type === "dotted_name") return target.children.length === 1;
  if (dialect === "cpp" && binder.type.endsWith("parameter_declaration")) {
    // In `vector<int> v(a * b)`, `b` only looks like a parameter.
    const owner = enclosing(
      binder,
      wordSet("function_definition lambda_expression catch_clause declaration"),
    );
    return owner !== undefined && owner.type !== "declaration";
  }
  return true;
}
