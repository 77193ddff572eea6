/** Whether a program is on the right side of its tests, and would be on any machine. */
import type { Score } from "../../records/score.js";
import { type Discard, LOWEST_WORKING, type TestsReport } from "./item.js";
import type { EffortRule } from "./rules.js";
import type { Seed } from "./seeds.js";

/** The `tests` metric's score for this code in the seed's place. Without code, the seed runs as it was given. */
export type RunTests = (seed: Seed, code?: string) => Promise<Score>;

/** Whether time or memory runs out first, or a stray pointer hits anything, differs from one machine to the next. */
const OF_THE_MACHINE =
  /it crashed with|over the (memory )?limit|the limit allows|too many processes|MemoryError|out of memory|bad_alloc/i;

export async function testStep(
  run: RunTests,
  seed: Seed,
  code: string,
  { ceiling, mayNotCompile }: EffortRule,
): Promise<TestsReport | Discard> {
  const { outcome, reason = "", failures = [] } = await run(seed, code);
  if (outcome === undefined) return "untested";
  const doesNotLoad = failures.some((failure) => failure.outcome === "error" && failure.index === undefined);
  if (ceiling >= LOWEST_WORKING) {
    if (outcome === "pass") return { outcome, reason };
    return doesNotLoad ? "does_not_load" : "fails";
  }
  if (outcome === "pass") return "passes";
  if (failures.some((failure) => failure.outcome === "timeout" || OF_THE_MACHINE.test(failure.actual)))
    return "unsteady";
  if (doesNotLoad && !mayNotCompile) return "does_not_load";
  // A fault may rest on chance or on undefined behaviour. The blank line makes the cache run it again.
  const again = await run(seed, `${code}\n`);
  if (again.outcome === undefined) return "untested";
  return again.outcome === outcome && again.reason === reason ? { outcome, reason } : "unsteady";
}
