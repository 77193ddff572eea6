/** Reads the objects in which tests are written, and says where in them a problem lies. */

import { RowProblem } from "../../base/errors.js";
import { parseLiteral } from "../../values/literal.js";
import { showValue } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";
import { isKind, sequenceOf } from "../../values/value-parts.js";
import { normaliseName } from "../field-names.js";

export type Members = Map<string, Value>;

export function membersOf(value: Value): Members | undefined {
  if (!isKind(value, "dict")) return undefined;
  return new Map(
    value.entries.map(([key, item]) => [typeof key === "string" ? normaliseName(key) : "", item]),
  );
}

/** The first of `names` that holds something. Tables fill the members that an object lacks with null. */
export function firstName(members: Members, names: readonly string[]): string | undefined {
  return names.find((name) => (members.get(name) ?? null) !== null);
}

export function firstMember(members: Members, names: readonly string[]): Value | undefined {
  const name = firstName(members, names);
  return name === undefined ? undefined : members.get(name);
}

/** Runs `read`, and puts `where` before any problem that it finds. */
export function within<T>(where: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RowProblem)) throw error;
    throw new RowProblem(`${where}: ${error.message}`, error.overLimit);
  }
}

export function wrongShape(found: Value, wanted: string): RowProblem {
  return new RowProblem(`it should be ${wanted}, but is ${showValue(found, 60, "json")}.`);
}

/** A list, or the text of one. */
export function listIn(given: Value, wanted: string): Value[] {
  const value = typeof given === "string" ? parseLiteral(given) : given;
  const items = sequenceOf(value);
  if (items) return items;
  // MBPP+ has one task whose list is written `{}`.
  if (value === null || (isKind(value, "dict") && value.entries.length === 0)) return [];
  throw wrongShape(value, wanted);
}

/** Such as `[[ $(add 1 2) = 3 ]]`. */
const SHELL_CONDITION = /^\s*\[\[? (?:[^\n$]*\$|(?:! )?-[a-z] )/;

/** Text that holds a list or an object, such as a table's cell, as that value. Code stays text. */
export function unwrapped(value: Value): Value {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return parseLiteral(value);
  } catch (error) {
    // A program may open with a bracket too, as in `[1, 2].forEach(…)`.
    const isBracketed = /^\s*\[/.test(value) && value.trimEnd().endsWith("]");
    const isData = /^\s*(\[\s*)?\{\s*["']/.test(value) || (isBracketed && !SHELL_CONDITION.test(value));
    if (isData || !(error instanceof RowProblem)) throw error;
    return value;
  }
}
