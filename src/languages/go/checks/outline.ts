import { addToGroup } from "../../../base/group-by.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import {
  type Outline,
  type Routine,
  segmentsOf,
  UNKNOWN,
  type Value,
} from "../../../syntax/outline/outline.js";
import { readPath } from "../../../syntax/outline/paths.js";
import type { OutlineReader, Place } from "../../../syntax/outline/reader.js";
import {
  addAssignment,
  addVariable,
  dottedName,
  enterRoutine,
  enterType,
  fieldText,
  notePackageLine,
  noteStructure,
  unquoted,
} from "../../../syntax/outline/record.js";
import { readValue } from "../../../syntax/outline/values.js";
import { NAMES, values } from "./values.js";

/** In `a, err := f()`, the call stands for its first result. */
function valuesOf(list: Node | undefined, at: Place): Value[] {
  return namedChildren(list).map((each) => readValue(each, at));
}

function noteSpec(node: Node, at: Place): void {
  const isConstant = node.type === "const_spec";
  const given = valuesOf(childOf(node, "value"), at);
  // A constant without a value repeats the one above it.
  const above = isConstant && given.length === 0 ? at.outline.variables.at(-1) : undefined;
  for (const [index, name] of childrenIn(node, "name").entries()) {
    const value = given[index] ?? (above || given.length > 0 ? UNKNOWN : undefined);
    addVariable(name, at, { type: fieldText(node, "type") ?? above?.type, value, isConstant });
  }
}

function noteBinding(node: Node, at: Place): void {
  const isDeclaration = childOfType(node, ":=") !== undefined;
  const givesValues = /^(?:short_var|assignment)/.test(node.type) && childOfType(node, ":=", "=");
  const given = givesValues ? valuesOf(childOf(node, "right"), at) : [];
  for (const [index, target] of namedChildren(childOf(node, "left", "alias")).entries()) {
    const value = given[index] ?? UNKNOWN;
    if (isDeclaration) addVariable(target, at, { role: "local", value });
    else addAssignment(target, value, at);
  }
}

function parametersOf(list: Node | undefined, _at: Place): Routine["parameters"] {
  return namedChildren(list).flatMap((group) => {
    const type = (group.type.startsWith("variadic") ? "[]" : "") + fieldText(group, "type");
    const names = childrenIn(group, "name").map((name) => name.text);
    return (names.length > 0 ? names : [""]).map((name) => ({ name, type }));
  });
}

function enterFunction(node: Node, at: Place): Place {
  const [receiver] = namedChildren(childOf(node, "receiver"));
  const result = childOf(node, "result");
  const results =
    result?.type === "parameter_list" ? parametersOf(result, at).map(({ type }) => type) : [result?.text];
  return enterRoutine(node, at, {
    name: fieldText(node, "name") ?? "",
    parameters: parametersOf(childOf(node, "parameters"), at),
    returns: results.length > 1 ? `(${results.join(", ")})` : (results[0] ?? "void"),
    ...(receiver && {
      owner: readPath(childOf(receiver, "type"), at).at(-1),
      receiver: fieldText(receiver, "name"),
    }),
  });
}

function enterTypeSpec(node: Node, at: Place): Place {
  const name = childOf(node, "name") ?? node;
  const body = childOf(node, "type");
  if (body?.type === "struct_type") return enterType(name, at);
  if (body?.type === "interface_type") {
    const embedded = namedChildren(body).filter(({ type }) => type === "type_elem");
    return enterType(name, at, { kind: "interface", bases: embedded.map((each) => dottedName(each, at)) });
  }
  return enterType(name, at, { kind: "alias", target: body?.text ?? "" });
}

function enterBody(structure: string): (node: Node, at: Place) => Place {
  return (node, at) => {
    noteStructure(structure)(node, at);
    const isNamed = node.parent?.type === "type_spec";
    return isNamed ? at : { ...at, level: "field", type: undefined };
  };
}

function noteFields(node: Node, at: Place): void {
  const names = childrenIn(node, "name");
  if (names.length === 0) at.type?.bases.push(dottedName(childOf(node, "type"), at));
  for (const name of names) addVariable(name, at, { type: fieldText(node, "type"), value: UNKNOWN });
}

/** A `for` with only a condition, or with no header, is Go's `while`. */
function noteLoop(node: Node, at: Place): void {
  const counts = childOf(childOfType(node, "for_clause"), "initializer", "update");
  const kind = counts || childOfType(node, "range_clause") ? "for" : "while";
  addToGroup(at.outline.statements, kind, at.lineAt(node.start));
}

/** Without a module's major version. */
export function packagePath(name: string): string[] {
  return segmentsOf(name).filter((segment) => !/^v\d+$/.test(segment));
}

function noteImport(node: Node, at: Place): void {
  const path = packagePath(unquoted(childOf(node, "path")));
  const name = fieldText(node, "name") ?? path.at(-1)?.replace(/^go-|-go$/, "") ?? "";
  const brought = name === "." ? { isStar: true } : { binding: { name, path } };
  at.outline.imports.push({ line: at.lineAt(node.start), path, ...brought });
}

/** An enumeration is a named type with constants. */
function findEnums({ types, variables }: Outline): void {
  const constants = variables.filter(({ isConstant }) => isConstant);
  const used = new Set(constants.map(({ type, value }) => type ?? value?.path?.[0]));
  for (const type of types) if (type.kind === "alias" && used.has(type.name)) type.kind = "enum";
}

export const outline: OutlineReader = {
  names: NAMES,
  values,
  definitions: {
    function_declaration: enterFunction,
    method_declaration: enterFunction,
    method_elem: enterFunction,
    func_literal: enterFunction,
    type_spec: enterTypeSpec,
    type_alias: enterTypeSpec,
    struct_type: enterBody("struct"),
    interface_type: enterBody("interface"),
  },
  facts: {
    var_spec: noteSpec,
    const_spec: noteSpec,
    short_var_declaration: noteBinding,
    assignment_statement: noteBinding,
    range_clause: noteBinding,
    receive_statement: noteBinding,
    type_switch_statement: noteBinding,
    field_declaration: noteFields,
    for_statement: noteLoop,
    package_clause: notePackageLine,
    import_spec: noteImport,
    slice_type: noteStructure("slice"),
    array_type: noteStructure("array"),
    implicit_length_array_type: noteStructure("array"),
    map_type: noteStructure("map"),
    channel_type: noteStructure("chan"),
  },
  statements: { if_statement: "if", expression_switch_statement: "switch", type_switch_statement: "switch" },
  finish: findEnums,
};
