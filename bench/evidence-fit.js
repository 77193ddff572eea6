// Fits the weights of `evidence` on the even tasks of ICE-Score's four sets, and writes src/scorers/evidence/weights.ts.
// Executions are cached, so a change to the features costs no run. Build again afterwards.
import { writeFileSync } from "node:fs";
import { analyse } from "../dist/scorers/evidence/analyse.js";
import { comparePeers } from "../dist/scorers/evidence/peers.js";
import { fitLogistic } from "../dist/stats/logistic.js";
import { seededRandom, shuffled } from "../dist/stats/random.js";
import { cohortsOf } from "./evidence-observe.js";
import { numberOf, rowsOf } from "./evidence-sets.js";

/** Of the compiled languages, which cost the most, one even task in so many is used. */
const STRIDES = { python: 1, javascript: 1, java: 4, cpp: 27 };
/** Each task is also dealt into random hands of few samples, so that the model is calibrated for those too. */
const HANDS = [
  { size: Number.POSITIVE_INFINITY, weight: 1 / 2 },
  { size: 6, weight: 1 / 6 },
  { size: 2, weight: 1 / 6 },
  { size: 1, weight: 1 / 6 },
];
const L2 = 4;
/** These are too rare in the data to be fitted, and are set by hand. */
const FIXED = { distrusted: -1, breaksPromise: -2.5, undefinedNames: -1.5, hollow: -4 };

function fit(cohorts) {
  const random = seededRandom(1);
  const points = cohorts.flatMap(({ questions, runs, models, labels }) =>
    HANDS.flatMap(({ size, weight }) =>
      deal([...runs.keys()], size, random).flatMap((hand) => {
        const peers = comparePeers(
          questions,
          hand.map((at) => runs[at]),
          hand.map((at) => models[at]),
        );
        return hand.map((at) => ({ ...analyse(runs[at], peers), label: labels[at], weight }));
      }),
    ),
  );
  return {
    contender: weightsFor(points.filter(({ isRefuted, probability }) => !isRefuted && probability !== null)),
    refuted: weightsFor(points.filter(({ isRefuted, stage }) => isRefuted && stage === "examples")),
  };
}

function deal(items, size, random) {
  const deck = shuffled(items, random);
  const hands = [];
  while (deck.length > 0) hands.push(deck.splice(0, size));
  return hands;
}

function weightsFor(points) {
  const all = Object.keys(points[0].features);
  const [fixed, free] = [true, false].map((isFixed) => all.filter((name) => name in FIXED === isFixed));
  const { intercept, coefficients } = fitLogistic(
    points.map(({ features }) => free.map((name) => features[name])),
    points.map(({ label }) => label),
    {
      l2: L2,
      offsets: points.map(({ features }) =>
        fixed.reduce((total, name) => total + FIXED[name] * features[name], 0),
      ),
      weights: points.map(({ weight }) => weight),
    },
  );
  const entries = [
    ["intercept", intercept],
    ...all.map((name) => [name, FIXED[name] ?? coefficients[free.indexOf(name)]]),
  ];
  return Object.fromEntries(entries.map(([name, value]) => [name, Number(value.toFixed(2))]));
}

function write(weights) {
  const text = JSON.stringify(weights, null, 2)
    .replaceAll('"', "")
    .replace(/([\d}])\n/g, "$1,\n");
  writeFileSync(
    new URL("../src/scorers/evidence/weights.ts", import.meta.url),
    `/** Log odds for each unit of a feature. Written by bench/evidence-fit.js. */\nexport const WEIGHTS = ${text};\n`,
  );
  console.log(text);
}

const cohorts = [];
for (const [language, stride] of Object.entries(STRIDES)) {
  const rows = rowsOf(`ice-${language}`, "even").filter((row) => (numberOf(row) / 2) % stride === 0);
  cohorts.push(...(await cohortsOf(rows)));
}
write(fit(cohorts));
