/** The one scope analysis. It resolves each name to the variable that it stands for, by a language's `ScopeRules`. */
import type { Binding, Node, ParsedProgram } from "./grammar.js";
import { childOf, childrenIn, namedChildren } from "./nodes.js";
import { enclosing, is, listNodesOfType, perProgram, roleOf } from "./program.js";

export interface Variable extends Binding {
  name: string;
  scope: Node;
  /** The function that it belongs to. Absent for a global or a field. */
  owner?: Node;
  /** Its name where it is first declared. */
  declaration: Node;
  /** In source order, with its declarations. */
  uses: Node[];
  /** Before this offset, its name means something further out. */
  visibleFrom: number;
}

interface Resolved {
  variables: Variable[];
  byUse: Map<Node, Variable>;
  byScope: Map<Node, Map<string, Variable>>;
  /** By scope, the names that it gives to a scope further out. */
  outward: Map<Node, Map<string, "file" | "function">>;
}

const resolve = perProgram((program): Resolved => {
  const found: Resolved = {
    variables: [],
    byUse: new Map(),
    byScope: new Map(),
    outward: findOutwardNames(program),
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

/** In the order of their declarations. */
export function listVariables(program: ParsedProgram): Variable[] {
  return resolve(program).variables;
}

/** The parameters and local variables of all functions. */
export function listLocals(program: ParsedProgram): Variable[] {
  return listVariables(program).filter(({ owner, kind }) => owner && kind !== "fixed");
}

export function listParameters(program: ParsedProgram, definition: Node | undefined): Variable[] {
  return listLocals(program).filter(({ owner, kind }) => owner === definition && kind === "parameter");
}

/** Undefined for a name that the program does not declare. */
export function resolveName(program: ParsedProgram, name: Node): Variable | undefined {
  return resolve(program).byUse.get(name);
}

/** What a name would mean if it stood at this node. */
export function lookUpName(program: ParsedProgram, name: string, place: Node): Variable | undefined {
  return lookUp(program, resolve(program), name, place);
}

export function isVariableName({ grammar }: ParsedProgram, node: Node): boolean {
  return is(node, "variableName") && !is(node, "memberName") && (grammar.scopes.isVariable?.(node) ?? true);
}

/** How this occurrence declares its name, if it does. */
export function findBinding({ grammar }: ParsedProgram, name: Node): Binding | undefined {
  const { patterns, binders, declares } = grammar.scopes;
  if (is(name, "typeName")) return undefined;
  let target = name;
  while (target.parent && patterns.has(roleOf(target))) target = target.parent;
  const binder = target.parent;
  const role = roleOf(target);
  const kind = (["parameter", "local", "fixed"] as const).find((each) => binders[each].has(role));
  return binder && kind && (declares?.(binder, target) ?? true) ? { binder, kind } : undefined;
}

/** Whether this occurrence declares or assigns the variable. */
export function isWrite(program: ParsedProgram, use: Node): boolean {
  let target = use;
  while (target.parent && is(target.parent, "pattern")) target = target.parent;
  const write = program.grammar.writes[target.parent?.type ?? ""];
  if (write && (write.target ?? target.field) === target.field) return true;
  return findBinding(program, use) !== undefined;
}

/** Whether a function nested in its own uses it. */
export function isCaptured({ uses, owner }: Variable): boolean {
  return uses.some((use) => enclosing(use, "function") !== owner);
}

/** The statement that declares a variable, in the languages that have such statements. */
export function findDeclaration({ binder }: Variable): Node | undefined {
  return [binder, binder.parent].find((node) => is(node, "declaration"));
}

/** The value that a variable is declared with, or first assigned. */
export function findInitialValue({ declaration, binder }: Variable): Node | undefined {
  const holder = declaration.parent as Node;
  const initializer = [holder, binder].find((node) => is(node, "initializer"));
  const value = childOf(initializer, "right", "value");
  if (initializer === holder && (declaration.field === "left" || !is(value, "list"))) return value;
  const targets = holder === binder ? childrenIn(binder, "name") : namedChildren(holder);
  const values = is(value, "list") && [holder, holder.parent].includes(binder) ? namedChildren(value) : [];
  return values.length === targets.length ? values[targets.indexOf(declaration)] : undefined;
}

function findOutwardNames(program: ParsedProgram): Resolved["outward"] {
  const reaches = program.grammar.scopes.outward ?? {};
  const outward: Resolved["outward"] = new Map();
  for (const statement of listNodesOfType(program, ...Object.keys(reaches))) {
    const scope = scopesAround(program, statement)[0] as Node;
    const names = outward.get(scope) ?? new Map();
    for (const name of namedChildren(statement)) names.set(name.text, reaches[statement.type]);
    outward.set(scope, names);
  }
  return outward;
}

function declare(program: ParsedProgram, found: Resolved, name: Node): void {
  const binding = findBinding(program, name);
  if (!binding) return;
  let scope = chooseScope(program, name, binding);
  const outward = found.outward.get(scope)?.get(name.text);
  if (outward === "function") return;
  if (outward) scope = program.root;
  const named = found.byScope.get(scope) ?? new Map<string, Variable>();
  found.byScope.set(scope, named);
  let variable = named.get(name.text);
  if (!variable) {
    const around = is(scope, "function") ? scope : enclosing(scope, "function");
    const owner = is(scope, "class", "classBody") ? undefined : around;
    // In `x := x + 1` and in `for (int x : x)`, the second `x` is an outer one.
    const declared = childOf(binding.binder, "right", "value")?.end ?? name.start;
    const visibleFrom = owner && !program.grammar.scopes.isVisibleThroughout ? declared : 0;
    variable = { ...binding, name: name.text, scope, owner, declaration: name, uses: [], visibleFrom };
    named.set(name.text, variable);
    found.variables.push(variable);
  }
  if (binding.kind === "fixed") variable.kind = "fixed";
  found.byUse.set(name, variable);
}

function chooseScope(program: ParsedProgram, name: Node, binding: Binding): Node {
  const { binder, kind } = binding;
  // A definition's name belongs to the scope around it, unless the definition is an expression.
  const isOwnScope = (scope: Node): boolean => kind === "fixed" && scope === binder && !is(binder, "literal");
  const { skips } = program.grammar.scopes;
  return (
    scopesAround(program, name).find((scope) => !isOwnScope(scope) && !skips?.(binding, scope)) ??
    program.root
  );
}

function lookUp(program: ParsedProgram, found: Resolved, name: string, place: Node): Variable | undefined {
  for (const scope of scopesAround(program, place)) {
    if (found.outward.get(scope)?.get(name) === "file") return found.byScope.get(program.root)?.get(name);
    const variable = found.byScope.get(scope)?.get(name);
    if (variable && variable.visibleFrom <= place.start) return variable;
  }
  return undefined;
}

/** The scopes whose names a node can see, from the innermost. */
function scopesAround(program: ParsedProgram, node: Node): Node[] {
  const { openers, isHiddenFrom } = program.grammar.scopes;
  const scopes: Node[] = [];
  for (let above = node.parent; above?.parent; above = above.parent) {
    const isBody = above.field === "body" && is(above.parent, "function");
    const isScope = is(above, "function") || (openers.has(above.type) && !isBody);
    if (isScope && !isHiddenFrom?.(program, above, node, scopes)) scopes.push(above);
  }
  return [...scopes, program.root];
}
