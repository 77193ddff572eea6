import { type Coverage, LOG_MARK } from "../parts/coverage.js";
import { placeInBraces } from "../shared/coverage.js";

export const coverage: Coverage = {
  ...placeInBraces(),
  countsBody: () => true,
  counters: {
    reportsBy: "stderr",
    addTo: (source, branches) => `${source}
var _assize_counts [${branches}]int
func _assize_enter(branch int) {
	_assize_counts[branch]++
	if count := _assize_counts[branch]; count&(count-1) == 0 {
		println("${LOG_MARK}", branch)
	}
}
func _assize_test(branch int, condition bool) bool {
	if !condition {
		branch++
	}
	_assize_enter(branch)
	return condition
}
`,
  },
};
