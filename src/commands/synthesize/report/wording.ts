/** What the terminal and the page both say of a synthesized run. */
import { count, formatCount } from "../../../base/text.js";
import type { TextTable } from "../../../report/text-table.js";
import { sum } from "../../../stats/describe.js";
import { DISCARDS, type Discard, EFFORT_SCORES } from "../item.js";
import type { RuleUse, SynthesisSummary } from "../summary.js";

export const ON_THE_LABELS =
  "Tests confirm only that 3 to 5 work and 0 to 2 do not. Within each side, a score is its rule's ceiling until someone reviews it.";

export function describeSynthesis({ status, programs, size, tasks, seeds, rules }: SynthesisSummary): string {
  if (status === "dry_run")
    return `Dry run: would make up to ${count(size, "program")} from ${count(seeds.drawn - seeds.left_out.length, "seed")} with ${count(rules.length, "rule")}. No test was run.`;
  const asked = programs < size ? `, of ${formatCount(size)} asked for` : "";
  return `Made ${count(programs, "program")} from ${count(seeds.used, "seed")} of ${count(tasks, "task")}${asked}.`;
}

export function balanceTable({ by_language, by_score }: SynthesisSummary): TextTable {
  const languages = Object.entries(by_language);
  const rows = [...languages, ...(languages.length > 1 ? [["all", by_score] as const] : [])];
  return {
    title: "Programs by effort score",
    head: ["Language", ...EFFORT_SCORES.map(String), "All"],
    rows: rows.map(([name, counts]) => [name, ...[...counts, sum(counts)].map(String)]),
  };
}

export function describeShortfall({ shortfall }: SynthesisSummary): string[] {
  return shortfall.map(
    ({ score, made, wanted, reason }) => `Score ${score} has ${made} of ${wanted}. ${reason}`,
  );
}

export function describeRules({ rules, model }: SynthesisSummary): string {
  const used = (by: string): string => {
    const own = rules.filter((rule) => rule.by === by && rule.ceiling > 0);
    const decided = count(sum(own.map((rule) => rule.decided)), "program");
    return `${own.filter(({ steps }) => steps > 0).length} of ${count(own.length, `${by} rule`)} were used, and decided ${decided}`;
  };
  return model
    ? `${used("tree")}. With ${model}, ${used("model")}.`
    : `${used("tree")}. The other rules need --model.`;
}

export function describeDiscards(rules: RuleUse[]): string {
  const totals = Object.entries(DISCARDS).map(
    ([why, meaning]) => [meaning, sum(rules.map(({ discarded }) => discarded[why as Discard] ?? 0))] as const,
  );
  return totals
    .filter(([, n]) => n > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([meaning, n]) => `${meaning} (${n})`)
    .join("; ");
}

export function describeCalibration({ calibration: { programs, critic } }: SynthesisSummary): string {
  const critique = critic
    ? ` and a critique by ${critic}, which should not also be the judge that you test`
    : "";
  return `Picked ${count(programs, "program")} for calibration, with the findings of static analysis${critique}.`;
}
