// node examples/library.js [JUDGE]
import { score } from "assize";

const problem = "Write clamp(x, low, high), which limits x to the range from low to high.";
const { results } = await score(
  [
    { id: "right", problem, code: "def clamp(x, low, high):\n    return max(low, min(x, high))" },
    { id: "wrong", problem, code: "def clamp(x, low, high):\n    return min(low, max(x, high))" },
  ],
  { judge: process.argv[2] ?? "local:tiny", onWarning: console.warn },
);

for (const { id, scores } of results) {
  console.log(id, scores.correctness.value, scores.correctness.reason);
}
