// node examples/library.js [JUDGE]
import { rank } from "assize";

const problem =
  "Write clamp(x, low, high), which limits x to the range from low to high.\nclamp(12, 0, 10) == 10";
const candidates = [
  "def clamp(x, low, high):\n    return min(low, max(x, high))",
  "def clamp(x, low, high):\n    return max(low, min(x, high))",
];
const { best, results } = await rank(
  { problem, candidates },
  { judge: process.argv[2] ?? "none", onWarning: console.warn },
);

for (const { scores } of results) console.log(scores.verdict.value?.toFixed(2), scores.verdict.reason);
console.log(`The best is candidate ${best.index}:\n${best.code}`);
