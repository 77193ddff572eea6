/** Faults that take statements away. */

import { findAlternative, readCall } from "../../syntax/expressions.js";
import {
  countStatements,
  type FunctionInfo,
  findMainFunction,
  isJump,
  isSimple,
  listAllStatements,
  listFunctions,
  listOwnNodes,
  statementsIn,
} from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import { contains, enclosing, is, within } from "../../syntax/program.js";
import { findInitialValue, isWrite, resolveName, type Variable } from "../../syntax/scopes.js";
import { replaceWithLines, spanOf } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";
import { quoted } from "../sites.js";
import { isTyped, kindOfType, readResultType, typeOf, typeOfVariable, zeroOf } from "../types.js";
import { removeStatement, returnLine } from "../writing.js";

// To lose fewer statements would need only a local repair, and not a structural one.
const FEWEST_IN_MAIN_BLOCK = 5;
const FEWEST_IN_SUBROUTINE = 3;

function variablesWrittenIn(program: Program, statement: Node): Variable[] {
  const written = within(statement).flatMap((node) => {
    const variable = resolveName(program, node);
    return variable && isWrite(program, node) ? [variable] : [];
  });
  return [...new Set(written)];
}

/** Whether what follows still has all its variables, with values. */
function canGo(program: Program, statement: Node): boolean {
  const { declarations } = program.rules;
  return variablesWrittenIn(program, statement).every((variable) => {
    const later = variable.uses.find(({ start }) => start >= statement.end);
    if (!later) return true;
    if (contains(statement, variable.declaration)) return !declarations && isWrite(program, later);
    return (
      !declarations?.mustBeAssigned || !is(variable.binder, "declaration") || !!findInitialValue(variable)
    );
  });
}

export function deletion(program: Program, statement: Node): Site[] {
  if (!canGo(program, statement)) return [];
  return [{ change: `${quoted(statement.text)} went`, splices: [removeStatement(program, statement)] }];
}

function hasNeighbours(statement: Node): boolean {
  return is(statement.parent, "block") && namedChildren(statement.parent).length > 1;
}

export function deleteGuard(program: Program): Site[] {
  return listAllStatements(program).flatMap((statement) => {
    if (!is(statement, "if") || findAlternative(statement) || !hasNeighbours(statement)) return [];
    const body = statementsIn(childOf(statement, "consequence") as Node);
    return countStatements(body) <= 2 && isJump(body.at(-1)) ? deletion(program, statement) : [];
  });
}

function listBlocks(program: Program, fewest: number): Node[] {
  return listAllStatements(program).filter((statement) => {
    const isBlock = is(statement, "loop", "if", "switch", "match");
    return isBlock && hasNeighbours(statement) && countStatements([statement]) >= fewest;
  });
}

export function deleteBlock(program: Program): Site[] {
  return listBlocks(program, FEWEST_IN_MAIN_BLOCK).flatMap((block) => deletion(program, block));
}

/** Where no helper is substantial, a loop or branch that works out one value stands for one written inline. */
export function constantSubroutine(program: Program): Site[] {
  const main = findMainFunction(program);
  const helpers = listFunctions(program)
    .filter(
      (each) =>
        each !== main &&
        each.name &&
        each.name !== "main" &&
        countStatements(each.statements) >= FEWEST_IN_SUBROUTINE,
    )
    .flatMap((helper) => constantBody(program, helper));
  if (helpers.length > 0) return helpers;
  return listBlocks(program, FEWEST_IN_SUBROUTINE).flatMap((block) => constantStage(program, block));
}

function constantBody(program: Program, { node, name, statements }: FunctionInfo): Site[] {
  const returned = listOwnNodes(node).flatMap((each) => (is(each, "return") ? namedChildren(each) : []));
  if (returned.length === 0) return [];
  const isDeclared = isTyped(program) && !is(node, "lambda");
  const type =
    readResultType(program, node) ??
    (isDeclared ? undefined : returned.map((value) => typeOf(program, value)).find(Boolean));
  const zero = zeroOf(program, type) ?? (isTyped(program) ? undefined : "0");
  if (!zero) return [];
  return (kindOfType(program, type) === "boolean" ? [zero, program.rules.writing.true] : [zero]).map(
    (constant) => ({
      change: `${quoted(name ?? "")} now only returns ${quoted(constant)}`,
      splices: [replaceWithLines(program, spanOf(statements), [returnLine(program, constant)])],
    }),
  );
}

function constantStage(program: Program, block: Node): Site[] {
  const { growing, empty } = program.rules.library;
  if (!canGo(program, block) || sizeLeftWithout(program, block) < FEWEST_IN_SUBROUTINE) return [];
  const grown = within(block).flatMap((node) => {
    const { name, receiver } = readCall(node) ?? {};
    return (name && receiver && growing?.has(name.text) && resolveName(program, receiver)) || [];
  });
  return [...variablesWrittenIn(program, block), ...grown].flatMap((variable) => {
    const later = variable.uses.find(({ start }) => start >= block.end);
    if (variable.declaration.start > block.start || !later || isWrite(program, later)) return [];
    const zero = zeroOf(program, typeOfVariable(program, variable));
    // Empty braces say no more than a declaration without a value.
    const initial = findInitialValue(variable)?.text ?? (isTyped(program) && zero === "{}" ? zero : "");
    // To assign what it has just been given would point at the gap.
    const isRedundant = variable.kind === "local" && (initial === zero || empty.test(initial));
    if (!isRedundant && (!zero || grown.includes(variable))) return [];
    const line = `${variable.name} = ${zero}${program.rules.writing.end}`;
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
  const owner = enclosing(block, "function");
  const statements = listFunctions(program).find(({ node }) => node === owner)?.statements ?? [];
  const setUps = statements.filter((statement) => {
    const variables =
      statement.end <= block.start && isSimple(statement) ? variablesWrittenIn(program, statement) : [];
    return (
      variables.length > 0 &&
      variables.every(({ uses }) => uses.every((use) => contains(statement, use) || contains(block, use)))
    );
  });
  return countStatements(statements) - countStatements([block]) - setUps.length;
}
