/** Functions and their statements. */

import { childOf, childOfType, namedChildren } from "../syntax/nodes.js";
import { DECLARATIONS, wordSet } from "./grammar.js";
import { enclosing, type Node, nodesOf, type Program, perProgram, within } from "./tree.js";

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

const BODIES = wordSet("block statement_block compound_statement constructor_body");

/** Those with a block for a body, in source order. */
export const functionsOf = perProgram((program): FunctionInfo[] =>
  nodesOf(program, program.grammar.functions).flatMap((node) => {
    const body = childOf(node, "body");
    if (!body || !BODIES.has(body.type)) return [];
    const all = statementsIn(body);
    const first = all.findIndex((statement) => !isBareString(statement));
    const statements = first < 0 ? [] : all.slice(first);
    return [{ node, name: nameOf(node)?.text, body, statements, nested: !!functionAround(program, node) }];
  }),
);

/** The function named as the entry point, or else the last one that is not nested. */
export function mainFunctionOf(program: Program): FunctionInfo | undefined {
  const outer = functionsOf(program).filter(({ nested }) => !nested);
  return (
    outer.findLast(({ name }) => name === program.entryPoint) ??
    outer.findLast(({ name }) => name !== "main") ??
    outer.at(-1)
  );
}

export function functionAround(program: Program, node: Node): Node | undefined {
  return enclosing(node, program.grammar.functions);
}

export function nameOf(definition: Node): Node | undefined {
  const own = childOf(definition, "name");
  if (own) return own;
  if (definition.type === "function_definition")
    return childOf(
      within(definition).find(({ type }) => type === "function_declarator"),
      "declarator",
    );
  const holder = definition.parent?.type === "expression_list" ? definition.parent.parent : definition.parent;
  const target = childOf(holder, "name") ?? childOf(holder, "left") ?? childOf(holder, "declarator");
  const name = target?.type === "expression_list" ? namedChildren(target)[0] : target;
  return name?.type === "identifier" ? name : undefined;
}

/** The statements of a block, or the one statement that stands in place of a block. */
export function statementsIn(body: Node): Node[] {
  if (!BODIES.has(body.type)) return [body];
  return namedChildren(childOfType(body, "statement_list") ?? body).filter(isStatement);
}

export function isStatement({ type, named, parent }: Node): boolean {
  if (!named || type === "empty_statement" || type === "compound_statement" || type === "init_statement")
    return false;
  if (parent?.type === "block" || parent?.type === "compound_statement")
    return type !== "statement_list" && type !== "case_clause";
  if (parent?.type === "statement_block" || parent?.type === "statement_list") return true;
  // The declaration in a loop's head is part of that loop.
  if (DECLARATIONS.has(type)) return !/^(for|if|init)_|_switch_/.test(parent?.type ?? "");
  return (type.endsWith("_statement") || type === "for_range_loop") && parent?.type !== "for_clause";
}

/** A docstring, or a directive such as "use strict". */
export function isBareString(statement: Node): boolean {
  const [only, second] = namedChildren(statement);
  if (statement.type !== "expression_statement" || !only || second) return false;
  return (
    /^(concatenated_)?string$/.test(only.type) && !within(only).some(({ type }) => type === "interpolation")
  );
}

/** All that are inside functions, at any depth, without docstrings. */
export const statementsOf = perProgram((program): Node[] =>
  program.nodes.filter((node) => isStatement(node) && !isBareString(node) && functionAround(program, node)),
);

/** How many statements these are, with those nested in them. */
export function sizeOf(statements: Node[]): number {
  return statements.flatMap(within).filter((node) => isStatement(node) && !isBareString(node)).length;
}

/** The nodes of a function that are not in a function nested in it. */
export function ownNodesOf(program: Program, definition: Node): Node[] {
  return within(definition).filter((node) => functionAround(program, node) === definition);
}

/** Whether it holds no other statement, and fits on one line. */
export function isSimple(statement: Node): boolean {
  return (
    !statement.text.includes("\n") &&
    sizeOf([statement]) === 1 &&
    !childOf(statement, "body") &&
    !childOf(statement, "consequence")
  );
}
