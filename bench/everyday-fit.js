// Fits the weights of `evidence` for scenarios, and writes src/scorers/evidence/scenarios/weights.ts. Build again afterwards.
//   node bench/everyday-fit.js [FOLDER]
// It fits on the development halves of the everyday requests and of BigCodeBench, and prints their figures by
// cross-validation over tasks. ClassEval's development half is only a check. What is seen of them is kept in FOLDER.
import { writeFileSync } from "node:fs";
import { analyseScenarios, probabilityOf } from "../build/scorers/evidence/scenarios/analyse-scenarios.js";
import { mean, sum } from "../build/stats/describe.js";
import { fitLogistic } from "../build/stats/logistic.js";
import { seededRandom, shuffled } from "../build/stats/random.js";
import { audit } from "../dist/index.js";
import { keptTasks } from "./everyday-observe.js";
import { aucWithinTasks, SETS } from "./everyday-sets.js";

/** There are few tasks, so each weight is drawn towards what one would expect of it. */
const PRIOR = {
  parts: -0.3,
  prevails: 1,
  starter: 0,
  starterLonely: 0,
  starterAllies: 0,
  starterOutvoted: 0,
  examples: 0.3,
  missed: -2.5,
  missedByAll: -1,
  crashesOnGiven: -2,
  breaksDemand: -2.5,
  neverRaises: -1,
  hollow: -4,
  undefinedNames: -1.5,
  unusedImports: -0.5,
  crashes: -1,
  oddities: -0.7,
  mistyped: -0.7,
  mutates: -0.7,
  silent: -1.5,
  unworded: -1,
  crashesAtAll: -0.7,
  allies: 0.5,
  support: 0.4,
  outvoted: -0.7,
  lost: -0.7,
  behind: -0.5,
  offCentre: -0.7,
  monotony: -1,
  tied: -0.3,
  lonely: -0.3,
  accepts: -0.7,
  crashesAlone: -0.5,
};
const L2 = 2;
const FITTED = ["everyday", "bigcodebench"];
const FOLDS = 5;
/**
 * Scenarios were improved until they reached these requests' faults, and on new requests they reach fewer. Of the samples
 * that looked right on 40 requests before those were studied, about this share fewer were. So the fit counts a right
 * sample for that much less, and its figures for these requests are underconfident.
 */
const UNREACHED = { everyday: 0.13 };
/** Each task is also dealt into smaller hands, so that the model is calibrated for those too. */
const HANDS = [
  { size: Number.POSITIVE_INFINITY, weight: 0.7 },
  { size: 2, weight: 0.15 },
  { size: 1, weight: 0.15 },
];

const isWeighed = ({ features }) => "support" in features;

/** `whole` is what is known of each sample when all are scored together, and `points` are for fitting. */
function examined({ seen, labels, excused, task_id }, unreached, random) {
  const [whole, ...smaller] = HANDS.map(({ size, weight }) => {
    const deck = shuffled([...seen.runs.keys()], random);
    const points = [];
    while (deck.length > 0) {
      const hand = deck.splice(0, size);
      const runs = hand.map((at) => seen.runs[at]);
      const found = analyseScenarios({ ...seen, runs, models: hand.map((at) => seen.models[at]) });
      points.push(
        ...hand.map((at) => ({
          ...found.get(seen.runs[at]),
          label: labels[at],
          target: labels[at] * (1 - unreached),
          weight,
        })),
      );
    }
    return points;
  });
  return { task_id, whole: [...whole, ...excused], points: [whole, ...smaller].flat().filter(isWeighed) };
}

function fit(tasks) {
  const points = tasks.flatMap((task) => task.points);
  const names = Object.keys(PRIOR);
  const { intercept, coefficients } = fitLogistic(
    points.map(({ features }) => names.map((name) => features[name])),
    points.map(({ target }) => target),
    {
      l2: L2,
      offsets: points.map(({ features }) => sum(names.map((name) => PRIOR[name] * features[name]))),
      weights: points.map(({ weight }) => weight),
    },
  );
  // A sign that the data would turn round is more likely noise.
  const kept = (name, at) =>
    PRIOR[name] * (PRIOR[name] + coefficients[at]) < 0 ? 0 : PRIOR[name] + coefficients[at];
  return { intercept, ...Object.fromEntries(names.map((name, at) => [name, kept(name, at)])) };
}

async function report(name, tasks, weightsFor) {
  const rows = tasks.flatMap(({ task_id, whole }, at) =>
    whole.map((each) => ({
      task_id,
      label: each.label,
      value: (isWeighed(each) ? probabilityOf(each, weightsFor(at)) : each.probability) ?? 0.5,
    })),
  );
  const { auc, calibration } = (await audit(rows, { score: "value" })).summary.scores.value;
  const losses = rows.map(({ label, value }) => (label - value) ** 2);
  const condemned = rows.filter(({ label, value }) => label && value < 0.1).length;
  console.log(
    `${name}: AUC ${auc.value.toFixed(3)}, within a task ${aucWithinTasks(rows).toFixed(3)},`,
    `calibration error ${calibration.ece.value.toFixed(3)}, Brier score ${mean(losses).toFixed(3)},`,
    `${condemned} right under 0.1, mean ${mean(rows.map(({ value }) => value)).toFixed(2)}`,
    `where ${mean(rows.map(({ label }) => label)).toFixed(2)} are right`,
  );
}

const random = seededRandom(1);
const sets = {};
for (const [name, { tasks }] of Object.entries(SETS))
  sets[name] = (await keptTasks(name, tasks, process.argv[2])).map((task) =>
    examined(task, UNREACHED[name] ?? 0, random),
  );

const fitWithout = (fold) => fit(FITTED.flatMap((name) => sets[name].filter((_, at) => at % FOLDS !== fold)));
const byFold = Array.from({ length: FOLDS }, (_, fold) => fitWithout(fold));
const weights = fitWithout(undefined);
for (const [name, tasks] of Object.entries(sets))
  await report(name, tasks, (at) => (FITTED.includes(name) ? byFold[at % FOLDS] : weights));

const lines = Object.entries(weights).map(([name, weight]) => `  ${name}: ${Number(weight.toFixed(2))},\n`);
writeFileSync(
  new URL("../src/scorers/evidence/scenarios/weights.ts", import.meta.url),
  `/** Log odds for each unit of a feature. Written by bench/everyday-fit.js. */\nexport const WEIGHTS = {\n${lines.join("")}};\n`,
);
