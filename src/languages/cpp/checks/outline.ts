import { addToGroup, groupBy } from "../../../base/group-by.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import { type Outline, segmentsOf, UNKNOWN, type Value } from "../../../syntax/outline/outline.js";
import { readPath } from "../../../syntax/outline/paths.js";
import { type OutlineReader, type Place, siteAt } from "../../../syntax/outline/reader.js";
import {
  addVariable,
  dottedName,
  enterPackage,
  enterRoutine,
  enterType,
  fieldText,
  noteAssignment,
  noteReturn,
  noteStructure,
  unquoted,
} from "../../../syntax/outline/record.js";
import { readValue } from "../../../syntax/outline/values.js";
import { shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";
import { type Declared, isObjectDefinition, parametersOf, unwrap } from "./declarators.js";
import { headerPath } from "./libraries.js";
import { NAMES, values } from "./values.js";

function enterFunction(node: Node, at: Place, { name, type, signature }: Declared): Place {
  const isConversion = name?.type === "operator_cast";
  const path = readPath(name, at);
  const isFriend = [node.parent, node.parent?.parent].some((each) => each?.type === "friend_declaration");
  const owner = path.at(-2) ?? (at.level === "field" && !isFriend ? at.type?.name : undefined);
  const own = path.at(-1) || "operator";
  // `TEST(a, b) {}` has no type, and is a macro's.
  const isMacro = !childOf(node, "type") && !owner && !isConversion && /^[A-Z_]+$/.test(own);
  return enterRoutine(node, at, {
    name: isMacro ? "" : own,
    parameters: parametersOf(signature, at),
    returns: type,
    owner,
    hasBody: (childOf(node, "body") ?? childOfType(node, "try_statement")) !== undefined,
    isAbstract: /=\s*0\s*;$/.test(at.program.source.slice(signature?.end ?? node.end, node.end)),
    isConstructor: own === owner || own.startsWith("~"),
    overrides: childOfType(signature, "virtual_specifier") !== undefined,
    receiver: "this",
  });
}

function noteDeclaration(node: Node, at: Place): void {
  for (const [index, declarator] of node.children.entries()) {
    if (declarator.field !== "declarator") continue;
    const declared = unwrap(node, declarator, at);
    const { signature } = declared;
    const following = node.children
      .slice(index + 1, index + 3)
      .find(({ field }) => /value$/.test(field ?? ""));
    const initialiser = childOf(declarator, "value") ?? following;
    if (!signature) {
      const value = node.type === "for_range_loop" ? UNKNOWN : initialiser && readValue(initialiser, at);
      noteVariable(node, declared, value, at);
    } else if (isObjectDefinition(signature, at))
      noteVariable(node, declared, argumentsIn(signature, at), at);
    else enterFunction(node, at, declared);
  }
}

function argumentsIn(signature: Node, at: Place): Value {
  const list = childOf(signature, "parameters");
  const items = namedChildren(list).map((each) => ({
    value: { text: each.text, kind: "name" as const, path: segmentsOf(each.text), site: siteAt(each, at) },
  }));
  return { text: list?.text ?? "", kind: "collection", items };
}

function noteVariable(node: Node, declared: Declared, value: Value | undefined, at: Place): void {
  const { name, type, isConstant } = declared;
  if (!name) return;
  if (name.type === "structured_binding_declarator") {
    for (const each of namedChildren(name)) addVariable(each, at, { value: UNKNOWN, isConstant });
  } else if (name.type === "qualified_identifier") {
    // `int Counter::total = 0;` gives a value to a member that is declared elsewhere.
    const [owner = "", member = ""] = readPath(name, at).slice(-2);
    const variable = at.outline.members.get(owner)?.get(member) ?? at.outline.globals.get(member);
    if (variable) Object.assign(variable, { value, line: at.lineAt(name.start) });
  } else {
    const isStatic = childOfType(node, "storage_class_specifier")?.text === "static";
    const isLooped = node.parent?.type === "for_statement" || node.type === "for_range_loop";
    const pointsToConstant = isConstant === undefined;
    addVariable(name, isLooped ? { ...at, level: "local" } : at, {
      type,
      value,
      isConstant,
      isStatic,
      pointsToConstant,
    });
  }
}

function enterSpecifier(node: Node, at: Place): Place {
  if (!childOf(node, "body")) return at;
  const parent = node.parent;
  const name = childOf(node, "name") ?? (parent?.type === "type_definition" && childOf(parent, "declarator"));
  if (node.type === "struct_specifier") noteStructure("struct")(node, at);
  if (!name) return { ...at, level: "field", type: undefined };
  const bases = namedChildren(childOfType(node, "base_class_clause"))
    .filter(({ type }) => type !== "access_specifier")
    .map((base) => dottedName(base, at));
  const kind = node.type === "enum_specifier" ? "enum" : node.type === "union_specifier" ? "alias" : "class";
  const resemblesInterface = namedChildren(childOf(node, "body")).some((member) =>
    childOfType(member, "virtual"),
  );
  return enterType(name, at, { kind, bases, resemblesInterface });
}

function noteTypedef(node: Node, at: Place): void {
  const body = childOf(node, "type");
  if (childOf(body, "body") && !childOf(body, "name")) return;
  for (const declarator of childrenIn(node, "declarator")) {
    const { name, type } = unwrap(node, declarator, at);
    if (name && name.text !== type) enterType(name, at, { kind: "alias", target: type });
  }
}

function noteFieldInitialiser(node: Node, at: Place): void {
  const [field, list] = namedChildren(node);
  const path = ["this", field?.text ?? ""];
  at.assignments.push({
    path,
    value: readValue(list, at),
    line: at.lineAt(node.start),
    site: siteAt(node, at),
  });
}

function noteInclude(node: Node, at: Place): void {
  at.outline.imports.push({
    line: at.lineAt(node.start),
    path: headerPath(unquoted(childOf(node, "path"))),
  });
}

/** The grammar leaves a macro's body as text. */
function noteMacro(node: Node, at: Place): void {
  const text = (fieldText(node, "value") ?? "").replace(/\s\/\/.*/, "").trim();
  const line = at.lineAt(node.start);
  for (const [word] of shapeOf(text, syntax).matchAll(/[A-Za-z_]\w*/g)) {
    addToGroup(at.outline.words, word, line);
    if (/^(?:for|while|if|switch)$/.test(word)) addToGroup(at.outline.statements, word, line);
  }
  const value: Value = { text, kind: /^(?:-?[\d.]+|"[^"]*")$/.test(text) ? "literal" : "other" };
  addVariable(childOf(node, "name") ?? node, at, {
    role: "macro",
    routine: undefined,
    value,
    isConstant: true,
  });
}

function noteArray(node: Node, at: Place): void {
  if (fieldText(node, "declarator") !== "argv") noteStructure("array")(node, at);
}

/** An interface is a class whose methods, constructors and destructor aside, are all pure virtual. */
function classify({ types, routines, packages }: Outline): void {
  const namespaces = new Map(packages.map(({ name }) => [name.split(".").at(-1), name]));
  const names = new Map(types.map((type) => [type.name, type]));
  for (const routine of routines) {
    if (routine.owner === undefined) continue;
    const type = names.get(routine.owner);
    // In `void tools::run() {}`, what stands before the name may be a namespace.
    if (type) routine.package = type.package;
    else if (namespaces.has(routine.owner))
      Object.assign(routine, { package: namespaces.get(routine.owner), owner: undefined });
  }
  const methods = groupBy(routines, ({ owner }) => owner);
  for (const type of types.filter(({ kind }) => kind === "class")) {
    const own = (methods.get(type.name) ?? []).filter(
      ({ isConstructor, name }) => !isConstructor && name !== "operator=",
    );
    if (own.length > 0 && own.every(({ isAbstract }) => isAbstract)) type.kind = "interface";
  }
}

export const outline: OutlineReader = {
  names: NAMES,
  values,
  definitions: {
    function_definition: (node, at) => enterFunction(node, at, unwrap(node, childOf(node, "declarator"), at)),
    lambda_expression: (node, at) =>
      enterRoutine(node, at, { parameters: parametersOf(childOf(node, "declarator"), at) }),
    class_specifier: enterSpecifier,
    struct_specifier: enterSpecifier,
    union_specifier: enterSpecifier,
    enum_specifier: enterSpecifier,
    namespace_definition: (node, at) => {
      const name = fieldText(node, "name");
      return name ? enterPackage(segmentsOf(name).join("."), node, at) : at;
    },
    compound_statement: (_, at) => (at.level === "local" ? at : { ...at, level: "local" }),
  },
  facts: {
    declaration: noteDeclaration,
    field_declaration: noteDeclaration,
    for_range_loop: noteDeclaration,
    field_initializer: noteFieldInitialiser,
    assignment_expression: noteAssignment,
    return_statement: noteReturn,
    type_definition: noteTypedef,
    alias_declaration: (node, at) =>
      enterType(childOf(node, "name") ?? node, at, { kind: "alias", target: fieldText(node, "type") }),
    preproc_include: noteInclude,
    preproc_def: noteMacro,
    preproc_function_def: noteMacro,
    array_declarator: noteArray,
    new_declarator: noteArray,
  },
  statements: {
    for_statement: "for",
    for_range_loop: "for",
    while_statement: "while",
    do_statement: "while",
    if_statement: "if",
    switch_statement: "switch",
  },
  finish: classify,
};
