/** How the readers of all languages add to an outline. */

import { childOf, namedChildren, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { GLOBAL, type Routine, type TypeDefinition, UNKNOWN, type Value, type Variable } from "./outline.js";
import { pathOf } from "./paths.js";
import { readValue } from "./values.js";
import { noteFirst, type Place } from "./walk.js";

export function fieldText(node: SyntaxNode | undefined, field: string, at: Place): string | undefined {
  const child = childOf(node, field);
  return child && textOf(child, at.source);
}

export function dottedName(node: SyntaxNode | undefined, at: Place): string {
  return pathOf(node, at.source).join(".");
}

export function addVariable(name: SyntaxNode, at: Place, details: Partial<Variable> = {}): Variable {
  const variable: Variable = {
    name: textOf(name, at.source),
    line: at.lineAt(name.start),
    role: at.level,
    owner: at.level === "field" ? (at.type?.name ?? "(anonymous)") : undefined,
    routine: at.routine,
    later: [],
    ...details,
  };
  at.outline.variables.push(variable);
  scopeOf(at, variable.owner ?? variable.routine ?? GLOBAL).set(variable.name, variable);
  return variable;
}

export function scopeOf({ outline }: Place, key: Routine | string): Map<string, Variable> {
  const scope = outline.scopes.get(key) ?? new Map();
  outline.scopes.set(key, scope);
  return scope;
}

export function addAssignment(target: SyntaxNode | undefined, value: Value, at: Place): void {
  if (!target || target.type === "subscript") return;
  const path = pathOf(target, at.source);
  at.assignments.push({ path, value, line: at.lineAt(target.start), routine: at.routine });
}

/** `a = b` in the languages where that is an expression. `a += b` gives no value of its own. */
export function noteAssignment(node: SyntaxNode, at: Place): void {
  const isPlain = (fieldText(node, "operator", at) ?? "=") === "=";
  addAssignment(childOf(node, "left"), isPlain ? readValue(childOf(node, "right"), at) : UNKNOWN, at);
}

export function noteReturn(node: SyntaxNode, at: Place): void {
  const [result] = namedChildren(node);
  if (result) at.routine?.results.push(readValue(result, at));
}

export function noteStructure(name: string): (node: SyntaxNode, at: Place) => void {
  return (node, at) => noteFirst(at.outline.structures, name, at.lineAt(node.start));
}

/** A routine without a name is a lambda: it has a scope, but is not one of the program's functions. */
export function enterRoutine(node: SyntaxNode, at: Place, details: Partial<Routine> = {}): Place {
  const routine: Routine = {
    name: "",
    line: at.lineAt(node.start),
    lastLine: at.lineAt(lastToken(node).end - 1),
    block: at.block,
    parameters: [],
    results: [],
    hasBody: childOf(node, "body") !== undefined,
    owner: at.level === "field" ? at.type?.name : undefined,
    package: at.package,
    outer: at.routine,
    ...details,
  };
  if (routine.name) at.outline.routines.push(routine);
  const scope = scopeOf(at, routine);
  for (const { name, type } of routine.parameters)
    scope.set(name, { name, type, line: routine.line, role: "parameter", routine, later: [] });
  return { ...at, level: "local", routine };
}

/** A Python block runs on over the comments that follow it. */
function lastToken(node: SyntaxNode): SyntaxNode {
  let last = node;
  for (let child = node.children.at(-1); child; child = child.children.at(-1)) last = child;
  return last;
}

export function enterType(name: SyntaxNode, at: Place, details: Partial<TypeDefinition> = {}): Place {
  const type: TypeDefinition = {
    name: pathOf(name, at.source).at(-1) ?? "",
    line: at.lineAt(name.start),
    block: at.block,
    kind: "class",
    bases: [],
    package: at.package,
    ...details,
  };
  at.outline.types.push(type);
  return { ...at, level: "field", type };
}

export function enterPackage(name: string, node: SyntaxNode, at: Place): Place {
  const full = at.package ? `${at.package}.${name}` : name;
  at.outline.packages.push({ name: full, line: at.lineAt(node.start) });
  return { ...at, package: full };
}

/** A `package` line holds until the next one, so that one block may show several files. */
export function notePackageLine(node: SyntaxNode, at: Place): void {
  at.package = dottedName(namedChildren(node).at(-1), at);
  at.outline.packages.push({ name: at.package, line: at.lineAt(node.start) });
}

export function unquoted(node: SyntaxNode | undefined, at: Place): string {
  return textOf(node, at.source).slice(1, -1);
}

/** The statements of a body, with those of the blocks that stand directly in it. */
export function statementsOfBody(body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body) return [];
  return /^(?:statement_)?block$/.test(body.type) ? namedChildren(body).flatMap(statementsOfBody) : [body];
}
