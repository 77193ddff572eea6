/** Which of an outline's variables a name means. The scope analysis decides within a function. */
import { type Variable as Declared, lookUpName, resolveName } from "../scopes.js";
import type { Outline, Routine, Site, Variable } from "./outline.js";

interface Found {
  variable: Variable;
  /** What follows the variable in the path. */
  rest: string[];
}

/** `this.x` is the field `x`. Fields and globals are found by name, since another block may define them. */
export function lookUp(outline: Outline, path: string[], site: Site | undefined): Found | undefined {
  const [head = "", member = ""] = path;
  const method = findMethod(site?.routine, head);
  const variable = method ? findField(outline, method, member) : findVariable(outline, head, site);
  return variable && { variable, rest: path.slice(method ? 2 : 1) };
}

/** The nearest routine that knows its object by this name. */
export function findMethod(inner: Routine | undefined, receiver: string): Routine | undefined {
  let routine = inner;
  while (routine && routine.receiver !== receiver) routine = routine.outer;
  return routine;
}

function findField({ members }: Outline, { owner }: Routine, name: string): Variable | undefined {
  return owner === undefined ? undefined : members.get(owner)?.get(name);
}

function findVariable(outline: Outline, name: string, site: Site | undefined): Variable | undefined {
  const declared = site?.routine && findDeclared(name, site);
  const local = declared && outline.locals.get(declared);
  if (local || declared?.owner) return local;
  // Where the object is `this`, a bare name may be a field.
  for (let routine = site?.routine; routine; routine = routine.outer) {
    const field = routine.receiver === "this" ? findField(outline, routine, name) : undefined;
    if (field) return field;
  }
  return outline.globals.get(name);
}

export function findDeclared(name: string, { program, node }: Site): Declared | undefined {
  return (node.text === name ? resolveName(program, node) : undefined) ?? lookUpName(program, name, node);
}
