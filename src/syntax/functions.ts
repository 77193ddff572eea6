/** Functions and their statements. */

import type { Node, ParsedProgram } from "./grammar.js";
import { childOf, namedChildren } from "./nodes.js";
import { enclosing, is, listNodes, perProgram, within } from "./program.js";

export interface FunctionInfo {
  node: Node;
  /** For a lambda, that of the variable it is assigned to. */
  name?: string;
  body: Node;
  /** Those directly in its body, after any docstring or directive. */
  statements: Node[];
  /** Inside another function. */
  nested: boolean;
}

/** Those with a block for a body, in source order. */
export const listFunctions = perProgram((program): FunctionInfo[] =>
  listNodes(program, "function").flatMap((node) => {
    const body = childOf(node, "body");
    if (!body || !is(body, "body")) return [];
    const all = statementsIn(body);
    const first = all.findIndex((statement) => !isBareString(statement));
    const statements = first < 0 ? [] : all.slice(first);
    const nested = enclosing(node, "function") !== undefined;
    return [{ node, name: findName(program, node)?.text, body, statements, nested }];
  }),
);

/** The function named as the entry point, or else the last one that is not nested. */
export function findMainFunction(program: ParsedProgram & { entryPoint?: string }): FunctionInfo | undefined {
  const outer = listFunctions(program).filter(({ nested }) => !nested);
  return (
    outer.findLast(({ name }) => name === program.entryPoint) ??
    outer.findLast(({ name }) => name !== "main") ??
    outer.at(-1)
  );
}

export function definesFunction(program: ParsedProgram, name: string): boolean {
  return listFunctions(program).some((each) => each.name === name);
}

export function findOwnName({ grammar }: ParsedProgram, definition: Node): Node | undefined {
  return childOf(definition, "name") ?? grammar.findDeclaredName?.(definition);
}

/** A definition with no name of its own has that of the variable which it is given to. */
export function findName(program: ParsedProgram, definition: Node): Node | undefined {
  const own = findOwnName(program, definition);
  if (own) return own;
  const holder = is(definition.parent, "list") ? definition.parent?.parent : definition.parent;
  const target = childOf(holder, "name", "left", "declarator");
  const name = is(target, "list") ? namedChildren(target)[0] : target;
  return is(name, "identifier") ? name : undefined;
}

/** The statements of a block, or the one statement that stands in place of a block. */
export function statementsIn(body: Node): Node[] {
  if (!is(body, "body")) return [body];
  const list = body.children.find((child) => is(child, "block") && !is(child, "body", "statement"));
  return (list ?? body).children.filter((child) => is(child, "statement"));
}

/** A docstring, or a directive such as "use strict". */
export function isBareString(statement: Node): boolean {
  if (!is(statement, "expressionStatement")) return false;
  const [only, second] = namedChildren(statement);
  return !second && is(only, "proseString") && !within(statement).some((node) => is(node, "interpolation"));
}

export function isJump(statement: Node | undefined): boolean {
  return is(statement, "return", "break", "continue", "throw", "goto");
}

/** All that are inside functions, at any depth, without docstrings. */
export const listAllStatements = perProgram((program): Node[] =>
  listNodes(program, "statement").filter((node) => !isBareString(node) && enclosing(node, "function")),
);

/** How many statements these are, with those nested in them. */
export function countStatements(statements: Node[]): number {
  return statements.flatMap(within).filter((node) => is(node, "statement") && !isBareString(node)).length;
}

/** The nodes of a function that are not in a function nested in it. */
export function listOwnNodes(definition: Node): Node[] {
  return within(definition).filter((node) => enclosing(node, "function") === definition);
}

/** Whether it holds no other statement, and fits on one line. */
export function isSimple(statement: Node): boolean {
  return (
    !statement.text.includes("\n") &&
    countStatements([statement]) === 1 &&
    !childOf(statement, "body", "consequence")
  );
}
