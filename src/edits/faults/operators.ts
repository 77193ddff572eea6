/** Faults in one operator or condition. */
import type { Site } from "../edit.js";
import {
  conditionOf,
  negation,
  type Operation,
  operationsOf,
  operatorsOf,
  opposites,
} from "../expressions.js";
import { ASSIGNMENTS, BINARY } from "../grammar.js";
import { becomes, exchanges } from "../sites.js";
import type { Node, Program } from "../tree.js";
import { isNumeric, isTyped, kindOf } from "../types.js";

export function comparisonStrictness(program: Program): Site[] {
  return exchanges(operatorsOf(program), opposites("</<= >/>="));
}

export function logicalOperator(program: Program): Site[] {
  return exchanges(operatorsOf(program), opposites("&&/|| and/or"));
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
  return [...operationsOf(program, BINARY), ...operationsOf(program, ASSIGNMENTS)].flatMap((operation) => {
    const { node, operator, right } = operation;
    const suffix = ASSIGNMENTS.has(node.type) ? "=" : "";
    const plain = suffix ? operator.text.slice(0, -1) : operator.text;
    const other = plain === "%" && program.dialect === "python" ? "//" : ARITHMETIC.get(plain);
    if (!other || !isOnNumbers(program, operation, plain) || (other === "/" && Number(right.text) === 0))
      return [];
    // `a+-b` must not become `a--b`.
    const gap = right.start === operator.end && right.text.startsWith(other) ? " " : "";
    return [becomes(operator, other + suffix + gap)];
  });
}

function isOnNumbers(program: Program, { left, right }: Operation, operator: string): boolean {
  const kinds = [kindOf(program, left), kindOf(program, right)];
  if (kinds.some((kind) => kind && !isNumeric(kind))) return false;
  if (!isTyped(program)) return true;
  // A plus may join strings, and in C++ a minus may measure between iterators.
  if (operator === "+") return program.dialect === "go" ? kinds.some(isNumeric) : kinds.every(isNumeric);
  return operator !== "-" || program.dialect !== "cpp" || kinds.some(isNumeric);
}

/** Those that are not a bare literal, as in `while (true)`. */
export function conditionsOf(program: Program): Node[] {
  return program.nodes
    .flatMap((node) => (node.named ? (conditionOf(node) ?? []) : []))
    .filter((condition) => condition.children.length > 0 || condition.type === "identifier");
}

export function negateCondition(program: Program): Site[] {
  return (
    conditionsOf(program)
      // What a pattern binds is in scope only where the test holds.
      .filter(({ text }) => program.dialect !== "java" || !text.includes("instanceof"))
      .map((condition) =>
        becomes(
          condition,
          negation(program, condition, () => true),
        ),
      )
  );
}
