import type { CheckRules } from "../../../languages/parts/checks.js";
import type { Outline } from "../../../syntax/outline/outline.js";
import type { Decision, Fault, Rule } from "../rule.js";

/** An outline, with the rules of its language. */
export interface Program extends Omit<CheckRules, "outline"> {
  outline: Outline;
}

export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;

/** A decision, and whether it holds when part of the program could not be read. Unless it says so, it does not. */
export interface Finding extends Omit<Decision, "source"> {
  /** It rests on what was seen, whatever else there is. */
  isWitnessed?: boolean;
  /** It holds if these words, in any case, are nowhere in the code. */
  lacking?: string[];
}

/** No class or interface can be defined without one of these. */
export const TYPE_KEYWORDS = ["class", "struct", "record", "interface"];

export function witnessed(passed: boolean, reason: string, line: number): Finding {
  return { passed, reason, line, isWitnessed: true };
}

export function concluded(passed: boolean, reason: string, line?: number): Finding {
  return { passed, reason, line };
}

export function absent(passed: boolean, reason: string, lacking: string | string[] | undefined): Finding {
  return { passed, reason, lacking: typeof lacking === "string" ? [lacking] : lacking };
}

export function undefinedName(what: string, name: string): Finding {
  return absent(false, `No ${what} named ${name} is defined.`, name);
}

export function open(reason: string, line?: number): Finding {
  return { passed: null, reason, line };
}

export function inOrder(faults: Fault[]): Fault[] {
  return faults.toSorted((a, b) => a.line - b.line);
}

/** A ban is broken by any offence, and otherwise left open by any doubt. */
export function weighed(offences: Fault[], doubts: Fault[], otherwise: Finding): Finding {
  const all = inOrder(offences);
  if (all[0]) return { ...witnessed(false, all[0].reason, all[0].line), offences: all, doubts };
  return doubts[0] ? { ...open(doubts[0].reason, doubts[0].line), doubts } : otherwise;
}

/** Of several things with one name, one is enough. */
export function anyOf(findings: Finding[]): Finding | undefined {
  const failure = findings[0] && { ...findings[0], isWitnessed: false };
  return findings.find(({ passed }) => passed) ?? findings.find(({ passed }) => passed === null) ?? failure;
}

/** One failure decides. `reason` is that of a pass. */
export function allOf(findings: Finding[], reason: string): Finding {
  const offences = findings.flatMap((finding) => finding.offences ?? []);
  if (offences[0])
    return weighed(
      offences,
      findings.flatMap((finding) => finding.doubts ?? []),
      findings[0] as Finding,
    );
  const problem =
    findings.find(({ passed }) => passed === false) ?? findings.find(({ passed }) => passed === null);
  if (problem || findings.length === 1) return problem ?? (findings[0] as Finding);
  const isWitnessed = findings.every((finding) => finding.isWitnessed);
  const lacking = findings.every((finding) => finding.lacking)
    ? findings.flatMap((finding) => finding.lacking ?? [])
    : undefined;
  return { passed: true, reason, line: findings.find(({ line }) => line)?.line, isWitnessed, lacking };
}
