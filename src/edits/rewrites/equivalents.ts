/** Rewrites that are as good as the original. */

import { childOf, namedChildren } from "../../syntax/nodes.js";
import type { Site } from "../edit.js";
import {
  alternativeOf,
  conditionOf,
  isPure,
  negation,
  type Operation,
  operandText,
  operationOf,
  operationsOf,
  opposites,
} from "../expressions.js";
import { functionAround, statementsOf } from "../functions.js";
import { ASSIGNMENTS, BINARY, TERNARY } from "../grammar.js";
import { freshName } from "../names.js";
import { becomes, quoted } from "../sites.js";
import { indentOf, insertBefore, linesOf, replace, standsAlone, startsLine, swap } from "../splice.js";
import { bare, type Node, nodesOf, type Program } from "../tree.js";
import { isNumeric, isTyped, kindOf, resultTypeOf, typeOf } from "../types.js";

export function swapBranches(program: Program): Site[] {
  // Where types are only guessed, a value may be NaN or a set unless it is a count or a literal.
  const isOrdered = (operand: Node) =>
    /^(integer|character)$/.test(kindOf(program, operand) ?? "") &&
    (isTyped(program) || /^(\d+|len\(\w+\)|\w+\.length)$/.test(operand.text));
  return nodesOf(program, new Set(["if_statement", ...TERNARY])).flatMap((node) => {
    const condition = conditionOf(node);
    const isPythonTernary = program.dialect === "python" && TERNARY.has(node.type);
    const first = isPythonTernary ? namedChildren(node)[0] : childOf(node, "consequence");
    const second = isPythonTernary ? namedChildren(node)[2] : alternativeOf(node);
    if (!condition || !first || !second || !canChangePlaces(program, first, second)) return [];
    const opposite = negation(program, condition, isOrdered);
    const change = `${quoted(condition.text)} became ${quoted(opposite)}, and its branches changed places`;
    return [{ change, splices: [replace(condition, opposite), ...swap(first, second)] }];
  });
}

function canChangePlaces(program: Program, first: Node, second: Node): boolean {
  if (TERNARY.has(first.parent?.type ?? ""))
    return [first, second].every(
      ({ type }) => !TERNARY.has(type) && !/lambda|arrow|assignment|comma/.test(type),
    );
  if (program.dialect === "python")
    return (
      second.type === "block" &&
      startsLine(program, first) === startsLine(program, second) &&
      indentOf(program, first) === indentOf(program, second)
    );
  // Without braces, an inner `if` could take the `else` for its own.
  const isSimple = ({ text }: Node) => text.endsWith(";") && !/\bif\b/.test(text);
  return [first, second].every(({ text }) => text.startsWith("{")) || [first, second].every(isSimple);
}

export function mirrorComparison(program: Program): Site[] {
  const mirrors = opposites("</> <=/>=");
  return operationsOf(program, BINARY).flatMap(({ node, left, operator, right }) => {
    const mirror = mirrors.get(operator.type);
    if (!mirror || mirrors.has(operationOf(left)?.operator.type ?? "") || !isPure(program, node)) return [];
    return [becomes(node, `${right.text} ${mirror} ${left.text}`)];
  });
}

export function expandCompoundAssignment(program: Program): Site[] {
  return operationsOf(program, ASSIGNMENTS).flatMap((operation) => {
    const { node, left, operator, right } = operation;
    const plain = /^([-+*/%]|\/\/|\*\*)=$/.exec(operator.text)?.[1];
    if (!plain || !isPure(program, left) || !staysANumber(program, operation)) return [];
    // Go and C++ may read the target before or after a call that changes it.
    if (isTyped(program) && program.dialect !== "java" && !isPure(program, right)) return [];
    const bindsTighter =
      /^[-+]$/.test(plain) && /^([*/%]|\/\/|\*\*)$/.test(operationOf(right)?.operator.type ?? "");
    return [
      becomes(node, `${left.text} = ${left.text} ${plain} ${bindsTighter ? right.text : operandText(right)}`),
    ];
  });
}

/** On a Python list `+=` works in place, and in Java it hides a cast. */
function staysANumber(program: Program, { left, right }: Operation): boolean {
  if (program.dialect !== "java") return isNumeric(kindOf(program, left));
  const [target, value] = [typeOf(program, left), typeOf(program, right)];
  const fitsInt = /^(int|Integer|char|short|byte)$/.test(value ?? "");
  return (
    target === "double" ||
    (target === "int" && fitsInt) ||
    (target === "long" && (fitsInt || value === "long"))
  );
}

export function nameReturnedValue(program: Program): Site[] {
  const name = freshName(program, ["result", "answer", "outcome"]);
  return statementsOf(program).flatMap((statement) => {
    const [value] = namedChildren(statement);
    if (statement.type !== "return_statement" || !value || !standsAlone(program, statement)) return [];
    const isPlain = bare(value).children.length === 0 || program.grammar.strings.has(bare(value).type);
    // C++ lets no `case` jump past a declaration.
    if (isPlain || /^(sequence|comma)_/.test(value.type) || statement.parent?.type === "case_statement")
      return [];
    const opening = openingOf(program, name, value);
    if (!opening) return [];
    const lines = `${opening} ${linesOf(program, value).join("\n")}${program.grammar.end}`.split("\n");
    return [
      {
        change: `The returned value is first stored in \`${name}\``,
        splices: [insertBefore(program, statement, lines), replace(value, name)],
      },
    ];
  });
}

/** A declaration, as far as its value. */
function openingOf(program: Program, name: string, value: Node): string | undefined {
  if (program.dialect === "python") return `${name} =`;
  if (program.dialect === "javascript") return `const ${name} =`;
  const type = resultTypeOf(functionAround(program, value) as Node);
  if (!type || type === "void") return undefined;
  if (program.dialect !== "go") return `${type} ${name} =`;
  return typeOf(program, value) === type ? `${name} :=` : `var ${name} ${type} =`;
}
