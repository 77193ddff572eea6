/** Reads a stated result, and makes sure that it is all of the result. */
import type { Value } from "../../../values/value.js";
import { isKind, isNumber } from "../../../values/value-parts.js";
import { matchAt } from "./plain-text.js";
import { type Read, valueAt } from "./read-value.js";
import type { Result } from "./stated.js";

/** What may follow a result: the end of its line or sentence, or an explanation. */
const ENDING =
  /[ \t]*(?:$|\n|#|\/\/|\/\*|\*\/|"""|'''|\)+ ?[;,.\n]|\)+$|[.;](?![.\w])|,[ \t]*(?:\n|$|["'A-Za-z])|(?<=[ \t])(?:\(|[-–—]+ [A-Za-z]|<-|(?:because|since|as|and|while|whereas|which|explanation)\b))/iy;
/** What takes it back. */
const HEDGE =
  /[ \t,(]*(?:or|if|but|instead|mod|modulo|unless|otherwise|when|approx\w*|roughly|about|rounded|(?:in )?any order|and so on|etc)\b/iy;
const MOST_STEPS = 5;
const BARE_TEXT = /[ \t]*([^\s"'[\](){}#]+)[ \t]*(?:$|\n(?!\S+(?<!:)(?:\n|$)))/y;

/** In an assertion, a message may follow the result. */
export function resultAt(text: string, at: number, isAsserted = false): Result | undefined {
  const read = lastStepAt(text, at);
  const value =
    read && endsAt(text, read.end) && (isAsserted || !goesOn(text, read.end)) ? read.value : undefined;
  const bare = bareAt(text, at);
  if (value === undefined && bare === undefined) return undefined;
  return { value, bare, isBracketed: matchAt(/\s*\(/y, text, at) !== null && !isKind(value, "tuple") };
}

function endsAt(text: string, at: number): boolean {
  return matchAt(ENDING, text, at) !== null && !matchAt(HEDGE, text, at);
}

/** Whether another value follows, as in `"a", "b"` or on a line of its own. */
function goesOn(text: string, at: number): boolean {
  const gap = matchAt(/[ \t]*(?:,? and |,[ \t]*|\n(?!\n))/y, text, at);
  const next = gap && valueAt(text, at + gap[0].length);
  return Boolean(next && matchAt(gap[0].endsWith("\n") ? /\n|$/y : /[.,\n]|$| (?![-=➞→])/y, text, next.end));
}

/** Of `19 - 5 - 6 = 8`, the last part. */
function lastStepAt(text: string, at: number): Read<Value> | undefined {
  let read = valueAt(text, at);
  for (let step = 0; read && isNumber(read.value) && step < MOST_STEPS; step++) {
    const equals = matchAt(/ ?= ?/y, text, read.end);
    if (!equals) break;
    read = valueAt(text, read.end + equals[0].length);
  }
  return read;
}

function bareAt(text: string, at: number): Value | undefined {
  const word = matchAt(BARE_TEXT, text, at)?.[1];
  if (word !== undefined) return /[.,:;…]$|^(?:>>>|\w*(?:Error|Exception))$/.test(word) ? undefined : word;
  const opener = matchAt(/[ \t]*(?:Optional(?=\[))?(?=[[{(])/y, text, at)?.[0];
  const read = opener === undefined ? undefined : valueAt(text, at + opener.length, { hasBareWords: true });
  if (!read || !endsAt(text, read.end) || /\.\.\.|…/.test(text.slice(at, read.end))) return undefined;
  return opener?.trim() && Array.isArray(read.value) ? read.value[0] : read.value;
}
