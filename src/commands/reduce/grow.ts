/** `--grow`: adds inputs that the task's contract and its reference accept, with the reference's results. */
import { sha256 } from "../../base/text.js";
import { runCalls } from "../../execution/run-calls.js";
import { runWithInput } from "../../execution/run-with-input.js";
import { isRunnable, USUAL_LANGUAGE } from "../../execution/runnable.js";
import { framed } from "../../execution/sandbox/frames.js";
import { decodeValue, encodeValue, holdsForeignObject } from "../../execution/sandbox/wire.js";
import type { Sample } from "../../records/sample.js";
import { columnOf } from "../../records/tests/test-columns.js";
import { runnableReference } from "../../replies/program/program.js";
import type { Input } from "../../scorers/evidence/findings.js";
import { acceptsValue } from "../../scorers/tests/accept-value.js";
import { type Bench, type Runnable, SetUpFault } from "../../scorers/tests/bench.js";
import { chanceFrom } from "../../stats/chance.js";
import { parseLiteral } from "../../values/literal.js";
import { exactLiteral } from "../../values/show-value.js";
import { type NewTest, withTestsAdded } from "./add-tests.js";
import { contractProgram } from "./contract.js";
import type { Brief } from "./model-seeds.js";
import { mutatedInputs, newInputTeller } from "./mutate-inputs.js";
import { type ListPlan, openRig, type Rig, taskTestsOf } from "./rig.js";
import { casesOf, type StoredTask } from "./stored-task.js";

/** Each round changes the inputs that the one before has added, too. */
const ROUNDS = 3;
const SECONDS = { call: 0.5, process: 1 };
const MOST_TIMEOUTS = 5;
const LARGEST_RESULT = 2 ** 16;

export interface Growth {
  /** New tests for a task, at most. */
  count: number;
  seed: number;
  /** Inputs that a model proposed. */
  proposed: Input[];
}

/** What a model is told of a task, to propose inputs for it. There is nothing to tell without a reference. */
export async function briefOn(task: Sample, plan: ListPlan): Promise<Brief | undefined> {
  const reference = await runnableReference(task, plan);
  if (!reference || !isRunnable(reference.language ?? USUAL_LANGUAGE)) return undefined;
  const known = casesOf(plan).map((test) => ("args" in test ? test.args : test.input));
  return { known, statement: task.problem ?? "", reference: reference.code };
}

/** A task with no reference stays as it is. */
export async function grown(
  stored: StoredTask,
  task: Sample,
  plan: ListPlan,
  growth: Growth,
  bench: Bench,
): Promise<StoredTask> {
  const { count, proposed } = growth;
  const rig = await openRig(plan, taskTestsOf(task, plan, bench));
  const reference = rig.setting.reference?.runnable;
  if (!reference) return stored;
  const known = rig.tests.map(({ input }) => input);
  const contract = columnOf(task, ["contract"]);
  const form = typeof known[0] === "string" ? "stdin" : "calls";
  const checker =
    typeof contract === "string" && contract.trim()
      ? await contractProgram(contract, reference, form)
      : undefined;
  const source = { known, statement: task.problem ?? "", entryPoint: reference.entryPoint ?? "" };
  const chance = chanceFrom(`${growth.seed} ${task.task_id}`);
  const isNew = newInputTeller(known);

  const tests: NewTest[] = [];
  const tryOut = async (inputs: Input[]): Promise<void> => {
    const valid = checker ? (await answered(rig, checker, inputs)).map(({ input }) => input) : inputs;
    for (const test of await answered(rig, reference, valid)) {
      if (tests.length === count || !passesOracle(test, plan)) continue;
      tests.push(test);
      known.push(test.input);
    }
  };
  await tryOut(proposed.filter(isNew));
  for (let round = 0; round < 2 * ROUNDS && tests.length < count; round++)
    await tryOut(mutatedInputs(source, Math.ceil(count / ROUNDS), isNew, chance));
  return tests.length > 0 ? withTestsAdded(stored, casesOf(plan), tests) : stored;
}

/** An oracle may refuse the reference's own result, and then no sample should be held to that input. */
function passesOracle({ input, result }: NewTest, plan: ListPlan): boolean {
  if (typeof input === "string") return true;
  const answer = { args: input, actual: result, expected: result };
  return acceptsValue(plan, { ...answer, isPython: true, fromJson: false, followsFloats: false });
}

/** The inputs on which the program soon ends well, each with its result. */
async function answered(rig: Rig, runnable: Runnable, inputs: Input[]): Promise<NewTest[]> {
  if (inputs.length === 0) return [];
  const purpose = ["grow", sha256(exactLiteral(inputs))];
  const literals = await rig.cached(purpose, runnable, () => resultsOf(rig, runnable, inputs));
  return inputs.flatMap((input, at) => (literals[at] ? [{ input, result: parseLiteral(literals[at]) }] : []));
}

async function resultsOf(rig: Rig, runnable: Runnable, inputs: Input[]): Promise<(string | null)[]> {
  const { workbench, limits } = rig.setting;
  const { language } = runnable;
  const { launch } = (await rig.build(runnable)) ?? {};
  const broken = new SetUpFault(
    "The task's contract does not compile or load. Write it in the reference's language.",
  );
  if (!launch) throw broken;
  const literals: (string | null)[] = [];
  let timeouts = 0;
  const take = (literal: string | null, result: object): boolean => {
    literals.push(literal);
    if ("outcome" in result && result.outcome === "timeout") timeouts++;
    return timeouts < MOST_TIMEOUTS;
  };
  if (typeof inputs[0] === "string") {
    for (const input of inputs as string[]) {
      const run = { input, seconds: SECONDS.process, outputBytes: LARGEST_RESULT };
      const result = await runWithInput(workbench.sandbox, launch, run);
      if (!take("output" in result ? exactLiteral(result.output) : null, result)) break;
    }
    return literals;
  }
  const mishap = await runCalls(workbench.sandbox, launch, {
    inputs: inputs.map((args) => framed(encodeValue(args, language))),
    secondsFor: () => SECONDS.call,
    loadSeconds: limits.least,
    totalSeconds: limits.suite,
    onResult(_, result) {
      const isUsable =
        "value" in result &&
        result.value.length <= LARGEST_RESULT &&
        !holdsForeignObject(result.value, language);
      return take(isUsable ? exactLiteral(decodeValue(result.value)) : null, result);
    },
  });
  if (mishap) throw broken;
  return literals;
}
