/** All that is known of one task's tests. Choosing among them needs nothing else. */
import type { Score } from "../../../records/score.js";
import { overlap, type TestSet } from "./test-set.js";

export const KINDS = ["samples", "branches", "mutants"] as const;
export type Kind = (typeof KINDS)[number];

/** What each test did to one program. A test that is in none of these was passed. */
export interface Kills {
  /** A wrong answer or an error. */
  failed: TestSet;
  timedOut: TestSet;
  /** Not run to its end, since the program was known to be wrong and its time was used up. */
  undecided: TestSet;
}

export const NO_KILLS: Kills = { failed: 0n, timedOut: 0n, undecided: 0n };

export interface SampleRow extends Kills {
  /** Its position in the input. */
  seq: number;
  id: string;
  model: string;
  /** On the full suite. */
  score: Score;
  passesBase: boolean;
}

export interface MutantRow extends Kills {
  line: number;
  change: string;
  /** That line of the reference. */
  code: string;
}

export interface BranchRow {
  line: number;
  /** Such as "`n < 2` is false". */
  description: string;
  tests: TestSet;
}

export interface Matrix {
  taskId: string;
  /** One for each test: the reference's steps, and the bytes of the input and of the result. */
  costs: number[];
  base: TestSet;
  /** Those whose input an earlier test has too. */
  repeats: TestSet;
  samples: SampleRow[];
  mutants: MutantRow[];
  branches: BranchRow[];
  /** Tests that have something in common, such as an empty list for the first argument. */
  traits: { input: TestSet[]; result: TestSet[]; path: TestSet[] };
}

export function killingTests({ failed, timedOut }: Kills): TestSet {
  return failed | timedOut;
}

/** A timeout is slow and depends on the machine, so it serves only where nothing else does. */
function bestKillingTests({ failed, timedOut }: Kills): TestSet {
  return failed || timedOut;
}

/** It passes the base tests and fails the full suite, so the extra tests exist to catch it. */
export function slipsPastBase({ score, passesBase }: SampleRow): boolean {
  return score.value === 0 && passesBase;
}

/** For each thing that some test does and no base test does, the tests that do it. */
export function listRequirements(
  { samples, mutants, branches, base }: Matrix,
  by: readonly Kind[],
): TestSet[] {
  const ofKind: Record<Kind, TestSet[]> = {
    samples: samples.filter(slipsPastBase).map(bestKillingTests),
    mutants: mutants.filter((mutant) => !overlap(killingTests(mutant), base)).map(bestKillingTests),
    branches: branches.map(({ tests }) => tests),
  };
  return [...new Set(by.flatMap((kind) => ofKind[kind]))].filter((tests) => tests && !overlap(tests, base));
}
