/** Which branches of the reference each test takes, and how often. */
import { secondsAllowed } from "../../scorers/tests/bench.js";
import { compiledCountingProgram, compiledCounts } from "./compiled-coverage.js";
import { countingProgram, countsIn } from "./counting-program.js";
import type { BranchRow } from "./matrix.js";
import type { Rig } from "./rig.js";
import { testSetOf } from "./test-set.js";

/** How much slower a reference may be while it counts. */
const SLOWDOWN = 20;

export interface Coverage {
  branches: BranchRow[];
  /** By test and then by branch; `null` where the reference gave none. */
  counts: (number[] | null)[];
}

/** Gives nothing if the task has no reference, or one whose branches cannot be counted. */
export async function coverageOf(rig: Rig): Promise<Coverage | undefined> {
  const { reference, plan, limits } = rig.setting;
  const form = plan.suites[0]?.form === "stdin" ? "stdin" : "calls";
  if (!reference) return undefined;
  const compiled = await compiledCountingProgram(reference.runnable);
  const counting = compiled ?? (await countingProgram(reference.runnable, form));
  if (!counting) return undefined;
  const counts = await rig.cached("branches", counting.runnable, async () => {
    const contestant = await rig.build(counting.runnable);
    const secondsFor = (test: number): number =>
      secondsAllowed({ ...limits, factor: SLOWDOWN }, rig.tests[test]?.seconds);
    if (!contestant) return [];
    if (compiled) return compiledCounts(rig, contestant, compiled.branches.length, secondsFor);
    return (await rig.textsOf(contestant, secondsFor)).map(countsIn);
  });
  if (!counts.some(Boolean)) return undefined;
  const tests = [...counts.keys()];
  const branches = counting.branches.map((branch, at) => ({
    ...branch,
    tests: testSetOf(tests.filter((test) => counts[test]?.[at])),
  }));
  return { branches, counts };
}
