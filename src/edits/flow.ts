/** Where control can go, by the rules with which compilers refuse a program. */

import { findAlternative, findCondition } from "../syntax/expressions.js";
import { type FunctionInfo, isJump, listFunctions, statementsIn } from "../syntax/functions.js";
import type { Node } from "../syntax/grammar.js";
import { childOf, namedChildren } from "../syntax/nodes.js";
import { enclosing, is, listNodes, perProgram, within } from "../syntax/program.js";
import type { Program } from "./program.js";

/** The loop or switch that a `break` without a label would leave from here. */
export function findBreakTarget(node: Node): Node | undefined {
  return enclosing(node, "loop", "switch");
}

/** Whether the statement after this one can be reached. */
export function canComplete(program: Program, statement: Node): boolean {
  const completes = (node: Node | undefined): boolean => !node || canComplete(program, node);
  if (isJump(statement) || program.rules.flow.neverEnds?.test(statement.text)) return false;
  if (is(statement, "if"))
    return completes(childOf(statement, "consequence")) || completes(findAlternative(statement));
  if (is(statement, "loop", "switch")) {
    const isLeft = within(statement).some(
      (node) => is(node, "break") && (namedChildren(node).length > 0 || findBreakTarget(node) === statement),
    );
    return (
      isLeft ||
      (is(statement, "switch") ? switchCompletes(program, statement) : !isEndless(program, statement))
    );
  }
  if (is(statement, "try")) {
    const handlers = statement.children.filter((part) => is(part, "handler"));
    return [statement, ...handlers].some((part) => completes(childOf(part, "body")));
  }
  const inner = statementsIn(statement);
  return inner[0] === statement || inner.every(completes);
}

function isEndless({ rules }: Program, loop: Node): boolean {
  const condition = findCondition(loop);
  if (condition) return rules.flow.alwaysTrue?.test(condition.text) ?? false;
  return is(loop, "countingLoop") && !is(namedChildren(loop)[0], "iteration");
}

function switchCompletes(program: Program, node: Node): boolean {
  const cases = (childOf(node, "body") ?? node).children.filter((each) => is(each, "case"));
  const ends = (program.rules.flow.casesBreak ? cases : cases.slice(-1)).map((each) => {
    const last = namedChildren(each).at(-1);
    return is(last, "block") && !is(last, "body") ? namedChildren(last).at(-1) : last;
  });
  return (
    !cases.some(({ text }) => text.startsWith("default")) ||
    ends.some((end) => !end || canComplete(program, end))
  );
}

export function mustReturn({ node }: FunctionInfo): boolean {
  if (is(node, "lambda"))
    return within(node).some((each) => is(each, "return") && namedChildren(each).length > 0);
  const result = childOf(node, "result", "type");
  return result !== undefined && result.text !== "void";
}

/** How many functions can end without their value and, where that is refused, how many statements cannot be reached. */
export const countFlowErrors = perProgram((program: Program): number => {
  const open = listFunctions(program).filter((each) => mustReturn(each) && canComplete(program, each.body));
  if (!program.rules.flow.refusesUnreachable) return open.length;
  const followed = listNodes(program, "block").flatMap(({ children }) =>
    children.filter((child) => is(child, "statement")).slice(0, -1),
  );
  return open.length + followed.filter((statement) => !canComplete(program, statement)).length;
});
