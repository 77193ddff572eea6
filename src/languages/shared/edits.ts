/** What the edits of several languages with braces have in common. */

import type { Operation } from "../../syntax/expressions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { is } from "../../syntax/program.js";
import type { Variable } from "../../syntax/scopes.js";
import { isNumeric, type Typed, type Writing } from "../parts/edits.js";

const block = (head: string, body: string[]): string[] => [`${head} {`, ...body, "}"];

export const BRACED = {
  end: ";",
  true: "true",
  false: "false",
  not: "!",
  indent: "    ",
  nameStyle: "camelCase",
  equalities: [["==", "!="]],
  forever: "while (true)",
  block,
  head: (keyword, condition) => `${keyword} (${condition})`,
  withElse: (branch, otherwise) => [...branch.slice(0, -1), ...block("} else", otherwise)],
  dispatch(variable, arms, indent) {
    const cases = arms.flatMap((arm, index) =>
      block(`case ${index}:`, indent(index < arms.length - 1 ? [...arm, "break;"] : arm)),
    );
    return block(`switch (${variable})`, indent(cases));
  },
  counter: (name) => `int ${name} = 0;`,
  resultVariable: (name, { result }) => (result && result !== "void" ? `${result} ${name} =` : undefined),
  canSwapArms(...[first, second]) {
    // Without braces, an inner `if` could take the `else` for its own.
    const isPlain = ({ text }: Node): boolean => text.endsWith(";") && !/\bif\b/.test(text);
    return [first, second].every(({ text }) => text.startsWith("{")) || [first, second].every(isPlain);
  },
} satisfies Partial<Writing>;

/** The type that a number's suffix gives it, as in `1f` and `1L`. */
export function typeBySuffix(node: Node): string | undefined {
  if (!is(node, "number")) return undefined;
  if (/f$/i.test(node.text) && !/^0x/i.test(node.text)) return "float";
  return /^(?:0x\w+|[^.e]+)l$/i.test(node.text) ? "long" : undefined;
}

/** As in `int name = 0;`, for a variable whose type is written out. */
export function writeTypeFirst(variable: Variable, name: string, typed: Typed): string | undefined {
  const type = typed.typeOfVariable(variable);
  const zero = childOf(variable.binder, "type")?.text === type ? typed.zeroOf(type) : undefined;
  if (!zero) return undefined;
  return zero === "{}" ? `${type} ${name};` : `${type} ${name} = ${zero};`;
}

/** Where a plus also joins texts, both sides must be known to be numbers. */
export function mayJoinTexts({ left, operator, right }: Operation, { kindOf }: Typed): boolean {
  return operator.text.startsWith("+") && ![left, right].map(kindOf).every(isNumeric);
}

/** Where the target of `a += f()` may be read before or after a call that changes it. */
export function dependsOnOrder({ right }: Operation, { isPure }: Typed): boolean {
  return !isPure(right);
}

/** What such a test binds or narrows is known only where it holds. */
export function testsType({ text }: Node): boolean {
  return text.includes("instanceof");
}

export const PI = "3.141592653589793";
export const LARGEST_INT32 = "2147483647";
