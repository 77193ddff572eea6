/** JavaScript and TypeScript. */

import { groupBy } from "../../../base/group-by.js";
import { statementsIn } from "../../../syntax/functions.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../../syntax/nodes.js";
import { type Outline, type Routine, UNKNOWN, type Variable } from "../../../syntax/outline/outline.js";
import { readPath } from "../../../syntax/outline/paths.js";
import type { OutlineReader, Place } from "../../../syntax/outline/reader.js";
import {
  addAssignment,
  addVariable,
  dottedName,
  enterPackage,
  enterRoutine,
  enterType,
  fieldText,
  listAncestors,
  noteAssignment,
  noteReturn,
  noteStructure,
} from "../../../syntax/outline/record.js";
import { readValue } from "../../../syntax/outline/values.js";
import { noteImportStatement, noteRequire, requiredBy } from "./imports.js";
import { NAMES, values } from "./values.js";

const DEFINITION = /^(?:arrow_function|function_expression|generator_function|function_type|class)$/;
const GIVES_A_NAME = /^(?:variable_declarator|assignment_expression|pair|(?:public_)?field_definition)$/;

function annotationOf(node: Node, field: string, _at: Place): string | undefined {
  return fieldText(node, field)?.replace(/^:\s*/, "");
}

/** The names that a pattern binds. */
function namesIn(pattern: Node | undefined): Node[] {
  if (!pattern || /identifier(?:_pattern)?$/.test(pattern.type)) return pattern ? [pattern] : [];
  const inner = childOf(pattern, "left", "value");
  return inner ? namesIn(inner) : namedChildren(pattern).flatMap(namesIn);
}

function noteDeclarator(node: Node, at: Place): void {
  const isLoop = node.type === "for_in_statement";
  const keyword = (isLoop ? childOf(node, "kind") : node.parent?.children[0])?.type;
  const right = isLoop ? undefined : childOf(node, "value");
  if (!keyword || requiredBy(right, at)) return;
  const target = childOf(node, "name", "left");
  const isWhole = !isLoop && target?.type === "identifier";
  // At the top, `let` and `const` in a block or a loop belong to that.
  const isInBlock = isLoop || listAncestors(node).some(isBlockScope);
  const role = isInBlock && keyword !== "var" ? "local" : at.level;
  for (const name of namesIn(target))
    addVariable(name, at, {
      role: right && DEFINITION.test(right.type) ? "function" : role,
      type: isWhole ? annotationOf(node, "type", at) : undefined,
      value: isWhole ? right && readValue(right, at) : UNKNOWN,
      isConstant: keyword === "const",
      isBorrowed: name.type === "shorthand_property_identifier_pattern",
    });
}

function isBlockScope({ type }: Node): boolean {
  return /^(?:if|for|for_in|while|do|try|switch)_statement$/.test(type);
}

