/** Rewrites that are as good as the original. */

import { isNumeric } from "../../languages/parts/edits.js";
import {
  findAlternative,
  findCondition,
  listOperations,
  operandText,
  readOperation,
} from "../../syntax/expressions.js";
import { listAllStatements } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import { bare, enclosing, is, listNodes } from "../../syntax/program.js";
import { copyLines, insertBefore, replace, standsAlone, swap } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import { freshName } from "../names.js";
import type { Program } from "../program.js";
import { becomes, holdsBack, quoted } from "../sites.js";
import { isPure, isTyped, kindOf, readResultType, typeOf } from "../types.js";
import { negation, opposites } from "../writing.js";

export function swapBranches(program: Program): Site[] {
  // Where types are only guessed, a value may be NaN or a set unless it is a count or a literal.
  const isOrdered = (operand: Node) =>
    /^(integer|character)$/.test(kindOf(program, operand) ?? "") &&
    (isTyped(program) || /^(\d+|len\(\w+\)|\w+\.length)$/.test(operand.text));
  return listNodes(program, "if", "ternary").flatMap((node) => {
    const condition = findCondition(node);
    const [first, second] = [childOf(node, "consequence"), findAlternative(node)];
    if (!condition || !first || !second || !canChangePlaces(program, first, second)) return [];
    const opposite = negation(program, condition, isOrdered);
    const change = `${quoted(condition.text)} became ${quoted(opposite)}, and its branches changed places`;
    return [{ change, splices: [replace(condition, opposite), ...swap(first, second)] }];
  });
}

function canChangePlaces(program: Program, first: Node, second: Node): boolean {
  if (is(first.parent, "ternary"))
    return [first, second].every((arm) => !is(arm, "ternary", "lambda", "assignment", "comma"));
  return program.rules.writing.canSwapArms(first, second, program);
}

export function mirrorComparison(program: Program): Site[] {
  const mirrors = opposites("</> <=/>=");
  return listOperations(program, "binary").flatMap(({ node, left, operator, right }) => {
    const mirror = mirrors.get(operator.type);
    if (!mirror || mirrors.has(readOperation(left)?.operator.type ?? "") || !isPure(program, node)) return [];
    return [becomes(node, `${right.text} ${mirror} ${left.text}`)];
  });
}

export function expandCompoundAssignment(program: Program): Site[] {
  return listOperations(program, "assignment").flatMap((operation) => {
    const { node, left, operator, right } = operation;
    const plain = /^([-+*/%]|\/\/|\*\*)=$/.exec(operator.text)?.[1];
    // On a list, `+=` may work in place.
    if (!plain || !isPure(program, left) || !isNumeric(kindOf(program, left))) return [];
    if (holdsBack(program, "expand-compound-assignment", operation)) return [];
    const bindsTighter =
      /^[-+]$/.test(plain) && /^([*/%]|\/\/|\*\*)$/.test(readOperation(right)?.operator.type ?? "");
    return [
      becomes(node, `${left.text} = ${left.text} ${plain} ${bindsTighter ? right.text : operandText(right)}`),
    ];
  });
}

export function nameReturnedValue(program: Program): Site[] {
  const name = freshName(program, ["result", "answer", "outcome"]);
  return listAllStatements(program).flatMap((statement) => {
    const [value] = namedChildren(statement);
    if (!is(statement, "return") || !value || !standsAlone(program, statement)) return [];
    const isPlain = bare(value).children.length === 0 || is(bare(value), "string");
    if (isPlain || is(value, "comma") || holdsBack(program, "name-returned-value", statement)) return [];
    const result = readResultType(program, enclosing(value, "function") as Node);
    const opening = program.rules.writing.resultVariable(name, { result, value: typeOf(program, value) });
    if (!opening) return [];
    const lines = `${opening} ${copyLines(program, value).join("\n")}${program.rules.writing.end}`.split(
      "\n",
    );
    return [
      {
        change: `The returned value is first stored in \`${name}\``,
        splices: [insertBefore(program, statement, lines), replace(value, name)],
      },
    ];
  });
}
