import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import { type Routine, type TypeDefinition, UNKNOWN } from "../../../syntax/outline/outline.js";
import { readPath } from "../../../syntax/outline/paths.js";
import type { OutlineReader, Place } from "../../../syntax/outline/reader.js";
import {
  addVariable,
  dottedName,
  enterRoutine,
  enterType,
  fieldText,
  listAncestors,
  noteAssignment,
  notePackageLine,
  noteStructure,
} from "../../../syntax/outline/record.js";
import { readValue } from "../../../syntax/outline/values.js";
import { NAMES, values } from "./values.js";

const LOMBOK = /^@(?:Data|Getter|Setter|Value|Builder)$/;

/** Keywords, and annotations without their arguments. */
function modifiersOf(node: Node, _at: Place): string[] {
  const modifiers = childOfType(node, "modifiers")?.children ?? [];
  return modifiers.map((each) => (each.named ? `@${fieldText(each, "name")}` : each.type));
}

/** `int a[]` is an `int[]`. */
function typeOf(declaration: Node, declarator: Node, _at: Place): string | undefined {
  const type = fieldText(declaration, "type");
  return type === "var" ? undefined : type + (fieldText(declarator, "dimensions") ?? "");
}

function noteVariables(node: Node, at: Place): void {
  const modifiers = modifiersOf(node, at);
  const isInInterface = node.type === "constant_declaration";
  const isStatic = isInInterface || modifiers.includes("static");
  // Outside any class, this is a fragment of one, or of a method.
  const isField =
    at.level === "field" || (at.level === "global" && modifiers.some((each) => each !== "final"));
  const declarators = childrenIn(node, "declarator");
  for (const declarator of declarators.length > 0 ? declarators : [node]) {
    const name = childOf(declarator, "name");
    const value = childOf(declarator, "value");
    if (!name) continue;
    addVariable(name, at, {
      role: isStatic ? "global" : isField ? "field" : "local",
      type: typeOf(node, declarator, at),
      value: node.type === "enhanced_for_statement" ? UNKNOWN : value && readValue(value, at),
      isConstant: isInInterface || modifiers.includes("final"),
      isStatic,
    });
  }
}

function notePattern(node: Node, at: Place): void {
  const [type, name] = namedChildren(node).slice(-2);
  if (name?.type === "identifier")
    addVariable(name, at, { role: "local", type: type?.text ?? "", value: UNKNOWN });
}

function parametersOf(node: Node | undefined, at: Place): Routine["parameters"] {
  const list = childOf(node, "parameters");
  const parameters = list?.type === "identifier" ? [list] : namedChildren(list);
  return parameters
    .filter(({ type }) => type !== "receiver_parameter")
    .map((each) => ({
      name: fieldText(childOfType(each, "variable_declarator") ?? each, "name") ?? each.text,
      type: childOf(each, "type") && typeOf(each, each, at),
    }));
}

function enterMethod(node: Node, at: Place): Place {
  const isCompact = node.type === "compact_constructor_declaration";
  // The signature starts after the annotations.
  const keyword = childOfType(node, "modifiers")?.children.find(({ named }) => !named);
  const first = keyword ?? node.children.find(({ type }) => type !== "modifiers") ?? node;
  return enterRoutine(node, at, {
    name: fieldText(node, "name"),
    line: at.lineAt(first.start),
    parameters: parametersOf(isCompact ? node.parent?.parent : node, at),
    returns: fieldText(node, "type"),
    isConstructor: node.type !== "method_declaration",
    overrides: modifiersOf(node, at).includes("@Override"),
    receiver: "this",
  });
}

function enterDeclaration(kind: TypeDefinition["kind"]): (node: Node, at: Place) => Place {
  return (node, at) => {
    const bases = node.children
      .filter(({ type }) => /^(?:superclass|super_interfaces|extends_interfaces)$/.test(type))
      .flatMap((clause) => namedChildren(childOfType(clause, "type_list") ?? clause))
      .map((base) => dottedName(base, at));
    const isRecord = node.type === "record_declaration";
    const hasGeneratedMethods = isRecord || modifiersOf(node, at).some((each) => LOMBOK.test(each));
    const inner = enterType(childOf(node, "name") ?? node, at, { kind, bases, hasGeneratedMethods });
    for (const component of namedChildren(childOf(node, "parameters"))) {
      const name = childOf(component, "name");
      if (name) addVariable(name, inner, { type: typeOf(component, component, at), value: UNKNOWN });
    }
    return inner;
  };
}

function enterClassBody(node: Node, at: Place): Place {
  const isAnonymous = !node.parent?.type.endsWith("_declaration");
  return isAnonymous ? { ...at, level: "field", type: undefined } : at;
}

function noteImport(node: Node, at: Place): void {
  const path = readPath(namedChildren(node)[0], at);
  const isStar = childOfType(node, "asterisk") !== undefined;
  const binding = isStar ? undefined : { name: path.at(-1) ?? "", path };
  at.outline.imports.push({ line: at.lineAt(node.start), path, isStar, binding });
}

function noteArray(node: Node, at: Place): void {
  const isImposed =
    at.routine?.name === "main" && listAncestors(node).some(({ field }) => field === "parameters");
  if (!isImposed) noteStructure("array")(node, at);
}

export const outline: OutlineReader = {
  names: NAMES,
  values,
  definitions: {
    class_declaration: enterDeclaration("class"),
    record_declaration: enterDeclaration("class"),
    interface_declaration: enterDeclaration("interface"),
    enum_declaration: enterDeclaration("enum"),
    annotation_type_declaration: enterDeclaration("alias"),
    class_body: enterClassBody,
    method_declaration: enterMethod,
    constructor_declaration: enterMethod,
    compact_constructor_declaration: enterMethod,
    lambda_expression: (node, at) => enterRoutine(node, at, { parameters: parametersOf(node, at) }),
    // An initialiser block is code, though it stands among the fields.
    block: (node, at) => (at.level === "field" ? enterRoutine(node, at, { receiver: "this" }) : at),
  },
  facts: {
    field_declaration: noteVariables,
    constant_declaration: noteVariables,
    local_variable_declaration: noteVariables,
    enhanced_for_statement: noteVariables,
    resource: noteVariables,
    instanceof_expression: (node, at) => childOf(node, "name") && notePattern(node, at),
    type_pattern: notePattern,
    record_pattern_component: notePattern,
    assignment_expression: noteAssignment,
    package_declaration: notePackageLine,
    import_declaration: noteImport,
    dimensions: noteArray,
    dimensions_expr: noteArray,
  },
  statements: {
    for_statement: "for",
    enhanced_for_statement: "for",
    while_statement: "while",
    do_statement: "while",
    if_statement: "if",
    switch_expression: "switch",
  },
};
