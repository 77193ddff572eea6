/** Which branches of the reference each test takes, and how often. */
import type { Observation } from "../../../execution/observation.js";
import type { RunOptions, Step } from "../../../execution/program.js";
import { callOn } from "../../../scorers/tests/check-call.js";
import { candidateFrom, runCandidate } from "../../../scorers/tests/suite.js";
import { secondsAllowed } from "../../../scorers/tests/time-limits.js";
import { countingProgram, countsIn, countsInLog } from "./counting-program.js";
import type { BranchRow } from "./matrix.js";
import { limitsAround, type TaskTrials } from "./task-trials.js";
import { toTestSet } from "./test-set.js";

/** How much slower a reference may be while it counts. */
const SLOWDOWN = 20;
const WITH_OWN_LOG: RunOptions = { observe: ["stderr"], processPerCall: true };

export interface Coverage {
  branches: BranchRow[];
  /** By test and then by branch; `null` where the reference gave none. */
  counts: (number[] | null)[];
}

/** Gives nothing if the task has no reference, or one whose branches cannot be counted. */
export async function measureCoverage({ context, tests, cached }: TaskTrials): Promise<Coverage | undefined> {
  const { reference, plan, limits } = context;
  if (!reference) return undefined;
  const form = plan.suites[0]?.form === "stdin" ? "stdin" : "calls";
  const counting = await countingProgram(reference, form);
  if (!counting) return undefined;
  const counter = candidateFrom({ ...reference, code: counting.code, entryPoint: counting.entryPoint }, plan);
  const logs = counting.reportsBy === "stderr";
  const read = ({ returned, stdout, stderr = "", failure }: Observation): number[] | null => {
    if (failure?.stage) return null;
    if (logs) return countsInLog(stderr, counting.branches.length);
    return failure ? null : countsIn(returned ? String(returned.read()) : stdout);
  };
  const counts = await cached("branches", counter, async () => {
    const steps = tests.map(({ input, seconds }): Step & { seconds: number } => ({
      ...(typeof input === "string" ? { kind: "stdin", input } : callOn(counter, input)),
      seconds: secondsAllowed({ ...limits, factor: SLOWDOWN }, seconds),
    }));
    const options = { ...limitsAround(steps, context), ...(logs && WITH_OWN_LOG) };
    const all: Coverage["counts"] = [];
    for await (const seen of runCandidate(context, counter, steps, options)) all.push(read(seen));
    return all;
  });
  if (!counts.some(Boolean)) return undefined;
  const all = [...counts.keys()];
  const branches = counting.branches.map((branch, at) => ({
    ...branch,
    tests: toTestSet(all.filter((test) => counts[test]?.[at])),
  }));
  return { branches, counts };
}
