/** Where control can go, by the rules with which Java and Go refuse a program. */

import { childOf, namedChildren } from "../syntax/nodes.js";
import { alternativeOf, conditionOf } from "./expressions.js";
import { type FunctionInfo, functionsOf, isStatement, statementsIn } from "./functions.js";
import { JUMPS } from "./grammar.js";
import { enclosing, type Node, nodesOf, type Program, perProgram, within } from "./tree.js";

const SWITCHES = [
  "switch_statement",
  "switch_expression",
  "expression_switch_statement",
  "type_switch_statement",
  "select_statement",
];

/** The loop or switch that a `break` without a label would leave from here. */
export function breakTargetOf(program: Program, node: Node): Node | undefined {
  return enclosing(node, new Set([...program.grammar.loops, ...SWITCHES]));
}

/** Whether the statement after this one can be reached. */
export function canComplete(program: Program, statement: Node): boolean {
  const completes = (node: Node | undefined) => !node || canComplete(program, node);
  const { type } = statement;
  if (JUMPS.has(type) || (program.dialect === "go" && statement.text.startsWith("panic("))) return false;
  if (type === "if_statement")
    return completes(childOf(statement, "consequence")) || completes(alternativeOf(statement));
  if (program.grammar.loops.has(type) || SWITCHES.includes(type)) {
    const isLeft = within(statement).some(
      (node) =>
        node.type === "break_statement" &&
        (namedChildren(node).length > 0 || breakTargetOf(program, node) === statement),
    );
    return (
      isLeft ||
      (SWITCHES.includes(type) ? switchCompletes(program, statement) : !isEndless(program, statement))
    );
  }
  if (type.startsWith("try_")) {
    const handlers = namedChildren(statement).filter(
      (part) => part.type === "catch_clause" || part.type === "except_clause",
    );
    return [statement, ...handlers].some((part) => completes(childOf(part, "body")));
  }
  const inner = statementsIn(statement);
  return inner[0] === statement || inner.every(completes);
}

function isEndless(program: Program, loop: Node): boolean {
  const condition = conditionOf(loop);
  if (condition) return program.dialect !== "go" && /^(true|True|1)$/.test(condition.text);
  return (
    loop.type === "for_statement" && !childOf(loop, "left") && namedChildren(loop)[0]?.type !== "range_clause"
  );
}

function switchCompletes(program: Program, node: Node): boolean {
  const cases = namedChildren(childOf(node, "body") ?? node).filter(({ type }) => /case|group/.test(type));
  const ends = (program.dialect === "go" ? cases : cases.slice(-1)).map((each) => {
    const last = namedChildren(each).at(-1);
    return last?.type === "statement_list" ? namedChildren(last).at(-1) : last;
  });
  return (
    !cases.some(({ text }) => text.startsWith("default")) ||
    ends.some((end) => !end || canComplete(program, end))
  );
}

export function mustReturn({ node }: FunctionInfo): boolean {
  const result = childOf(node, "result") ?? childOf(node, "type");
  if (node.type === "lambda_expression")
    return within(node).some((each) => each.type === "return_statement" && namedChildren(each).length > 0);
  return result !== undefined && result.text !== "void";
}

/** How many functions can end without their value, and in Java how many statements cannot be reached. */
export const countFlowErrors = perProgram((program): number => {
  const open = functionsOf(program).filter((each) => mustReturn(each) && canComplete(program, each.body));
  if (program.dialect !== "java") return open.length;
  const followed = nodesOf(program, program.grammar.blocks).flatMap((block) =>
    namedChildren(block).filter(isStatement).slice(0, -1),
  );
  return open.length + followed.filter((statement) => !canComplete(program, statement)).length;
});
