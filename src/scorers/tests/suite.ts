/** What testing one program on one suite takes and gives. */

import type { CacheEntry, LocalExecutor } from "../../execution/local-executor.js";
import type { NamedResult, Observation } from "../../execution/observation.js";
import {
  type Call,
  type Program,
  programOfCode,
  type RunOptions,
  type Stdin,
  type Step,
} from "../../execution/program.js";
import type { Witness } from "../../execution/sandbox/witness.js";
import type { Language } from "../../languages/language.js";
import type { TestFailure } from "../../records/score.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Value } from "../../values/value.js";
import { ownFailure, SetUpFault } from "./set-up-fault.js";
import type { Referral, TaskChecker } from "./task-checker.js";
import type { TimeLimits } from "./time-limits.js";

/** The same for every sample of a run. */
export interface TestContext {
  executor: LocalExecutor;
  limits: TimeLimits;
  /** Go on after a failure. */
  details: boolean;
}

/** The same for every suite of a task. */
export interface TaskContext extends TestContext {
  plan: TestPlan;
  /** The failures of samples' calls are counted and never shown, so they need no words. */
  isTerse?: boolean;
  reference?: Candidate;
  checker?: TaskChecker;
  /** A place in the cache, whose key also covers the task's tests, its reference and the limits. */
  entry<T>(purpose: unknown, candidate?: Candidate): Promise<CacheEntry<T>>;
}

/** A program under test: a sample's, the reference, or a mutant of it. */
export interface Candidate {
  code: string;
  language: Language;
  entryPoint: string | undefined;
  program: Program;
  witness?: Witness;
}

export function candidateFrom(
  { code, language, entryPoint }: Pick<Candidate, "code" | "language" | "entryPoint">,
  { conventions, environment, files }: TestPlan,
): Candidate {
  const alone = programOfCode(language, code, conventions, environment);
  return {
    code,
    language,
    entryPoint,
    program: files ? { ...alone, files: { ...files, ...alone.files } } : alone,
  };
}

/** What tests observe is too much to store, so only what they conclude is cached. */
export function runCandidate(
  { executor }: TestContext,
  { program, witness }: Candidate,
  steps: Step[],
  options: RunOptions,
): AsyncIterable<Observation> {
  return executor.run(program, steps, { ...options, witness, cache: false });
}

export async function runStep(
  context: TestContext,
  candidate: Candidate,
  step: Step,
  options: RunOptions,
): Promise<Observation> {
  let only: Observation | undefined;
  for await (const seen of runCandidate(context, candidate, [step], options)) only = seen;
  return only as Observation;
}

export type FailedCase = Omit<TestFailure, "suite">;

export interface SuiteResult {
  /** In the order in which they were found. */
  failures: FailedCase[];
  passed: number;
  total: number;
  named?: NamedResult[];
}

/** Holds what the samples of a task share for one suite, such as the reference's results. */
export interface SuiteTester {
  name: string;
  /** Called for each sample before `test`. The first call runs the reference; it rejects with a `SetUpFault` if that fails. */
  prepare(): Promise<unknown>;
  test(candidate: Candidate): Promise<SuiteResult>;
  /** Called in place of `test` for a sample that has failed an earlier suite. */
  skip?(): void;
}

/** A suite whose tests can be run one by one, in any order. */
export interface Cases {
  /** Runs the reference to its end, and rejects with a `SetUpFault` if it or the checker fails. */
  known(): Promise<KnownCase[]>;
  step(index: number, candidate: Candidate, seconds: number): Call | Stdin;
  /** What a run of its steps needs. */
  options(): RunOptions;
  check(index: number, seen: Observation, candidate: Candidate): Check;
  /** Afterwards, no run's check is "needs values". */
  fetchValues(): Promise<void>;
}

/** With "needs values", two results differ, and only a digest of one is at hand. */
export type Check =
  | { kind: "pass" }
  | { kind: "needs values" }
  | ({ kind: "needs checker" } & Referral)
  | { kind: "fail"; failure: FailedCase };

export const PASS: Check = { kind: "pass" };

export interface KnownCase {
  input: Value[] | string;
  /** Absent where it is too large to keep. */
  result?: Value;
  resultBytes: number;
  /** The reference's. */
  seconds: number;
}

/** The failure of a whole suite, if the step shows that the program does not compile or load. */
export function startFailure(seen: Observation): FailedCase | undefined {
  const failure = seen.failure?.stage && ownFailure(seen);
  return failure && { outcome: failure.kind, actual: failure.text };
}

export function describeFailure({ name, input, expected, actual, outcome, index }: FailedCase): string {
  if (index === undefined && outcome === "error") return `the code does not load: ${actual}`;
  const got = outcome === "fail" && expected !== undefined ? `got ${actual}` : actual;
  const what = [expected !== undefined && `expected ${expected}`, got].filter(Boolean).join(", but ");
  return [name, input, what].filter((part) => part !== undefined).join(": ");
}

/** `seen` is the step on which the reference failed. */
export function referenceFault(failure: FailedCase, seen: Observation): SetUpFault {
  return new SetUpFault(
    seen.failure?.stage === "build"
      ? `The task's reference does not compile: ${failure.actual}`
      : `The task's reference fails its own tests: ${describeFailure(failure)}`,
  );
}
