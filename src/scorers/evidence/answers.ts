/** What a program gave for one input, and when two programs gave the same. */

import { sha256, shorten } from "../../base/text.js";
import { decodeValue, Garbled } from "../../execution/sandbox/wire.js";
import { outputIdentity, roughIdentity } from "../../values/identity.js";
import { LOOSE, type Policy } from "../../values/policy.js";
import type { Notation } from "../../values/show-value.js";
import { showValue } from "../../values/show-value.js";
import { withoutUndefinedProperties } from "../../values/undefined.js";
import type { Value } from "../../values/value.js";
import { isKind } from "../../values/value-parts.js";

/** As it is cached. A `value` is the harness's bytes in base 64. */
export type Outcome =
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

export function outcomeOfValue(bytes: Buffer): Outcome {
  try {
    const value = decodeValue(bytes);
    if (bytes.length <= LARGEST_KEPT) return { value: bytes.toString("base64") };
    const identity = roughIdentity(value, LOOSE);
    return { digest: sha256(identity), start: showValue(value, SHOWN) };
  } catch (error) {
    if (error instanceof Garbled) return { error: "it wrote to the descriptor that carries its results" };
    throw error;
  }
}

export function outcomeOfOutput(output: string): Outcome {
  if (output.length <= LARGEST_KEPT) return { output };
  return { digest: sha256(outputIdentity(output)), start: showText(output) };
}

export function showText(text: string): string {
  return JSON.stringify(shorten(text.trimEnd(), SHOWN));
}

/** Most samples give one of a few answers, so each is read once and shared. */
export function answerReader(
  policy: Policy,
  notation: Notation,
  mayYield: boolean,
): (outcome: Outcome) => Answer {
  const known = new Map<string, Answer>();
  const read = (outcome: Outcome): Answer => {
    if ("error" in outcome) return { identity: "!", shown: shorten(outcome.error, SHOWN), failure: "error" };
    if ("timeout" in outcome) return { identity: "…", shown: outcome.timeout, failure: "timeout" };
    if ("digest" in outcome) return { identity: `#${outcome.digest}`, shown: outcome.start };
    if ("output" in outcome)
      return {
        identity: outputIdentity(outcome.output),
        shown: showText(outcome.output),
        value: outcome.output,
      };
    const returned = decodeValue(Buffer.from(outcome.value, "base64"));
    const yielded = mayYield && isKind(returned, "object") ? returned.items : undefined;
    const value = withoutUndefinedProperties(yielded ?? returned);
    return { identity: roughIdentity(value, policy), shown: showValue(value, SHOWN, notation), value };
  };
  return (outcome) => {
    const key = JSON.stringify(outcome);
    const answer = known.get(key) ?? read(outcome);
    known.set(key, answer);
    return answer;
  };
}
