/** How the readers of all languages add to an outline. */

import { addToGroup } from "../../base/group-by.js";
import type { Node } from "../grammar.js";
import { childOf, namedChildren } from "../nodes.js";
import { lookUpName } from "../scopes.js";
import { findDeclared } from "./look-up.js";
import { type Routine, type TypeDefinition, UNKNOWN, type Value, type Variable } from "./outline.js";
import { readPath } from "./paths.js";
import { type Place, siteAt } from "./reader.js";
import { readValue } from "./values.js";

export function fieldText(node: Node | undefined, field: string): string | undefined {
  return childOf(node, field)?.text;
}

export function dottedName(node: Node | undefined, at: Place): string {
  return readPath(node, at).join(".");
}

export function addVariable(name: Node, at: Place, details: Partial<Variable> = {}): Variable {
  const variable: Variable = {
    name: name.text,
    line: at.lineAt(name.start),
    role: at.level,
    owner: at.level === "field" ? (at.type?.name ?? "(anonymous)") : undefined,
    routine: at.routine,
    later: [],
    ...details,
  };
  const { variables, members, globals, locals } = at.outline;
  variables.push(variable);
  if (variable.owner !== undefined)
    members.set(variable.owner, (members.get(variable.owner) ?? new Map()).set(variable.name, variable));
  else if (!variable.routine) globals.set(variable.name, variable);
  else {
    const declared = findDeclared(variable.name, siteAt(name, at));
    if (declared && declared.scope !== at.program.root) locals.set(declared, variable);
  }
  return variable;
}

export function addAssignment(target: Node | undefined, value: Value, at: Place): void {
  if (!target) return;
  const path = readPath(target, at);
  at.assignments.push({ path, value, line: at.lineAt(target.start), site: siteAt(target, at) });
}

/** `a = b` in the languages where that is an expression. `a += b` gives no value of its own. */
export function noteAssignment(node: Node, at: Place): void {
  const isPlain = (fieldText(node, "operator") ?? "=") === "=";
  addAssignment(childOf(node, "left"), isPlain ? readValue(childOf(node, "right"), at) : UNKNOWN, at);
}

export function noteReturn(node: Node, at: Place): void {
  const [result] = namedChildren(node);
  if (result) at.routine?.results.push(readValue(result, at));
}

export function noteStructure(name: string): (node: Node, at: Place) => void {
  return (node, at) => addToGroup(at.outline.structures, name, at.lineAt(node.start));
}

/** A routine without a name is a lambda: it has a scope, but is not one of the program's functions. */
export function enterRoutine(node: Node, at: Place, details: Partial<Routine> = {}): Place {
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
  const body = childOf(node, "body");
  for (const { name, type } of routine.parameters) {
    const declared = body && lookUpName(at.program, name, body);
    if (declared && declared.scope === node)
      at.outline.locals.set(declared, {
        name,
        type,
        line: routine.line,
        role: "parameter",
        routine,
        later: [],
      });
  }
  return { ...at, level: "local", routine };
}

/** An indented block runs on over the comments that follow it. */
function lastToken(node: Node): Node {
  let last = node;
  for (let child = node.children.at(-1); child; child = child.children.at(-1)) last = child;
  return last;
}

export function enterType(name: Node, at: Place, details: Partial<TypeDefinition> = {}): Place {
  const type: TypeDefinition = {
    name: readPath(name, at).at(-1) ?? "",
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

export function enterPackage(name: string, node: Node, at: Place): Place {
  const full = at.package ? `${at.package}.${name}` : name;
  at.outline.packages.push({ name: full, line: at.lineAt(node.start) });
  return { ...at, package: full };
}

/** A `package` line holds until the next one, so that one block may show several files. */
export function notePackageLine(node: Node, at: Place): void {
  at.package = dottedName(namedChildren(node).at(-1), at);
  at.outline.packages.push({ name: at.package, line: at.lineAt(node.start) });
}

export function unquoted(node: Node | undefined): string {
  return node?.text.slice(1, -1) ?? "";
}

/** From the nearest. */
export function listAncestors(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}
