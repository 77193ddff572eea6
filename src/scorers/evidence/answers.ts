/** What a program gave for one input, and when two programs gave the same. */

import { sha256, shorten } from "../../base/text.js";
import { type Observation, whyNoAnswer } from "../../execution/observation.js";
import { GARBLED } from "../../execution/sandbox/failure.js";
import { decodeValue } from "../../execution/sandbox/wire.js";
import { outputIdentity, roughIdentity } from "../../values/identity.js";
import { LOOSE, type Policy } from "../../values/policy.js";
import type { Notation } from "../../values/show-value.js";
import { showValue } from "../../values/show-value.js";
import { withoutUndefinedProperties } from "../../values/undefined.js";
import type { Value } from "../../values/value.js";
import { isKind } from "../../values/value-parts.js";

/** As a job gives it. A `value` is the harness's bytes in base 64. */
export type RawAnswer =
  | { value: string }
  | { output: string }
  | { digest: string; start: string }
  | { error: string }
  | { timeout: string };

export interface Answer {
  /** Equal for answers that count as the same. All errors do, and all timeouts. */
  identity: string;
  /** A value, or what went wrong. */
  shown: string;
  /** What it returned or printed, unless that is very large. */
  value?: Value;
  failure?: "error" | "timeout";
}

export const SHOWN = 160;
const LARGEST_KEPT = 2 ** 14;

export function rawAnswerIn(seen: Observation): RawAnswer {
  const { returned, stdout = "" } = seen;
  const failure = whyNoAnswer(seen);
  if (failure) return failure.kind === "timeout" ? { timeout: failure.text } : { error: failure.text };
  if (!returned)
    return stdout.length <= LARGEST_KEPT
      ? { output: stdout }
      : { digest: sha256(outputIdentity(stdout)), start: showText(stdout) };
  const value = returned.read();
  if (value === undefined) return { error: GARBLED.text };
  if (returned.bytes.length <= LARGEST_KEPT) return { value: returned.bytes.toString("base64") };
  return { digest: sha256(roughIdentity(value, LOOSE)), start: showValue(value, SHOWN) };
}

export function showText(text: string): string {
  return JSON.stringify(shorten(text.trimEnd(), SHOWN));
}

/** As a person would write it. `name` is the function's. */
export function showInput(input: Value[] | string, name: string | undefined, notation: Notation): string {
  if (typeof input === "string") return `input ${showText(input)}`;
  return `${name}(${showValue(input, SHOWN + 2, notation)
    .slice(1)
    .replace(/]$/, "")})`;
}

/** Most samples give one of a few answers, so each is read once and shared. */
export function answerReader(
  policy: Policy,
  notation: Notation,
  mayYield: boolean,
): (raw: RawAnswer) => Answer {
  const known = new Map<string, Answer>();
  const read = (raw: RawAnswer): Answer => {
    if ("error" in raw) return { identity: "!", shown: shorten(raw.error, SHOWN), failure: "error" };
    if ("timeout" in raw) return { identity: "…", shown: raw.timeout, failure: "timeout" };
    if ("digest" in raw) return { identity: `#${raw.digest}`, shown: raw.start };
    if ("output" in raw)
      return {
        identity: outputIdentity(raw.output),
        shown: showText(raw.output),
        value: raw.output,
      };
    const returned = decodeValue(Buffer.from(raw.value, "base64"));
    const yielded = mayYield && isKind(returned, "object") ? returned.items : undefined;
    const value = withoutUndefinedProperties(yielded ?? returned);
    return { identity: roughIdentity(value, policy), shown: showValue(value, SHOWN, notation), value };
  };
  return (raw) => {
    // Base 64 has no braces, so the two kinds of key differ.
    const key = "value" in raw ? raw.value : JSON.stringify(raw);
    const answer = known.get(key) ?? read(raw);
    known.set(key, answer);
    return answer;
  };
}

/** It ran out of time, stack or memory, which is a fault only within a task's bounds. */
export function isExhaustion({ failure, shown }: Answer): boolean {
  return failure === "timeout" || (failure === "error" && /recursion|stack|memory|bad_alloc/i.test(shown));
}
