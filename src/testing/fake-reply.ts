/** Words a scripted answer in the form that a request asks for. */
import { packagePath } from "../base/paths.js";
import { VERDICT_KEY } from "../commands/compare/decide/pair-prompt.js";
import type { JsonSchema } from "../models/model.js";
import type { Fault } from "../records/score.js";
import { loadRubric } from "../scorers/rubric/rubric.js";
import { CLAIM_FIELDS } from "../scorers/verdict/counterexample.js";
import type { FakeCall } from "./fake-call.js";

export interface FakeVerdict {
  /** A number on the rubric's scale or a label, or one for each dimension or instruction's number. For yes and no, 1 and 0. */
  score?: number | string | Record<string, number | string>;
  faults?: Fault[];
  /** Of a pair: the response that holds this text wins, in either order. */
  prefer?: string;
  /** Of a pair: the place that wins. The same place in both orders makes a tie. */
  winner?: "first" | "second";
  reason?: string;
}

export const DEFAULT_REASON = "The fake judge says so.";

export async function wordVerdict(verdict: FakeVerdict, call: FakeCall, schema: JsonSchema): Promise<string> {
  const { reason = DEFAULT_REASON } = verdict;
  if (call.kind === "pair") return JSON.stringify({ [VERDICT_KEY]: chooseLetter(verdict, call), reason });
  if (call.kind === "faults") return JSON.stringify({ faults: await makeFaults(verdict, schema), reason });
  return JSON.stringify(filled(schema, verdict.score, reason));
}

function filled(schema: JsonSchema, score: FakeVerdict["score"], reason: string): unknown {
  if (schema.properties) {
    const members = Object.entries(schema.properties).map(([key, member]) => {
      if (key === "reason" || key === "reasoning") return [key, reason];
      if (key === "lines" && member.type === "array") return [key, []];
      if (Object.hasOwn(CLAIM_FIELDS, key) && member.type === "string" && !member.enum) return [key, ""];
      const own = typeof score === "object" ? score[key] : score;
      if (own === undefined) throw new Error(`the answer needs a score${score ? ` for "${key}"` : ""}`);
      return [key, filled(member, own, reason)];
    });
    return Object.fromEntries(members);
  }
  const word = score === 1 ? "yes" : score === 0 ? "no" : undefined;
  return schema.enum?.find((label) => String(label).toLowerCase() === word) ?? score;
}

function chooseLetter({ winner, prefer }: FakeVerdict, { responses = ["", ""] }: FakeCall): string {
  if (winner) return winner === "first" ? "A" : "B";
  if (prefer === undefined) throw new Error('the answer on a pair needs "prefer" or "winner"');
  // Where both hold the text or neither does, both orders say A, which is a tie.
  return responses[1].includes(prefer) && !responses[0].includes(prefer) ? "B" : "A";
}

/** For a score alone, the faults whose penalties in the built-in rubric leave that score. */
async function makeFaults({ faults, score, reason }: FakeVerdict, schema: JsonSchema): Promise<Fault[]> {
  if (faults) return faults;
  const severities = (await loadRubric(packagePath("rubrics", "faults.yaml"))).faults ?? {};
  const allowed = schema.properties?.faults?.items?.properties?.severity?.enum ?? [];
  const inHundredths = (value: number): number => Math.round(100 * value);
  const found: Fault[] = [];
  let left = typeof score === "number" && score >= 0 ? inHundredths(1 - score) : Number.NaN;
  for (const [severity, { penalty }] of Object.entries(severities).reverse()) {
    if (penalty === 0 || !allowed.includes(severity)) continue;
    for (; left >= inHundredths(penalty); left -= inHundredths(penalty))
      found.push({ fault: reason ?? DEFAULT_REASON, severity });
  }
  if (left !== 0) throw new Error(`no list of faults gives the score ${score}; answer with { faults }`);
  return found;
}
