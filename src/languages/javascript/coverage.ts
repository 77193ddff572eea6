import { COUNTING_FUNCTION, COUNTS_MARK, type Coverage, MOST_STEPS } from "../parts/coverage.js";
import { placeInBraces } from "../shared/coverage.js";

export const coverage: Coverage = {
  ...placeInBraces(),
  counters: {
    reportsBy: "result",
    head: (branches) => `
const _assize_counts = new Array(${branches}).fill(0);
let _assize_left = -1;
function _assize_enter(branch) {
  _assize_counts[branch]++;
  if (_assize_left === 0) throw _assize_counts;
  _assize_left--;
}
function _assize_test(branch, condition) {
  _assize_enter(condition ? branch : branch + 1);
  return condition;
}
const _assize_report = () => "${COUNTS_MARK} " + JSON.stringify(_assize_counts);
`,
    onExit: `globalThis.process.on("exit", () => globalThis.process.stdout.write(_assize_report()));\n`,
    caller: (name, owner) => `
;async function ${COUNTING_FUNCTION}(...args) {
  _assize_counts.fill(0);
  _assize_left = ${MOST_STEPS};
  const exported = module.exports.default ?? module.exports;
  const holders = [typeof ${owner} === "undefined" ? exported : ${owner}, module.exports];
  const holder = holders.find((each) => each.${name} ?? each.prototype?.${name});
  try {
    if (typeof ${name} === "function") await ${name}(...args);
    else if (holder) await (holder.${name} ? holder : new holder()).${name}(...args);
    else await exported(...args);
  } catch (error) {
    if (error !== _assize_counts) throw error;
  }
  return _assize_report();
}
`,
  },
};
