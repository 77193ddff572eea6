/** Makes a sample's edits, and keeps those that leave the outcome of its tests as it was. */
import type { CodeProbe } from "../../../edits/probes/catalogue.js";
import { editorOf } from "../../../edits/probes/edit-answer.js";
import type { Sample } from "../../../records/sample.js";
import type { Score } from "../../../records/score.js";
import { lotOf } from "../../../stats/random.js";
import type { Plan } from "./plan.js";

/** Gives `undefined` where there are no tests, or they cannot be run. */
export type Tester = (sample: Sample) => Promise<Score | undefined>;

export interface Editing {
  probes: CodeProbe[];
  seed: number;
  test: Tester;
}

/** `withAnswer` gives the sample as it would be read had its author written that instead. */
export async function makeEdits(
  sample: Sample,
  withAnswer: (edited: string) => Sample,
  { probes, seed, test }: Editing,
): Promise<Plan> {
  const [editor, before] = await Promise.all([editorOf(sample), test(sample)]);
  const edit = async (probe: CodeProbe): Promise<Plan["edits"][number]> => {
    // Copies of one program get the same edit, and so share their calls.
    const made = await editor(probe, lotOf(seed, probe, sample.task_id, sample.code) % 2 ** 32);
    if ("skipped" in made) return made;
    const variant = withAnswer(made.edited);
    if (variant.code === sample.code) return { skipped: "no_place" };
    const after = before && (await test(variant));
    if (!before || !after) return { ...made, checked: false };
    if (describeBehaviour(after) === describeBehaviour(before)) return { ...made, checked: true };
    return {
      skipped: "changed_outcome",
      reason: `Before: ${before.reason ?? before.outcome} After: ${after.reason ?? after.outcome}`,
    };
  };
  return { tests: before?.outcome, edits: await Promise.all(probes.map(edit)) };
}

/** Wrong code must also go wrong on the same test. Where time runs out is a matter of chance. */
function describeBehaviour({ outcome, suites, failures = [] }: Score): string {
  const places = failures.map((failure) => (failure.outcome === "timeout" ? undefined : failure.index));
  return JSON.stringify([outcome, suites, places]);
}
