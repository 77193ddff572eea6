/** Runs one program on a list of inputs, and gives it up once it has shown enough. */
import { sha256, shorten } from "../../base/text.js";
import { turns } from "../../base/turns.js";
import type { JobKind } from "../../execution/jobs.js";
import type { LocalExecutor } from "../../execution/local-executor.js";
import type { MissingLibrary } from "../../execution/missing-library.js";
import { type Program, programOfCode, type Step } from "../../execution/program.js";
import { confirmed, type Witness } from "../../execution/sandbox/witness.js";
import type { Language } from "../../languages/language.js";
import { languageNamed } from "../../languages/list.js";
import { pack } from "../../queue/pack.js";
import { exactLiteral } from "../../values/show-value.js";
import type { TestsOptions } from "../tests/options.js";
import { type RawAnswer, rawAnswerIn, SHOWN } from "./answers.js";
import { checkerFor, type Expectations } from "./expectations.js";
import type { Input } from "./findings.js";
import { upgraded } from "./first-format.js";
import type { SampleProgram } from "./program-of.js";
import type { LargeSource } from "./run-large.js";
import { type Limits, secondsForExample, stepFor, stepForTest, stepsToLoad } from "./steps.js";
import type { LargeOutcome } from "./try-large.js";

/** More would only pile up compiled programs that wait for their turn. */
const PROGRAMS_PER_WORKER = 2;
/** A judge's tests come in several rounds, for which the latest programs stay built. */
const KEPT_PROGRAMS = 32;

export interface Batch {
  /** The statement's examples come first. */
  inputs: Input[];
  expectations: Expectations;
  /** The task's own, in seconds. */
  timeLimit?: number;
  /** The inputs are known to be valid. Each may take as long as a test, and one timeout is enough. */
  areTests?: boolean;
  /** Present if the task has large inputs. Whoever runs the job makes them, so that they are never sent. */
  large?: LargeSource;
}

export interface Execution {
  /** Why it does not compile or load. */
  problem?: string;
  /** Why it cannot be run here, which is no fault of its own. */
  unsupported?: string;
  /** It is its language that cannot be driven in this way. */
  isLanguageUnsupported?: boolean;
  /** What it asked for, and the sandbox does not allow. */
  refused?: string[];
  /** If it failed for want of one. Only the machine that ran it can tell. */
  library?: MissingLibrary;
  /** In the order of the inputs, until it was given up. */
  outcomes: RawAnswer[];
  /** CPU seconds for each, if the inputs are tests. */
  cpu?: number[];
  /** Only a program that meets the examples is given them. */
  large?: LargeOutcome[];
}

export function keyOfInputs(inputs: Input[], expected: unknown[] = []): string {
  return sha256(JSON.stringify([inputs.map(exactLiteral), expected]));
}

export const EVIDENCE_JOB: JobKind<
  { options: TestsOptions; limits: Limits },
  Batch,
  SampleProgram,
  Execution
> = {
  name: "evidence",
  isFinal: ({ unsupported }) => unsupported === undefined,
  open(executor, { limits }) {
    const inTurn = turns(PROGRAMS_PER_WORKER * executor.workers);
    const kept = new Map<string, Program>();
    return ({ item, shared }) => {
      const [sample, batch] = upgraded(item, shared as Batch);
      return inTurn(() => execute(executor, { program: keepProgram(kept, sample), sample }, batch, limits));
    };
  },
};

function keepProgram(kept: Map<string, Program>, sample: SampleProgram): Program {
  const key = JSON.stringify(sample);
  const program =
    kept.get(key) ??
    programOfCode(
      languageNamed(sample.language) as Language,
      sample.code,
      sample.conventions,
      sample.environment,
    );
  kept.delete(key);
  kept.set(key, program);
  if (kept.size > KEPT_PROGRAMS) kept.delete(kept.keys().next().value as string);
  return program;
}

