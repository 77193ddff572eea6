/** What a test costs to run. It is counted where it can be, since times differ from run to run. */

import type { KnownCase } from "../../../scorers/tests/suite.js";
import { quantile, sum } from "../../../stats/describe.js";
import { exactLiteral } from "../../../values/show-value.js";
import type { Coverage } from "./coverage.js";

/** About a millisecond of Python. */
export const DEAR = 10_000;
const STEPS_PER_SECOND = 10_000_000;
/** Less than this may be noise: a collection of garbage, a class that loads, a process that starts slowly. */
const SLOW_SECONDS = { call: 0.05, process: 0.3 };

/** The reference's steps, and the bytes of the input and of the result. A slow test costs at least its time, to a power of ten. */
export function measureCosts(tests: KnownCase[], coverage: Coverage | undefined): number[] {
  const usualSeconds = quantile(Float64Array.from(tests, ({ seconds }) => seconds).sort(), 0.25);
  return tests.map(({ input, resultBytes, seconds }, test) => {
    const isProcess = typeof input === "string";
    const counted =
      sum(coverage?.counts[test] ?? []) + (isProcess ? input : exactLiteral(input)).length + resultBytes;
    const isSlow = isProcess ? seconds - usualSeconds > SLOW_SECONDS.process : seconds > SLOW_SECONDS.call;
    return Math.max(counted, isSlow ? 10 ** Math.round(Math.log10(seconds * STEPS_PER_SECOND)) : 0);
  });
}
