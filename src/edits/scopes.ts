/** Resolves each name to the variable that it stands for. */

import { childOf, namedChildren } from "../syntax/nodes.js";
import { binderOf, COMPREHENSIONS, isVariableName, RULES, type VariableKind } from "./bindings.js";
import { functionAround } from "./functions.js";
import { ASSIGNMENTS, UPDATES } from "./grammar.js";
import { contains, type Node, nodesOf, type Program, perProgram, roleOf } from "./tree.js";

export interface Variable {
  name: string;
  kind: VariableKind;
  scope: Node;
  /** Absent for a global or a field. */
  owner?: Node;
  /** Its name where it is first declared, and the node that declares it there. */
  declaration: Node;
  binder: Node;
  /** In source order, with its declarations. */
  uses: Node[];
  /** Before this offset, its name means something further out. */
  visibleFrom: number;
}

interface Resolved {
  variables: Variable[];
  byUse: Map<Node, Variable>;
  byScope: Map<Node, Map<string, Variable>>;
  /** Python's `global` and `nonlocal` names, by function. */
  outward: Map<Node, Map<string, string>>;
}

const resolved = perProgram((program): Resolved => {
  const found: Resolved = {
    variables: [],
    byUse: new Map(),
    byScope: new Map(),
    outward: outwardNames(program),
  };
  const names = program.nodes.filter((node) => isVariableName(program, node));
  for (const name of names) declare(program, found, name);
  for (const name of names) {
    const variable = found.byUse.get(name) ?? lookUp(program, found, name.text, name);
    if (!variable) continue;
    variable.uses.push(name);
    found.byUse.set(name, variable);
  }
  return found;
});

export function variablesOf(program: Program): Variable[] {
  return resolved(program).variables;
}

/** The parameters and local variables of all functions. */
export function localsOf(program: Program): Variable[] {
  return variablesOf(program).filter(({ owner, kind }) => owner && kind !== "fixed");
}

export function variableOf(program: Program, name: Node): Variable | undefined {
  return resolved(program).byUse.get(name);
}

/** What a name would mean if it stood at this node. */
export function variableNamed(program: Program, name: string, place: Node): Variable | undefined {
  return lookUp(program, resolved(program), name, place);
}

/** Whether this occurrence declares or assigns the variable. */
export function isWrite(program: Program, use: Node): boolean {
  let target = use;
  while (target.parent && /^(expression_list|(array|object|pair|rest)_pattern)$/.test(target.parent.type))
    target = target.parent;
  const holder = target.parent?.type ?? "";
  if (UPDATES.has(holder) || /^(for_in_statement|range_clause)\.left$/.test(roleOf(target))) return true;
  return (ASSIGNMENTS.has(holder) && target.field === "left") || binderOf(program, use) !== undefined;
}

/** Whether a function nested in its own uses it. */
export function isCaptured(program: Program, { uses, owner }: Variable): boolean {
  return uses.some((use) => functionAround(program, use) !== owner);
}

function outwardNames(program: Program): Resolved["outward"] {
  const outward: Resolved["outward"] = new Map();
  for (const statement of nodesOf(program, new Set(["global_statement", "nonlocal_statement"]))) {
    const scope = scopesAround(program, statement)[0] as Node;
    const names = outward.get(scope) ?? new Map();
    for (const name of namedChildren(statement)) names.set(name.text, statement.type);
    outward.set(scope, names);
  }
  return outward;
}

function declare(program: Program, found: Resolved, name: Node): void {
  const binding = binderOf(program, name);
  if (!binding) return;
  const { binder, kind } = binding;
  let scope = scopeFor(program, name, binder, kind);
  const outward = found.outward.get(scope)?.get(name.text);
  if (outward === "nonlocal_statement") return;
  if (outward) scope = program.root;
  const named = found.byScope.get(scope) ?? new Map<string, Variable>();
  found.byScope.set(scope, named);
  let variable = named.get(name.text);
  if (!variable) {
    const isMember = /^(class_|record_|field_)/.test(scope.type);
    const around = program.grammar.functions.has(scope.type) ? scope : functionAround(program, scope);
    const owner = isMember ? undefined : around;
    const visibleFrom = owner ? visibleFromOf(program, name, binder) : 0;
    variable = { name: name.text, kind, scope, owner, declaration: name, binder, uses: [], visibleFrom };
    named.set(name.text, variable);
    found.variables.push(variable);
  }
  if (kind === "fixed") variable.kind = kind;
  found.byUse.set(name, variable);
}

function scopeFor(program: Program, name: Node, binder: Node, kind: VariableKind): Node {
  let scopes = scopesAround(program, name);
  if (kind === "fixed" && binder.type !== "function_expression")
    scopes = scopes.filter((scope) => scope !== binder);
  if (binder.type === "named_expression") scopes = scopes.filter(({ type }) => !COMPREHENSIONS.has(type));
  const isVar = binder.parent?.type === "variable_declaration" || childOf(binder, "kind")?.type === "var";
  return (isVar ? functionAround(program, name) : scopes[0]) ?? program.root;
}

function visibleFromOf({ dialect }: Program, name: Node, binder: Node): number {
  if (dialect === "python" || dialect === "javascript") return 0;
  // In `x := x + 1` and in `for (int x : x)`, the second `x` is an outer one.
  const value = childOf(binder, "right") ?? childOf(binder, "value");
  return value?.end ?? name.start;
}

function lookUp(program: Program, found: Resolved, name: string, place: Node): Variable | undefined {
  for (const [depth, scope] of scopesAround(program, place).entries()) {
    // What is nested in a Python class does not see the class's names.
    if (scope.type === "class_definition" && depth > 0) continue;
    if (found.outward.get(scope)?.get(name) === "global_statement")
      return found.byScope.get(program.root)?.get(name);
    const variable = found.byScope.get(scope)?.get(name);
    if (variable && variable.visibleFrom <= place.start) return variable;
  }
  return undefined;
}

/** From the innermost. */
function scopesAround(program: Program, node: Node): Node[] {
  const { functions } = program.grammar;
  const scopes: Node[] = [];
  for (let above = node.parent; above?.parent; above = above.parent) {
    const isBody = above.field === "body" && functions.has(above.parent.type);
    const isScope = functions.has(above.type) || (RULES[program.dialect].scopes.has(above.type) && !isBody);
    if (isScope && !(program.dialect === "python" && isEvaluatedOutside(program, node, above)))
      scopes.push(above);
  }
  return [...scopes, program.root];
}

/** Python evaluates defaults, annotations and a comprehension's first sequence in the scope around them. */
function isEvaluatedOutside(program: Program, node: Node, scope: Node): boolean {
  if (COMPREHENSIONS.has(scope.type)) {
    const sequence = childOf(
      scope.children.find(({ type }) => type === "for_in_clause"),
      "right",
    );
    return !!sequence && contains(sequence, node);
  }
  if (contains(childOf(scope, "body") ?? scope, node)) return false;
  const binding = binderOf(program, node);
  return binding?.kind !== "parameter" || binding.binder.parent !== scope;
}
