/** Standard input and expected output: one process for each test. */
import { shorten } from "../../base/text.js";
import { LEAST_OUTPUT_LIMIT, runWithInput } from "../../execution/run-with-input.js";
import type { Program } from "../../languages/parts/runner.js";
import type { InputSuite, TestPlan } from "../../records/tests/test-plan.js";
import { firstWrongLine, linesOf } from "./accept-output.js";
import {
  type Contestant,
  type Failure,
  once,
  type Runnable,
  referenceFault,
  referenceLimits,
  type Setting,
  SetUpFault,
  type SuiteRunner,
  secondsAllowed,
} from "./bench.js";

const SHOWN = 300;

/** What the reference did on one test. Its output is kept only where the test states none. */
interface Known {
  seconds: number;
  output?: string;
}

/** Runs a suite's tests one at a time. */
export interface InputChecker extends Pick<SuiteRunner, "programOf"> {
  attempt(
    contestant: Contestant,
    index: number,
    seconds: number,
    expected: string | undefined,
  ): Promise<Failure | Required<Known>>;
  /** Empty if the task has no reference. */
  ofReference(): Promise<Known[]>;
}

export function inputChecker({ name, cases }: InputSuite, setting: Setting): InputChecker {
  const { workbench, plan, reference, limits, cache } = setting;
  const programOf = ({ code, language }: Runnable): Program => ({
    code,
    language,
    conventions: plan.conventions,
    form: "stdin",
  });
  const attempt: InputChecker["attempt"] = async ({ launch }, index, seconds, expected) => {
    const { input } = cases[index] as InputSuite["cases"][number];
    const outputBytes = Math.max(LEAST_OUTPUT_LIMIT, 4 * (expected?.length ?? 0));
    const result = await runWithInput(workbench.sandbox, launch, { input, seconds, outputBytes });
    const test = { index, input: `input ${quoted(input)}` };
    if ("text" in result)
      return {
        ...test,
        outcome: result.outcome,
        expected: expected && quoted(expected),
        actual: result.text,
      };
    const line = expected === undefined ? undefined : firstWrongLine(plan, result.output, expected);
    if (line === undefined) return result;
    const [wanted, actual] = [expected as string, result.output].map((text) => excerpt(text, line, plan));
    return { ...test, outcome: "fail", expected: wanted, actual: actual as string };
  };
  const ofReference = once(async (): Promise<Known[]> => {
    if (!reference) {
      if (cases.every(({ output }) => output !== undefined)) return [];
      throw new SetUpFault('A test states no output, and the task has no "reference" to give one.');
    }
    const key = `${reference.key} ${name}`;
    const stored = cache.get(key) as Known[] | undefined;
    if (stored) return stored;
    const contestant = await reference.build(programOf(reference.runnable));
    const known: Known[] = [];
    for (const [index, { output }] of cases.entries()) {
      const result = await attempt(contestant, index, referenceLimits(limits).seconds, output);
      if ("outcome" in result) throw referenceFault(result);
      known.push({ seconds: result.seconds, output: output === undefined ? result.output : undefined });
    }
    cache.put(key, known);
    return known;
  });
  return { programOf, attempt, ofReference };
}

export function inputSuite(suite: InputSuite, setting: Setting): SuiteRunner {
  const { name, cases } = suite;
  const { programOf, attempt, ofReference } = inputChecker(suite, setting);
  /** Tests that have failed a sample. They are likely to fail the next one too. */
  const killers = new Set<number>();
  return {
    name,
    size: cases.length,
    programOf,
    prepare: ofReference,
    async run(contestant) {
      const known = await ofReference();
      const failures: Failure[] = [];
      const done = new Set<number>();
      for (let inOrder = 0; done.size < cases.length && (setting.details || failures.length === 0); ) {
        while (done.has(inOrder)) inOrder++;
        const index = (setting.details ? undefined : [...killers].find((each) => !done.has(each))) ?? inOrder;
        const seconds = secondsAllowed(setting.limits, known[index]?.seconds);
        const result = await attempt(
          contestant,
          index,
          seconds,
          cases[index]?.output ?? known[index]?.output,
        );
        done.add(index);
        if (!("outcome" in result)) continue;
        failures.push(result);
        // Trying a slow test first would save nothing.
        if (result.outcome === "fail") killers.add(index);
      }
      return { failures, passed: done.size - failures.length, total: cases.length };
    },
  };
}

function quoted(text: string): string {
  return JSON.stringify(shorten(text, SHOWN));
}

/** A short output whole, and of a long one the line that matters. */
function excerpt(output: string, line: number, plan: TestPlan): string {
  if (output.length <= SHOWN) return quoted(output);
  const text = linesOf(output, plan)[line];
  return `${text === undefined ? "nothing" : quoted(text)} on line ${line + 1}`;
}
