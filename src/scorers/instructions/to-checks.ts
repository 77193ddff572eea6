/** From decisions to a score's checks and its reason. */
import { count, shorten } from "../../base/text.js";
import type { Check } from "../../records/check.js";
import type { Instruction } from "../../records/sample.js";
import { type Demand, rulesOf, typeOf } from "./demand.js";
import type { Decision, Rule } from "./rule.js";

const MOST_FAILURES_NAMED = 3;

export function checkOf(
  { text, type, depends_on }: Instruction,
  demand: Demand | undefined,
  decision: Decision | undefined,
  isForJudge: boolean,
): Check {
  const traits = {
    type: typeof type === "string" && type ? type : demand ? typeOf(demand) : "other",
    rule: demand && nameOf(rulesOf(demand)[0] as Rule),
    depends_on,
  };
  const {
    passed = null,
    reason = "No rule of syntax says just this.",
    line,
    source,
    offences,
    breaches,
  } = decision ?? {};
  const place = {
    line,
    source,
    lines: passed === false ? offences?.map(({ line }) => line) : undefined,
    breaches,
  };
  if (isForJudge)
    return {
      text,
      passed: null,
      by: "judge",
      reason: "",
      ...traits,
      ...(passed !== null && { syntax: { passed, reason, ...place } }),
    };
  return passed === null
    ? { text, passed, by: "judge", reason, ...traits }
    : { text, passed, by: "syntax", reason, ...place, ...traits };
}

function nameOf(rule: Rule): string {
  return rule.kind === "search" ? rule.name : rule.kind;
}

export function reasonOf(checks: Check[]): string {
  const failed = checks.filter(({ passed }) => passed === false);
  const open = checks.filter(({ passed }) => passed === null);
  if (open.length === checks.length) return `No instruction was decided. ${open[0]?.reason}`;
  const decided = checks.length - open.length;
  const named = failed
    .slice(0, MOST_FAILURES_NAMED)
    .map(
      ({ text, line, breaches }) =>
        `"${shorten(text.replace(/\.$/, ""), 100)}"${line && !breaches ? ` (line ${line})` : ""}`,
    );
  const more = failed.length - named.length;
  return [
    `Follows ${decided - failed.length} of ${count(decided, open.length > 0 ? "decided instruction" : "instruction")}${open.length > 0 ? `; ${open.length} open` : ""}.`,
    ...(failed.length > 0 ? [`Breaks ${named.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`] : []),
  ].join(" ");
}
