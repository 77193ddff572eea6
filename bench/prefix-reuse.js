// local:tiny on ICE-Score's samples, with and without keeping the prompts' shared start in the context.

import { iceSamples } from "./ice-files.js";
import { scoreAfresh, target } from "./support.js";

const NOISE = 0.01;

const rows = iceSamples(Number(process.argv[2] ?? 10));
const flags = ["-m", "correctness", "--judge", "local:tiny"];
await scoreAfresh(rows.slice(0, 1), flags); // Any download stays out of the timing.
const plain = await scoreAfresh(rows, flags, { ASSIZE_PREFIX_REUSE: "off" });
const reused = await scoreAfresh(rows, flags);

const pairs = plain.results.map(({ scores }, at) => [
  scores.correctness,
  reused.results[at].scores.correctness,
]);
const gaps = pairs.map(([a, b]) => Math.abs((a.expected ?? a.value) - (b.expected ?? b.value)));
const largest = Math.max(...gaps);
console.log(
  `${rows.length} samples: ${plain.wall.toFixed(1)} s without reuse, ${reused.wall.toFixed(1)} s with it`,
);
console.log(
  `the same likeliest score on ${pairs.filter(([a, b]) => a.value === b.value).length}; mean gap in the expected score ${(gaps.reduce((a, b) => a + b) / gaps.length).toFixed(4)}`,
);
target(
  `reuse is ${(plain.wall / reused.wall).toFixed(2)} times as fast (at least 1.5)`,
  plain.wall / reused.wall >= 1.5,
);
target(
  `the largest gap in the expected score is ${largest.toFixed(4)}, on a scale of 4 (at most ${NOISE})`,
  largest <= NOISE,
);
