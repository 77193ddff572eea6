/** What `evidence` finds out about a task's samples. `verdict` goes on from here. */

import type { Scenario } from "../../execution/program.js";
import type { Language } from "../../languages/language.js";
import type { ScenarioRules } from "../../languages/parts/scenarios.js";
import type { Changes } from "../../patches/tree.js";
import type { PatchFindings } from "../../records/patch-findings.js";
import type { Sample } from "../../records/sample.js";
import type { Cause } from "../../records/score.js";
import type { Wording } from "../../records/signs.js";
import type { ReadableLanguage } from "../../replies/readable.js";
import type { Value } from "../../values/value.js";
import type { OpenChecker } from "../checker/open-checker.js";
import type { Workspace } from "../patches/workspace.js";
import type { Answer } from "./answers.js";
import type { Ending, Play, Played } from "./scenarios/play.js";
import type { Specification } from "./specification.js";

/** What decided: the code alone, the statement's examples, new inputs, large ones, or nothing at all. */
export type Stage = "code" | "examples" | "new inputs" | "large inputs" | "none" | PatchStage;

/** For a patch that loads: new type errors or undefined names, the repository's tests, the request's code, or the other patches. */
type PatchStage = "source" | "related tests" | "snippets" | "diffs";

export interface Evidence {
  /** That the sample is correct, calibrated. `null` when it cannot be run here, or running it shows nothing. */
  probability: number | null;
  /** "machine" is no sandbox or no toolchain. "sample" is a patch, another language, or a need for what is not here. */
  obstacle?: "machine" | "sample";
  /** Why the score has no value. "sandbox_error" means that another run may do better. */
  cause?: Cause;
  stage: Stage;
  /** It does not load, misses a trusted example, or fails on an input that keeps every constraint. No opinion outweighs that. */
  isRefuted: boolean;
  /** Something that a person can check, such as "For `[]` it raises IndexError; 17 of 19 other samples return 0." */
  reason: string;
  /** All that was found, in short sentences, for a judge to read. */
  facts: string[];
  /** Those of the facts that a score's signs tell too, and that it therefore does not keep. */
  retold?: string[];
  /** Samples with the same number behaved alike on every valid input. */
  behaviour?: number;
  /** The inputs of the calibrated model, by name. */
  features: Record<string, number>;
  /** Absent if the features did not decide. */
  weighing?: Weighing;
  patch?: PatchFindings;
}

interface Weighing {
  weights: Record<string, number>;
  wording: Wording;
  /** Why the probability is higher or lower than the weights make it, unless that is for a proof or the lack of one. */
  lastWord?: { up?: string; down?: string };
}

/** Arguments, or standard input. */
export type Input = Value[] | string;

/** What the samples did on one input. */
export interface Trial {
  input: Input;
  /** As a person would write it, such as `f([1, 2])`. */
  shown: string;
  /** One for each different result, the most common first. `samples` are positions in the task. */
  answers: { shown: string; value?: Value; isFailure: boolean; samples: number[] }[];
}

/** One program, ready for further inputs. */
export interface Contender {
  /** Of the samples that are this program. */
  positions: number[];
  /**
   * Each input may take as long as a test, and the program is given up at its first timeout. There is no answer to an
   * input that does not fit its signature, or that it did not get to.
   */
  run(inputs: Input[]): Promise<(TimedAnswer | undefined)[]>;
  /** Whether an answer is that result, with the leeway that the statement gives. */
  meets(answer: Answer, result: Value): boolean;
  /** In the notation of its language. */
  showInput(input: Input): string;
  showResult(result: Value): string;
}

export interface TimedAnswer extends Answer {
  /** CPU seconds. */
  cpu: number;
}

/** What a program did in one scenario. There is none if it was given up before. */
export type Outcome = Ending | undefined;

/** One program, ready for further scenarios. The same lines run on each, whatever names it chose. */
export interface ScenarioContender {
  positions: number[];
  run(scenarios: Pick<Scenario, "lines" | "files">[]): Promise<Outcome[]>;
}

export interface TaskScenarios {
  language: Language;
  rules: ScenarioRules;
  /** How each thing that the task asks for is called, where the statement does not show that, as `name(a, b)`. */
  unstated: string[];
  /** The statement names all of those, though perhaps not their parameters. */
  isNamed: boolean;
  /** Runs other code in the samples' place, and once more with other seeds and another clock. */
  playTwice(code: string, scenarios: Play["scenarios"]): Promise<Played>;
  /** The programs that load and are not refuted, even those that are unscored. */
  contenders: ScenarioContender[];
}

/** A task that only test code can try, since its language has no scenarios. */
export interface TaskTestCode {
  language: ReadableLanguage;
  /** The answers that are not refuted. */
  contenders: { positions: number[]; sample: Sample }[];
}

export interface TaskPatches {
  workspace: Workspace;
  /** The patches that apply and are not refuted. Their changes leave out those to tests, and to how tests are run. */
  contenders: { positions: number[]; changes: Changes }[];
}

export interface TaskEvidence {
  specification: Specification;
  /** In the order of the samples. */
  samples: Evidence[];
  /** The statement's examples that could not be read. */
  unread?: string[];
  /** How many different programs they are. Copies are one. */
  programs: number;
  /** Short valid inputs that, between them, tell apart the behaviours of the samples that are not refuted. */
  disputes: Trial[];
  /** The programs that can be driven and are not refuted. */
  contenders: Contender[];
  /** Present if the statement or `time_limit` sets bounds. Only then is too slow, too deep or too large a fault. */
  bounds?: {
    /** `false` if the input breaks a bound that could be read. */
    allows(input: Input): boolean;
  };
  /** The task's own, if it has one that accepts the statement's examples. */
  checker?: OpenChecker;
  /** The statement accepts other answers than those that it shows. */
  allowsSeveral: boolean;
  /** Present if the task was tried by scenarios, and not by calls with plain values. */
  scenarios?: TaskScenarios;
  testCode?: TaskTestCode;
  /** Present if the samples are patches that were tried in their repository. */
  patches?: TaskPatches;
}
