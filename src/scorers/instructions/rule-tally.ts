/** Counts, for each rule by its text, the samples that break it. */
import type { Checked } from "../../records/check.js";
import type { CheckStats, RuleCount } from "../../runs/check-stats.js";

/** Where each task has instructions of its own, later ones are not counted. */
const MOST_RULES = 1200;

export class RuleTally {
  private readonly rules = new Map<string, RuleCount>();
  private readonly samples = { total: 0, breaking: 0 };

  add({ checks, codeif }: Checked): void {
    if (codeif) return;
    this.samples.total++;
    if (checks.some(({ passed }) => passed === false)) this.samples.breaking++;
    // A rule that is listed twice counts once.
    for (const { text, passed, by, lines, breaches } of new Map(
      checks.map((check) => [check.text, check]),
    ).values()) {
      if (!this.rules.has(text) && this.rules.size < MOST_RULES)
        this.rules.set(text, { text, broken: 0, followed: 0, open: 0, lines: 0, judged: 0 });
      const counts = this.rules.get(text);
      if (!counts) continue;
      counts[passed === null ? "open" : passed ? "followed" : "broken"]++;
      counts.lines += (breaches ?? lines)?.length ?? 0;
      if (passed !== null && by === "judge") counts.judged++;
    }
  }

  stats(): Pick<CheckStats, "by_rule" | "rule_samples"> {
    return this.rules.size > 0
      ? { by_rule: structuredClone([...this.rules.values()]), rule_samples: { ...this.samples } }
      : {};
  }
}
