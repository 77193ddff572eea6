/** Runs one program on a list of inputs. What it did is cached; nothing that is concluded from that ever is. */
import { AssizeError } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import { runCalls } from "../../execution/run-calls.js";
import { runWithInput } from "../../execution/run-with-input.js";
import { type Mishap, timedOut } from "../../execution/sandbox/failure.js";
import { framed } from "../../execution/sandbox/frames.js";
import { type Launch, retrying, type Sandbox } from "../../execution/sandbox/job.js";
import { encodeValue } from "../../execution/sandbox/wire.js";
import { Witness } from "../../execution/sandbox/witness.js";
import { isBuildFailure, type Program, type Runner } from "../../languages/parts/runner.js";
import { exactLiteral } from "../../values/show-value.js";
import type { Bench } from "../tests/bench.js";
import { type Outcome, outcomeOfOutput, outcomeOfValue } from "./answers.js";
import { checkerFor, type Expectations } from "./expectations.js";
import type { Input } from "./findings.js";

/** Times are CPU seconds. Samples that hang are most of the cost, so little is spent on each. */
export const LIMITS = {
  load: 4,
  /** As long as `tests` allows, since an example that is missed refutes the sample. */
  example: 4,
  newInput: 0.2,
  /** On standard input, every run also starts a runtime. */
  start: 0.8,
  timeouts: 2,
  /** Each costs a new process. */
  crashes: 8,
  outputBytes: 2 ** 20,
};
export type Limits = typeof LIMITS;
/** What `tests` gives LiveCodeBench's tasks. */
const CONTEST_SECONDS = 6;
const CRASH = /^it (crashed|exited|went over|started|wrote)/;

export interface Executor {
  sandbox: Sandbox;
  cache: Bench["cache"];
  limits: Limits;
}

export interface Batch {
  /** The statement's examples come first. */
  inputs: Input[];
  /** Covers the inputs, and what the examples expect. */
  key: string;
  expectations: Expectations;
  /** The task's own, in seconds. */
  timeLimit?: number;
}

export interface Execution {
  /** Why it does not compile or load. */
  problem?: string;
  /** Why it cannot be built here, which is no fault of its own. */
  unsupported?: string;
  /** What it asked for, and the sandbox does not allow. */
  refused?: string[];
  /** In the order of the inputs, until it was given up. */
  outcomes: Outcome[];
}

export function keyOfInputs(inputs: Input[], expected: unknown[] = []): string {
  return sha256(JSON.stringify([inputs.map(exactLiteral), expected]));
}

export async function execute(
  executor: Executor,
  runner: Runner,
  program: Program,
  batch: Batch,
): Promise<Execution> {
  const { cache } = executor;
  const key = JSON.stringify([
    runner.fingerprint,
    program,
    batch.key,
    ...(batch.timeLimit ? [batch.timeLimit] : []),
  ]);
  const stored = cache.get(key) as Execution | undefined;
  if (stored) return stored;
  const execution = await retrying(async (): Promise<Execution> => {
    const built = await runner.build(program).catch(refusalIn);
    if (typeof built === "string") return { unsupported: built, outcomes: [] };
    if (isBuildFailure(built)) return { problem: built.problem, outcomes: [] };
    return witnessed(
      { ...executor, limits: limitsFor(program, batch, executor.limits) },
      built,
      batch,
      program,
    );
  });
  if (execution.unsupported === undefined) cache.put(key, execution);
  return execution;
}

async function witnessed(
  executor: Executor,
  built: Launch,
  batch: Batch,
  program: Program,
): Promise<Execution> {
  const witness = new Witness();
  const files = { ...built.files, ...(batch.expectations.hasUndefined && { "assize-undefined": "" }) };
  const drive = (): Promise<Execution> =>
    (program.form === "stdin" ? feed : call)(executor, { ...built, files, witness }, batch, program);
  const first = await drive();
  const hasFailed =
    first.problem !== undefined || first.outcomes.some((each) => "error" in each || "timeout" in each);
  const execution = hasFailed && witness.hadChildren ? await drive() : first;
  return witness.refused.size > 0 ? { ...execution, refused: [...witness.refused] } : execution;
}

function refusalIn(error: unknown): string {
  if (error instanceof AssizeError) return error.message;
  throw error;
}

function limitsFor({ conventions }: Program, { timeLimit = 0 }: Batch, limits: Limits): Limits {
  const example = Math.max(limits.example, timeLimit, conventions === "contest" ? CONTEST_SECONDS : 0);
  return { ...limits, example };
}

/** Further calls cost next to nothing, and show whether samples that miss an example otherwise agree. */
async function call(
  { sandbox, limits }: Executor,
  launch: Launch,
  batch: Batch,
  { language }: Program,
): Promise<Execution> {
  const { outcomes, add } = log(batch);
  const secondsFor = (index: number): number => secondsAt(batch, index, limits);
  const mishap = await runCalls(sandbox, launch, {
    inputs: batch.inputs.map((args) => framed(encodeValue(args, language))),
    secondsFor,
    loadSeconds: limits.load,
    totalSeconds: batch.inputs.reduce((total, _, index) => total + secondsFor(index), 2 * limits.load),
    onResult(index, result) {
      if ("text" in result) return add(outcomeOfMishap(result));
      // A call can overrun and return between two of the warden's reports.
      const isLate = result.seconds > secondsFor(index);
      return add(isLate ? outcomeOfMishap(timedOut(secondsFor(index))) : outcomeOfValue(result.value));
    },
  });
  return { problem: mishap?.text, outcomes };
}

/** Each input takes a process, so a sample that misses an example gets no new ones. */
async function feed({ sandbox, limits }: Executor, launch: Launch, batch: Batch): Promise<Execution> {
  const { outcomes, add, hasMissed } = log(batch);
  for (const [index, input] of batch.inputs.entries()) {
    if (!isExample(batch, index) && hasMissed()) break;
    const result = await runWithInput(sandbox, launch, {
      input: input as string,
      seconds: limits.start + secondsAt(batch, index, limits),
      outputBytes: limits.outputBytes,
    });
    if (!add("text" in result ? outcomeOfMishap(result) : outcomeOfOutput(result.output))) break;
  }
  return { outcomes };
}

/** `add` says whether to go on. A sample that has missed an example is given up at its first costly failure. */
function log(batch: Batch): { outcomes: Outcome[]; add(outcome: Outcome): boolean; hasMissed(): boolean } {
  const outcomes: Outcome[] = [];
  const { misses } = checkerFor(batch.expectations);
  let hasMissed = false;
  let timeouts = 0;
  let crashes = 0;
  const add = (outcome: Outcome): boolean => {
    const index = outcomes.push(outcome) - 1;
    hasMissed ||= isExample(batch, index) && misses(index, outcome);
    if ("timeout" in outcome) timeouts++;
    if ("error" in outcome && CRASH.test(outcome.error)) crashes++;
    return hasMissed ? timeouts + crashes === 0 : timeouts < LIMITS.timeouts && crashes < LIMITS.crashes;
  };
  return { outcomes, add, hasMissed: () => hasMissed };
}

function isExample({ expectations }: Batch, index: number): boolean {
  return index < expectations.answers.length;
}

function secondsAt(batch: Batch, index: number, limits: Limits): number {
  return isExample(batch, index) ? limits.example : limits.newInput;
}

function outcomeOfMishap({ outcome, text }: Mishap): Outcome {
  return outcome === "timeout" ? { timeout: text } : { error: text };
}
