/** Writes statements as a program's language does, and indents them as the program does. */

import { negatedIn, operandText, readOperation } from "../syntax/expressions.js";
import type { Node } from "../syntax/grammar.js";
import { namedChildren } from "../syntax/nodes.js";
import { bare, is, listNodes, perProgram } from "../syntax/program.js";
import { erase, indentOf, lineEnd, replace, type Splice, spliced, startsLine } from "../syntax/splice.js";
import { words } from "../syntax/syntax.js";
import type { Program } from "./program.js";

const findIndentUnit = perProgram((program: Program): string => {
  for (const block of listNodes(program, "block")) {
    const [first] = namedChildren(block);
    if (!first || !block.parent || !startsLine(program, first)) continue;
    const unit = indentOf(program, first).slice(indentOf(program, block.parent).length);
    if (unit) return unit;
  }
  return program.rules.writing.indent;
});

export function indented(program: Program, lines: string[]): string[] {
  return lines.map((line) => line && findIndentUnit(program) + line);
}

/** `head` and its body, as in `while (true) { … }`. */
export function blockLines(program: Program, head: string, body: string[]): string[] {
  return program.rules.writing.block(head, indented(program, body));
}

export function ifLines(program: Program, condition: string, then: string[], otherwise?: string[]): string[] {
  const { head, withElse } = program.rules.writing;
  const branch = blockLines(program, head("if", condition), then);
  return otherwise ? withElse(branch, indented(program, otherwise)) : branch;
}

export function returnLine({ rules }: Program, value: string): string {
  return `return ${value}${rules.writing.end}`;
}

/** Leaves an empty statement where the language needs one. */
export function removeStatement(program: Program, statement: Node): Splice {
  const { emptyStatement } = program.rules.writing;
  if (emptyStatement) {
    const sharesLine =
      !startsLine(program, statement) ||
      /^\s*;/.test(program.source.slice(statement.end, lineEnd(program, statement.end)));
    if (sharesLine || namedChildren(statement.parent).length === 1) return replace(statement, emptyStatement);
  }
  return is(statement.parent, "block") ? erase(program, statement) : replace(statement, "{}");
}

/** A table that reads both ways, from words such as "min/max". */
export function opposites(pairs: string): Map<string, string> {
  return bothWays([...words(pairs)].map((pair) => pair.split("/") as [string, string]));
}

export function bothWays(pairs: [string, string][]): Map<string, string> {
  return new Map([...pairs, ...pairs.map(([first, second]) => [second, first] as const)]);
}

const ORDER_OPPOSITES = opposites("</>= >/<=");

/** The opposite of a condition. `a < b` becomes `a >= b` only if `isOrdered` rules out NaN and sets. */
export function negation(program: Program, condition: Node, isOrdered: (operand: Node) => boolean): string {
  const { equalities, not } = program.rules.writing;
  const inner = negatedIn(condition);
  if (inner) return is(bare(inner), "innerAssignment") ? inner.text : bare(inner).text;
  const { left, operator, right } = readOperation(condition) ?? {};
  if (left && operator && right) {
    const ordered = isOrdered(left) && isOrdered(right) ? ORDER_OPPOSITES.get(operator.type) : undefined;
    const opposite = bothWays(equalities).get(operator.type) ?? ordered;
    if (opposite) return spliced(program.source, condition, [replace(operator, opposite)]);
  }
  return not + operandText(condition);
}
