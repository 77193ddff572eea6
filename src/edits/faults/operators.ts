/** Faults in one operator or condition. */

import { isNumeric } from "../../languages/parts/edits.js";
import { findCondition, listOperations, listOperators, type Operation } from "../../syntax/expressions.js";
import type { Node } from "../../syntax/grammar.js";
import { is } from "../../syntax/program.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";
import { becomes, exchanges, holdsBack } from "../sites.js";
import { kindOf } from "../types.js";
import { negation, opposites } from "../writing.js";

export function comparisonStrictness(program: Program): Site[] {
  return exchanges(listOperators(program), opposites("</<= >/>="));
}

export function logicalOperator(program: Program): Site[] {
  return exchanges(listOperators(program), opposites("&&/|| and/or"));
}

const ARITHMETIC = new Map([
  ...opposites("+/-"),
  ["*", "/"],
  ["/", "*"],
  ["//", "%"],
  ["%", "/"],
  ["**", "*"],
]);

export function arithmeticOperator(program: Program): Site[] {
  return [...listOperations(program, "binary"), ...listOperations(program, "assignment")].flatMap(
    (operation) => {
      const { node, operator, right } = operation;
      const suffix = is(node, "assignment") ? "=" : "";
      const plain = suffix ? operator.text.slice(0, -1) : operator.text;
      const other = (plain === "%" && program.rules.writing.wholeDivision) || ARITHMETIC.get(plain);
      if (!other || !isOnNumbers(program, operation) || (other === "/" && Number(right.text) === 0))
        return [];
      // `a+-b` must not become `a--b`.
      const gap = right.start === operator.end && right.text.startsWith(other) ? " " : "";
      return [becomes(operator, other + suffix + gap)];
    },
  );
}

function isOnNumbers(program: Program, operation: Operation): boolean {
  const kinds = [kindOf(program, operation.left), kindOf(program, operation.right)];
  return (
    kinds.every((kind) => !kind || isNumeric(kind)) && !holdsBack(program, "arithmetic-operator", operation)
  );
}

/** The conditions of these nodes that are not a bare literal, as in `while (true)`. */
export function listConditions(nodes: Node[]): Node[] {
  return nodes
    .flatMap((node) => (node.named ? (findCondition(node) ?? []) : []))
    .filter((condition) => condition.children.length > 0 || is(condition, "identifier"));
}

export function negateCondition(program: Program): Site[] {
  return listConditions(program.nodes)
    .filter((condition) => !holdsBack(program, "negate-condition", condition))
    .map((condition) =>
      becomes(
        condition,
        negation(program, condition, () => true),
      ),
    );
}
