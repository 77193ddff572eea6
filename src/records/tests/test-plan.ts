import type { Conventions } from "../../languages/parts/runner.js";
import type { Value } from "../../values/value.js";

/** A task's tests, in the one shape that every format is read into. */
export interface TestPlan {
  /** A sample must pass them all. EvalPlus has "base" and "plus", LiveCodeBench "public" and "private", others "tests". */
  suites: Suite[];
  /** The function that argument lists are given to, or that `check(candidate)` wants. */
  entryPoint?: string;
  conventions: Conventions;
  /** The language of the task's reference and tests, where its data set fixes one. */
  language?: string;
  /** The program runs after the starter code, whose imports and classes it may count on, as in HumanEval-V. */
  followsStarter?: boolean;
  /** The absolute tolerance for floats, if the task states one. */
  tolerance?: number;
  /** Another way to accept a result, which a data set defines for this task. */
  oracle?: string;
  /** Seconds for one input, if the task or its data set states them. */
  timeLimit?: number;
  /** The task's statement, which may say how close a result must be. */
  statement?: string;
  /** The task's starter code, whose helpers test code may call. */
  starter?: string;
}

export type Suite = CodeSuite | CallSuite | InputSuite;

export interface CodeSuite {
  name: string;
  form: "code";
  /** With the task's set-up code and imports before it. */
  code: string;
  /** If the tests came as a list, the lines in each of its pieces. The last piece ends where `code` does. */
  pieceLines?: number[];
}

export interface CallSuite {
  name: string;
  form: "calls";
  cases: Call[];
}

export interface Call {
  args: Value[];
  /** Absent when the reference decides. */
  expected?: Value;
  /** The expected value was JSON, which cannot write a tuple or a key that is not text. */
  fromJson?: boolean;
}

export interface InputSuite {
  name: string;
  form: "stdin";
  /** `output` is absent when the reference decides. */
  cases: { input: string; output?: string }[];
}