function noteField(node: Node, at: Place): void {
  const name = childOf(node, "name", "property", "pattern");
  const value = childOf(node, "value");
  if (!name || (value && DEFINITION.test(value.type))) return;
  const details: Partial<Variable> = {
    name: name.text.replace(/^#/, ""),
    type: annotationOf(node, "type", at),
    value: value && readValue(value, at),
    isConstant: childOfType(node, "readonly") !== undefined,
    isStatic: childOfType(node, "static") !== undefined,
    isBorrowed: node.type === "property_signature",
  };
  addVariable(name, { ...at, level: "field" }, details);
}

/** `this.x = 1` defines a field, and `globalThis.x = 1` a global. */
function noteMemberAssignment(node: Node, at: Place): void {
  const left = childOf(node, "left");
  const name = childOf(left, "property");
  const object = fieldText(left, "object") ?? "";
  const value = readValue(childOf(node, "right"), at);
  const isNewField =
    name && at.type && !at.outline.members.get(at.type.name)?.has(name.text.replace(/^#/, ""));
  if (object === "this" && isNewField) addVariable(name, { ...at, level: "field" }, { value });
  else if (name && /^(?:globalThis|global|window)$/.test(object))
    addVariable(name, at, { role: "global", routine: undefined, value });
  else noteAssignment(node, at);
}

/** A function or class with no name of its own has that of what it is given to. */
function nameOf(node: Node, _at: Place): Node | undefined {
  const parent = node.parent;
  const isGiven = GIVES_A_NAME.test(parent?.type ?? "") && /^(?:value|right)$/.test(node.field ?? "");
  const given = isGiven ? childOf(parent, "name", "left", "key", "property") : undefined;
  return given && given.text !== "module.exports" ? given : childOf(node, "name");
}

function parametersOf(node: Node, at: Place): Routine["parameters"] {
  const single = childOf(node, "parameter");
  return (single ? [single] : namedChildren(childOf(node, "parameters")))
    .map((each) => ({
      name: (childOf(each, "pattern", "left") ?? each).text.replace(/^\.\.\./, ""),
      type: annotationOf(each, "type", at),
    }))
    .filter(({ name }) => name !== "this");
}

function enterFunction(node: Node, at: Place): Place {
  const path = readPath(nameOf(node, at), at);
  const name = path.at(-1)?.replace(/^#/, "") ?? "";
  const body = childOf(node, "body");
  const statements = body ? statementsIn(body) : [];
  const inner = enterRoutine(node, at, {
    name,
    line: at.lineAt((node.children.find(({ type }) => type !== "decorator") ?? node).start),
    parameters: parametersOf(node, at),
    returns: annotationOf(node, "return_type", at),
    isConstructor: name === "constructor",
    isProperty: childOfType(node, "get", "set") !== undefined,
    overrides: childOfType(node, "override_modifier") !== undefined,
    isAbstract: statements.every(({ type }) => type === "throw_statement"),
    receiver: at.level === "field" ? "this" : undefined,
    ...(path[1] === "prototype" && { owner: path[0] }),
  });
  if (body && body.type !== "statement_block") inner.routine?.results.push(readValue(body, at));
  if (childOfType(node, "*")) inner.routine?.results.push({ text: "", kind: "other", type: "Generator" });
  return inner;
}

function noteProperty(node: Node, at: Place): void {
  const [type] = namedChildren(childOf(node, "type"));
  if (!at.type || at.level !== "field" || !/^(?:interface_body|object_type)$/.test(node.parent?.type ?? ""))
    return;
  if (type?.type !== "function_type") noteField(node, at);
  else enterRoutine(node, at, { name: fieldText(node, "name"), parameters: parametersOf(type, at) });
}

function enterClass(node: Node, at: Place): Place {
  const name = nameOf(node, at);
  if (!name) return { ...at, level: "field", type: undefined };
  const bases = namedChildren(childOfType(node, "class_heritage", "extends_type_clause"))
    .flatMap((clause) => (clause.type.endsWith("_clause") ? namedChildren(clause) : [clause]))
    .filter(({ type }) => type !== "type_arguments")
    .map((base) => dottedName(base, at));
  return enterType(name, at, { kind: node.type === "interface_declaration" ? "interface" : "class", bases });
}

function enterAlias(node: Node, at: Place): Place {
  const resemblesInterface = childOf(node, "value")?.type === "object_type";
  const target = fieldText(node, "value");
  return enterType(childOf(node, "name") ?? node, at, { kind: "alias", target, resemblesInterface });
}

function findAbstractClasses({ types, routines }: Outline): void {
  const methods = groupBy(routines, ({ owner }) => owner);
  for (const type of types.filter(({ kind }) => kind === "class")) {
    const own = (methods.get(type.name) ?? []).filter(({ isConstructor }) => !isConstructor);
    type.resemblesInterface = own.length > 0 && own.every(({ isAbstract }) => isAbstract);
  }
}

const FUNCTIONS = `function_declaration generator_function_declaration function_expression generator_function
  arrow_function method_definition function_signature method_signature abstract_method_signature`.split(
  /\s+/,
);

/** Any of them may name a property. */
const KEYWORDS =
  `any async await break case catch class const continue default delete do else enum export extends
  finally for function if import in instanceof interface let new return static switch throw try type typeof var void
  while with yield`.split(/\s+/);

export const outline: OutlineReader = {
  names: NAMES,
  values,
  definitions: {
    ...Object.fromEntries(FUNCTIONS.map((type) => [type, enterFunction])),
    class_static_block: (node, at) => enterRoutine(node, at),
    class: enterClass,
    class_declaration: enterClass,
    abstract_class_declaration: enterClass,
    interface_declaration: enterClass,
    type_alias_declaration: enterAlias,
    enum_declaration: (node, at) => enterType(childOf(node, "name") ?? node, at, { kind: "enum" }),
    internal_module: (node, at) => enterPackage(dottedName(childOf(node, "name"), at), node, at),
    // The methods of an object are not those of the class around it.
    object: (_, at) => (at.level === "field" ? { ...at, level: "local" } : at),
  },
  facts: {
    variable_declarator: noteDeclarator,
    for_in_statement: noteDeclarator,
    field_definition: noteField,
    public_field_definition: noteField,
    property_signature: noteProperty,
    required_parameter: (node, at) =>
      childOfType(node, "accessibility_modifier", "readonly") && noteField(node, at),
    assignment_expression: noteMemberAssignment,
    augmented_assignment_expression: (node, at) => addAssignment(childOf(node, "left"), UNKNOWN, at),
    return_statement: noteReturn,
    import_statement: noteImportStatement,
    export_statement: noteImportStatement,
    call_expression: noteRequire,
    array: noteStructure("Array"),
    array_type: noteStructure("Array"),
    object: noteStructure("object"),
    tuple_type: noteStructure("tuple"),
    jsx_element: noteStructure("markup"),
    jsx_self_closing_element: noteStructure("markup"),
  },
  statements: {
    for_statement: "for",
    for_in_statement: "for",
    while_statement: "while",
    do_statement: "while",
    if_statement: "if",
    switch_statement: "switch",
  },
  softKeywords: new Set(KEYWORDS),
  finish: findAbstractClasses,
};
