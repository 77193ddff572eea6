import { type Coverage, LOG_MARK } from "../parts/coverage.js";
import { placeInBraces } from "../shared/coverage.js";

/** Java has no functions outside a class. */
const COUNTER = "AssizeCounter";

export const coverage: Coverage = {
  ...placeInBraces({ owner: `${COUNTER}.` }),
  counters: {
    reportsBy: "stderr",
    addTo: (source, branches) => `${source}
class ${COUNTER} {
  static final long[] counts = new long[${branches}];
  static void _assize_enter(int branch) {
    if (Long.bitCount(++counts[branch]) == 1) System.err.println("${LOG_MARK} " + branch);
  }
  static boolean _assize_test(int branch, boolean condition) {
    _assize_enter(condition ? branch : branch + 1);
    return condition;
  }
}
`,
  },
};
