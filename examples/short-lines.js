// A scorer of your own: assize score examples/samples.jsonl -m examples/short-lines.js
const LONGEST = 80;

/** @type {import("assize").Scorer} */
export default {
  name: "short-lines",
  description: `The share of lines with at most ${LONGEST} characters.`,
  scale: { min: 0, max: 1 },
  score({ code }) {
    const lines = code.trimEnd().split("\n");
    const long = lines.filter((line) => line.length > LONGEST).length;
    return { value: 1 - long / lines.length, reason: `${long} of ${lines.length} lines are too long.` };
  },
};
