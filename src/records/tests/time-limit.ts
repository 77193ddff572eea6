/** A task's `time_limit`, however it is written. */

import { RowProblem } from "../../base/errors.js";
import type { Value } from "../../values/value.js";
import { membersOf, unwrapped, wrongShape } from "./members.js";

const AMOUNT = /^(\d+(?:[.,]\d+)?) ?(ms|msecs?|milliseconds?|s|secs?|seconds?)?\.?$/i;
/** TACO gives a range where the limit depends on the language. */
const RANGE = /^[\d.]+ ?- ?(?=\d)/;
/** No contest allows so many seconds for one input, so a bare number this large counts milliseconds. */
const LEAST_MILLISECONDS = 1000;
/** Between the two it may as well be the seconds of a whole job, and is no limit that is known. */
const MOST_SECONDS = 249;

/** Seconds for one input. Data sets write zero, a negative number or nothing where they know of no limit. */
export function secondsOf(given: Value): number | undefined {
  const stated = unwrapped(given);
  const duration = membersOf(stated);
  if (duration)
    return Number(duration.get("seconds") ?? 0) + Number(duration.get("nanos") ?? 0) / 1e9 || undefined;
  const text = String(stated).trim().replace(RANGE, "");
  if (/^(null|none|nan|n\/a|unknown|-[\d.]*|)$/i.test(text)) return undefined;
  const [, amount, unit] = AMOUNT.exec(text.replace(/ per test.*/i, "")) ?? [];
  if (amount === undefined)
    throw new RowProblem(`the time limit: ${wrongShape(stated, 'seconds, such as 2 or "500 ms"').message}`);
  const number = Number(amount.replace(/,(?=\d{3}$)/, "").replace(",", "."));
  if (!unit && number > MOST_SECONDS && number < LEAST_MILLISECONDS) return undefined;
  const isMilliseconds = unit ? /^m/i.test(unit) : number >= LEAST_MILLISECONDS;
  return (isMilliseconds ? number / 1000 : number) || undefined;
}
