import { CannotRun } from "../../../execution/context.js";
import { isUnfinished, type Score } from "../../../records/score.js";
import type { RunStart } from "../../../runs/scorer.js";
import type { TestsOptions } from "../../../scorers/tests/options.js";
import { type OpenTester, openTester } from "../../../scorers/tests/tests-scorer.js";
import type { Tester } from "./make-edits.js";

/** The sandbox opens for the first sample that has tests. A machine that cannot run them leaves the edits unchecked. */
export function lazyTester(
  options: TestsOptions & { check?: boolean },
  run: RunStart,
  onUnfinished: (score: Score) => void,
): Tester {
  let opening: Promise<OpenTester | undefined> | undefined;
  const doWithout = (error: Error): undefined => {
    if (!(error instanceof CannotRun)) throw error;
    run.feedback.warn(`The edits are not checked, since the tests cannot run here. ${error.message}`);
  };
  return async (sample) => {
    if (sample.tests === undefined || options.check === false || run.isDry) return undefined;
    opening ??= openTester(options, run).catch(doWithout);
    const score = await (await opening)?.test(sample);
    if (score && isUnfinished(score)) onUnfinished(score);
    return score?.value === null ? undefined : score;
  };
}
