/** Runs the samples that slip past the base tests on the reduced suites, so that no catch is merely inferred. */
import { shorten } from "../../../base/text.js";
import type { Sample } from "../../../records/sample.js";
import type { Score } from "../../../records/score.js";
import { showValue } from "../../../values/show-value.js";
import { killingTests, type Matrix, type SampleRow, slipsPastBase } from "../matrix/matrix.js";
import type { Subject } from "../matrix/observe.js";
import { overlap, testsIn, toTestSet } from "../matrix/test-set.js";
import { partTester, type ReduceContext } from "../tasks/list-plan.js";
import { listCases, type StoredTask, withOnly } from "../tasks/stored-task.js";
import { type Choice, chosenTests, type Policy } from "./select.js";

const LONGEST_INPUT = 120;

export interface KeptTest {
  test: number;
  /** A "context" test stays because another means, or kills, something else without it. */
  why: "base" | "cover" | "spare" | "context";
  /** Shortened. */
  input: string;
}

export interface Confirmed {
  /** Of `tasks.jsonl`. */
  line: string;
  kept: KeptTest[];
  /** By the position in the input of each sample that slips past the base tests. */
  verdicts: Map<number, { reduced: Score; heldOut: Score }>;
}

export interface Chosen {
  matrix: Matrix;
  withAll: Choice;
  without(model: string): Choice;
}

export async function confirm(
  stored: StoredTask,
  { task, plan, samples }: Subject,
  { matrix, withAll, without }: Chosen,
  { by }: Policy,
  context: ReduceContext,
): Promise<Confirmed> {
  const testPart = partTester(task, plan, context);
  const sampleAt = new Map(samples.map(({ seq, sample }) => [seq, sample]));
  // A timeout has been waited for once already.
  const test = async ({ seq, timedOut }: SampleRow, tests: number[]): Promise<Score> =>
    overlap(timedOut, toTestSet(tests)) ? { value: 0 } : testPart(sampleAt.get(seq) as Sample, tests);
  const slipping = matrix.samples.filter(slipsPastBase);

  let wanted = chosenTests(withAll, matrix);
  for (const row of by.includes("samples") ? slipping : [])
    wanted = await withRunUp(wanted, row, async (tests) => (await test(row, tests)).value === 0);
  const { line, tests } = withOnly(stored, plan, wanted);

  const verdicts: Confirmed["verdicts"] = new Map();
  for (const row of slipping)
    verdicts.set(row.seq, {
      reduced: await test(row, tests),
      heldOut: await test(row, chosenTests(without(row.model), matrix)),
    });

  const cases = listCases(plan);
  const reasons = new Map<number, KeptTest["why"]>([
    ...testsIn(matrix.base).map((at) => [at, "base"] as const),
    ...withAll.cover.tests.map((at) => [at, "cover"] as const),
    ...withAll.spare.map((spare) => [spare.test, "spare"] as const),
  ]);
  const kept = tests.map((at): KeptTest => {
    const given = cases[at] as (typeof cases)[number];
    const input =
      "args" in given
        ? showValue(given.args, LONGEST_INPUT).replace(/^\[|\]$/g, "")
        : shorten(given.input, LONGEST_INPUT);
    return { test: at, why: reasons.get(at) ?? "context", input };
  });
  return { line, kept, verdicts };
}

/** A sample that keeps state between calls may fail a test only after those before it, so ever more of them are added. */
async function withRunUp(
  tests: number[],
  row: SampleRow,
  fails: (tests: number[]) => Promise<boolean>,
): Promise<number[]> {
  const [killer] = testsIn(killingTests(row));
  if (killer === undefined || (await fails(tests))) return tests;
  for (let length = 1; length <= 2 * (killer + 1); length *= 2) {
    const runUp = Array.from({ length: Math.min(length, killer + 1) }, (_, back) => killer - back);
    const more = [...new Set([...tests, ...runUp])].sort((a, b) => a - b);
    if (await fails(more)) return more;
  }
  return tests;
}
