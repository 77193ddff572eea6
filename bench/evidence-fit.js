// Fits the weights of `evidence`, and writes src/scorers/evidence/weights.ts. Build again afterwards.
//   node bench/evidence-fit.js          the common ones, on the even tasks of ICE-Score's four sets
//   node bench/evidence-fit.js bounds   those for stated bounds, on LiveCodeBench's tasks for development
// Executions are cached, so a change to the features costs no run.

import { writeFileSync } from "node:fs";
import { analyse } from "../build/scorers/evidence/analyse.js";
import { comparePeers } from "../build/scorers/evidence/peers.js";
import { WEIGHTS } from "../build/scorers/evidence/weights.js";
import { sum } from "../build/stats/describe.js";
import { fitLogistic } from "../build/stats/logistic.js";
import { seededRandom, shuffled } from "../build/stats/random.js";
import { cohortsOf } from "./evidence-observe.js";
import { numberOf, rowsOf } from "./evidence-sets.js";
import { liveCodeBenchRows } from "./livecodebench-rows.js";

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
/** There are far fewer contest samples, and their signs are strong. */
const BOUNDS_L2 = 0.3;
/** These are too rare in the data to be fitted, and are set by hand. */
const FIXED = {
  distrusted: -1,
  breaksPromise: -2.5,
  undefinedNames: -1.5,
  hollow: -4,
  rejected: -4,
  accepted: 1.5,
};
const OF_BOUNDS = /^contest|Large$/;
const CONTEST_TASKS = 230;

function pointsOf(cohorts) {
  const random = seededRandom(1);
  return cohorts.flatMap(({ questions, runs, models, labels }) =>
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
}

function deal(items, size, random) {
  const deck = shuffled(items, random);
  const hands = [];
  while (deck.length > 0) hands.push(deck.splice(0, size));
  return hands;
}

/** Fits the weights that `isFree` holds for, beside the `given` others. The intercept gets that name. */
function weightsFor(points, given, isFree, nameOfIntercept = "intercept") {
  const all = Object.keys(points[0].features);
  const free = all.filter((name) => isFree(name) && name !== nameOfIntercept);
  const others = ["intercept", ...all].filter((name) => !free.includes(name) && name !== nameOfIntercept);
  const { intercept, coefficients } = fitLogistic(
    points.map(({ features }) => free.map((name) => features[name])),
    points.map(({ label }) => label),
    {
      l2: nameOfIntercept === "intercept" ? L2 : BOUNDS_L2,
      offsets: points.map(({ features }) =>
        sum(others.map((name) => (given[name] ?? 0) * (features[name] ?? 1))),
      ),
      weights: points.map(({ weight }) => weight),
    },
  );
  const fitted = [[nameOfIntercept, intercept], ...free.map((name, at) => [name, coefficients[at]])];
  return { ...given, ...Object.fromEntries(fitted.map(([name, value]) => [name, Number(value.toFixed(2))])) };
}

const isContender = ({ features }) => "support" in features;

async function fitCommon() {
  const cohorts = [];
  for (const [language, stride] of Object.entries(STRIDES)) {
    const rows = rowsOf(`ice-${language}`, "even").filter((row) => (numberOf(row) / 2) % stride === 0);
    cohorts.push(...(await cohortsOf(rows)));
  }
  const points = pointsOf(cohorts);
  const isFree = (name) => !(name in FIXED) && !OF_BOUNDS.test(name);
  return {
    contender: weightsFor(points.filter(isContender), { ...WEIGHTS.contender, ...FIXED }, isFree),
    refuted: weightsFor(
      points.filter(({ features }) => "missed" in features),
      {},
      isFree,
    ),
  };
}

async function fitBounds() {
  const points = pointsOf(await cohortsOf(liveCodeBenchRows("development", { tasks: CONTEST_TASKS })));
  const ofContests = points.filter(({ features }) => features.contest === 1);
  const isFree = (name) => OF_BOUNDS.test(name);
  return {
    ...WEIGHTS,
    contender: weightsFor(ofContests, { ...WEIGHTS.contender, ...FIXED }, isFree, "contest"),
  };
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

write(await (process.argv.includes("bounds") ? fitBounds() : fitCommon()));
