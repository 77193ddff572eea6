import { isUnfinished, type Score } from "../../records/score.js";
import type { RunStart, SampleScorer } from "../../runs/scorer.js";
import { blamed, CannotRun } from "../../scorers/tests/open-bench.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import { testsScorer } from "../../scorers/tests/tests-scorer.js";
import type { Tester } from "./make-edits.js";

export interface OpenTester {
  test: Tester;
  /** How many samples keep the sandbox busy. */
  workers: number;
  close(): Promise<void>;
}

/** The sandbox opens for the first sample that has tests. A machine that cannot run them leaves the edits unchecked. */
export function openTester(
  options: TestsOptions & { check?: boolean; dryRun?: boolean },
  run: RunStart,
  onUnfinished: (score: Score) => void,
): OpenTester {
  const scorer = testsScorer(options) as SampleScorer;
  let opening: Promise<boolean> | undefined;
  const open = async (): Promise<boolean> => {
    try {
      await scorer.setUp?.(run);
      return true;
    } catch (error) {
      if (!(blamed(error) instanceof CannotRun)) throw error;
      run.feedback.warn(
        `The edits are not checked, since the tests cannot run here. ${(error as Error).message}`,
      );
      return false;
    }
  };
  return {
    async test(sample) {
      if (sample.tests === undefined || options.check === false || options.dryRun) return undefined;
      opening ??= open();
      if (!(await opening)) return undefined;
      const score = (await scorer.score(sample, { judges: [], repeat: 1 })) as Score;
      if (isUnfinished(score)) onUnfinished(score);
      return score.value === null ? undefined : score;
    },
    workers: scorer.concurrency ?? 1,
    close: async () => scorer.tearDown?.(),
  };
}