async function execute(
  executor: LocalExecutor,
  { program, sample }: { program: Program; sample: SampleProgram },
  batch: Batch,
  limits: Limits,
): Promise<Execution> {
  const result = await storedOrRun(executor, { program, sample }, batch, limits);
  const errors = result.outcomes.flatMap((each) => ("error" in each ? [shorten(each.error, SHOWN)] : []));
  const library = await executor.missingLibrary(
    program,
    result.problem ? [result.problem, ...errors] : errors,
  );
  const large = meetsExamples(result, batch)
    ? await (await import("./run-large.js")).runLarge(executor, { program, sample }, batch, limits)
    : undefined;
  return { ...result, library, large };
}

/** The samples of a task share their batch, which is hashed once. */
const keysOfBatches = new WeakMap<Batch, string>();

/** Only the answers are cached, which take a third of the room of their observations. */
async function storedOrRun(
  executor: LocalExecutor,
  { program, sample }: { program: Program; sample: SampleProgram },
  batch: Batch,
  limits: Limits,
): Promise<Execution> {
  const key = keysOfBatches.get(batch) ?? sha256(pack({ ...batch, large: undefined }));
  keysOfBatches.set(batch, key);
  const entry = await executor.entry<Execution>([program], ["evidence", sample, key, limits]);
  const stored = entry.get();
  if (stored) return stored;
  const steps = stepsFor(sample, batch, limits);
  const { result, refused } = await confirmed(
    (witness) => runSteps(executor, { program, steps, witness }, batch, limits),
    ({ problem, outcomes }) =>
      problem !== undefined || outcomes.some((each) => "error" in each || "timeout" in each),
  );
  // What the machine lacks today it may have tomorrow.
  if (result.unsupported === undefined) entry.put({ ...result, refused });
  return { ...result, refused };
}

function meetsExamples({ outcomes }: Execution, { expectations }: Batch): boolean {
  const { misses } = checkerFor(expectations);
  const { length } = expectations.answers;
  return (
    outcomes.length >= Math.max(1, length) && !outcomes.slice(0, length).some((raw, at) => misses(at, raw))
  );
}

function stepsFor(
  sample: SampleProgram,
  { inputs, expectations, timeLimit, areTests }: Batch,
  limits: Limits,
): Step[] {
  if (sample.form === "code" || inputs.length === 0) return stepsToLoad(sample);
  if (areTests) return inputs.map((input) => stepForTest(sample, input, timeLimit, limits));
  const forExample = secondsForExample(sample, timeLimit, limits);
  return inputs.map((input, index) =>
    stepFor(sample, input, index < expectations.answers.length ? forExample : limits.newInput, limits),
  );
}

async function runSteps(
  executor: LocalExecutor,
  { program, steps, witness }: { program: Program; steps: Step[]; witness: Witness },
  { expectations, areTests }: Batch,
  limits: Limits,
): Promise<Execution> {
  const { misses } = checkerFor(expectations);
  const examples = expectations.answers.length;
  const { load: loadSeconds } = limits;
  const outputBytes = areTests ? undefined : limits.outputBytes;
  const options = {
    loadSeconds,
    outputBytes,
    keepsUndefined: expectations.hasUndefined,
    witness,
    cache: false,
  };
  const outcomes: RawAnswer[] = [];
  const cpu: number[] = [];
  const costly = { timeout: 0, error: 0 };
  let hasMissed = false;
  for await (const seen of executor.run(program, steps, options)) {
    const { failure } = seen;
    const index = outcomes.length;
    if (failure?.kind === "unsupported" || failure?.kind === "environment")
      return {
        unsupported: failure.text,
        isLanguageUnsupported: failure.kind === "unsupported",
        outcomes: [],
      };
    if (failure?.stage && index === 0) return { problem: failure.text, outcomes };
    if (failure?.stage || steps[index]?.kind === "load") break;
    const answer = rawAnswerIn(seen);
    outcomes.push(answer);
    cpu.push(seen.cpu);
    hasMissed ||= index < examples && misses(index, answer);
    if (failure) costly[failure.kind]++;
    if (costly.timeout >= (areTests ? 1 : limits.timeouts) || costly.error >= limits.crashes) break;
    // Further calls cost next to nothing, and show whether samples that miss an example otherwise agree.
    const isNextCostly = index + 1 >= examples && steps[index]?.kind === "stdin";
    if (hasMissed && (costly.timeout + costly.error > 0 || isNextCostly)) break;
  }
  return { outcomes, ...(areTests && { cpu }) };
}
