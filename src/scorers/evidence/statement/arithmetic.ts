/** The little arithmetic that examples hold, such as `3 * 19` and `10**9 + 7`. */
import type { Value } from "../../../values/value.js";
import { isNumber } from "../../../values/value-parts.js";

const MOST_BITS = 4096;

/** `undefined` where the languages differ, as over `7 / 2`, or the result is huge. */
export function calculate(left: Value, operator: string, right: Value): Value | undefined {
  if (typeof left === "bigint" && typeof right === "bigint") {
    const bits = left.toString(2).length;
    if (bits > MOST_BITS) return undefined;
    if (operator === "**")
      return right >= 0n && bits * Number(right) <= MOST_BITS ? left ** right : undefined;
    if (operator === "/") return right !== 0n && left % right === 0n ? left / right : undefined;
    return operator === "*" ? left * right : operator === "+" ? left + right : left - right;
  }
  if (!isNumber(left) || !isNumber(right)) return undefined;
  const [a, b] = [Number(left), Number(right)];
  const result = { "+": a + b, "-": a - b, "*": a * b, "/": a / b, "**": a ** b }[operator];
  return Number.isFinite(result) ? result : undefined;
}
