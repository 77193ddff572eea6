import { type Coverage, LOG_MARK } from "../parts/coverage.js";
import { placeInBraces } from "../shared/coverage.js";

export const coverage: Coverage = {
  ...placeInBraces({ cast: "(bool)" }),
  counters: {
    reportsBy: "stderr",
    addTo: (source, branches) => `#include <cstdio>
static void _assize_enter(int branch) {
  static unsigned long long counts[${branches}];
  if (__builtin_popcountll(++counts[branch]) == 1) std::fprintf(stderr, "${LOG_MARK} %d\\n", branch);
}
static bool _assize_test(int branch, bool condition) {
  _assize_enter(condition ? branch : branch + 1);
  return condition;
}
${source}`,
  },
};
