/** What became of the edits, and what is known of the samples. */
import type { Trials } from "../plan/plan.js";
import { describeProbe, listProbes, type Probes } from "../probes.js";
import type { EditCounts, ProbeSummary } from "../summary.js";

export function countEdits(trials: Trials<unknown>, probes: Probes): Pick<ProbeSummary, "truth" | "edits"> {
  const truth = { right: 0, wrong: 0, unknown: 0 };
  const { samples } = trials.spool.totals();
  const counts = listProbes(probes).map((name): [string, EditCounts] => {
    const isEdit = probes.edits.some((edit) => edit === name);
    return [name, { description: describeProbe(name), made: isEdit ? 0 : samples, checked: 0, skipped: {} }];
  });
  const edits = Object.fromEntries(counts);
  for (const { seq } of trials.spool.samples("input")) {
    const plan = trials.plan(seq);
    truth[plan.isRight === undefined ? "unknown" : plan.isRight ? "right" : "wrong"]++;
    for (const [arm, edit] of plan.edits.entries()) {
      const own = edits[probes.edits[arm] as string] as EditCounts;
      if ("skipped" in edit) own.skipped[edit.skipped] = (own.skipped[edit.skipped] ?? 0) + 1;
      else Object.assign(own, { made: own.made + 1, checked: own.checked + Number(edit.checked) });
    }
  }
  return { truth, edits };
}
