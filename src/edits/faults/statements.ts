/** Faults that take statements away. */

import { childOf, namedChildren } from "../../syntax/nodes.js";
import type { Site } from "../edit.js";
import { alternativeOf, callOf } from "../expressions.js";
import {
  type FunctionInfo,
  functionAround,
  functionsOf,
  isSimple,
  mainFunctionOf,
  ownNodesOf,
  sizeOf,
  statementsIn,
  statementsOf,
} from "../functions.js";
import { DECLARATIONS, JUMPS, wordSet } from "../grammar.js";
import { isWrite, type Variable, variableOf } from "../scopes.js";
import { quoted } from "../sites.js";
import { removeStatement, replaceWithLines, spanOf } from "../splice.js";
import { contains, type Node, type Program, within } from "../tree.js";
import {
  initialValueOf,
  isTyped,
  kindOfType,
  resultTypeOf,
  typeOf,
  typeOfVariable,
  zeroOf,
} from "../types.js";

const FEWEST_IN_MAIN_BLOCK = 5;
const FEWEST_IN_SUBROUTINE = 3;

function variablesWrittenIn(program: Program, statement: Node): Variable[] {
  const written = within(statement).flatMap((node) => {
    const variable = variableOf(program, node);
    return variable && isWrite(program, node) ? [variable] : [];
  });
  return [...new Set(written)];
}

/** Whether what follows still has all its variables, with values. */
function canGo(program: Program, statement: Node): boolean {
  return variablesWrittenIn(program, statement).every((variable) => {
    const later = variable.uses.find(({ start }) => start >= statement.end);
    if (!later) return true;
    if (contains(statement, variable.declaration))
      return program.dialect === "python" && isWrite(program, later);
    // Java refuses to read a variable that may not have been assigned.
    return (
      program.dialect !== "java" || !DECLARATIONS.has(variable.binder.type) || !!initialValueOf(variable)
    );
  });
}

export function deletion(program: Program, statement: Node): Site[] {
  if (!canGo(program, statement)) return [];
  return [{ change: `${quoted(statement.text)} went`, splices: [removeStatement(program, statement)] }];
}

function hasNeighbours(program: Program, statement: Node): boolean {
  return (
    program.grammar.blocks.has(statement.parent?.type ?? "") && namedChildren(statement.parent).length > 1
  );
}

export function deleteGuard(program: Program): Site[] {
  return statementsOf(program).flatMap((statement) => {
    if (statement.type !== "if_statement" || alternativeOf(statement) || !hasNeighbours(program, statement))
      return [];
    const body = statementsIn(childOf(statement, "consequence") as Node);
    return sizeOf(body) <= 2 && JUMPS.has(body.at(-1)?.type ?? "") ? deletion(program, statement) : [];
  });
}

function blocksOf(program: Program, fewest: number): Node[] {
  return statementsOf(program).filter((statement) => {
    const isBlock = program.grammar.loops.has(statement.type) || /^if_|switch_|^match_/.test(statement.type);
    return isBlock && hasNeighbours(program, statement) && sizeOf([statement]) >= fewest;
  });
}

export function deleteBlock(program: Program): Site[] {
  return blocksOf(program, FEWEST_IN_MAIN_BLOCK).flatMap((block) => deletion(program, block));
}

/** Where no helper is substantial, a loop or branch that works out one value stands for one written inline. */
export function constantSubroutine(program: Program): Site[] {
  const main = mainFunctionOf(program);
  const helpers = functionsOf(program)
    .filter(
      (each) =>
        each !== main && each.name && each.name !== "main" && sizeOf(each.statements) >= FEWEST_IN_SUBROUTINE,
    )
    .flatMap((helper) => constantBody(program, helper));
  if (helpers.length > 0) return helpers;
  return blocksOf(program, FEWEST_IN_SUBROUTINE).flatMap((block) => constantStage(program, block));
}

function constantBody(program: Program, { node, name, statements }: FunctionInfo): Site[] {
  const returned = ownNodesOf(program, node).flatMap((each) =>
    each.type === "return_statement" ? namedChildren(each) : [],
  );
  if (returned.length === 0) return [];
  const isDeclared = isTyped(program) && node.type !== "lambda_expression";
  const type =
    resultTypeOf(node) ??
    (isDeclared ? undefined : returned.map((value) => typeOf(program, value)).find(Boolean));
  const zero = zeroOf(program, type) ?? (isTyped(program) ? undefined : "0");
  if (!zero) return [];
  return (kindOfType(type) === "boolean" ? [zero, program.grammar.true] : [zero]).map((constant) => ({
    change: `${quoted(name ?? "")} now only returns ${quoted(constant)}`,
    splices: [replaceWithLines(program, spanOf(statements), [`return ${constant}${program.grammar.end}`])],
  }));
}

const GROWING_CALLS = wordSet("append extend add push push_back emplace_back insert put");
const EMPTY = /^(\[\]|\{\}|""|''|make\(.*, 0\)|\S*\{\}|new [\w<>]+\((List\.of\(\))?\)|(set|dict|list)\(\))$/;

function constantStage(program: Program, block: Node): Site[] {
  if (!canGo(program, block) || sizeLeftWithout(program, block) < FEWEST_IN_SUBROUTINE) return [];
  const grown = within(block).flatMap((node) => {
    const { name, receiver } = callOf(node) ?? {};
    return (name && receiver && GROWING_CALLS.has(name.text) && variableOf(program, receiver)) || [];
  });
  return [...variablesWrittenIn(program, block), ...grown].flatMap((variable) => {
    const later = variable.uses.find(({ start }) => start >= block.end);
    if (variable.declaration.start > block.start || !later || isWrite(program, later)) return [];
    const zero = zeroOf(program, typeOfVariable(program, variable));
    const initial =
      initialValueOf(variable)?.text ?? (program.dialect === "cpp" && zero === "{}" ? zero : "");
    // To assign what it has just been given would point at the gap.
    const isRedundant = variable.kind === "local" && (initial === zero || EMPTY.test(initial));
    if (!isRedundant && (!zero || grown.includes(variable))) return [];
    const line = `${variable.name} = ${zero}${program.grammar.end}`;
    const splice = isRedundant ? removeStatement(program, block) : replaceWithLines(program, block, [line]);
    return [
      {
        change: `The block that worked out ${quoted(variable.name)} gave way to a constant`,
        splices: [splice],
      },
    ];
  });
}

/** The statements of its function that do not just serve it. With few of them, a repair would be a fresh start. */
function sizeLeftWithout(program: Program, block: Node): number {
  const owner = functionAround(program, block);
  const statements = functionsOf(program).find(({ node }) => node === owner)?.statements ?? [];
  const setUps = statements.filter((statement) => {
    const variables =
      statement.end <= block.start && isSimple(statement) ? variablesWrittenIn(program, statement) : [];
    return (
      variables.length > 0 &&
      variables.every(({ uses }) => uses.every((use) => contains(statement, use) || contains(block, use)))
    );
  });
  return sizeOf(statements) - sizeOf([block]) - setUps.length;
}
