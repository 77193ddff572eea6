// `tests` and `evidence` on eight systems' queries for Spider, against labels that compare rows with the reference's.
//   node bench/spider.js [--tasks=N] [tests] [evidence] [fit]
// The weights of `evidence` were fitted on every other database, in the order of their names. `fit` prints them anew.
import { readFileSync } from "node:fs";
import { score } from "../build/index.js";
import { openEvidence } from "../build/scorers/evidence/examine.js";
import { QUERY_WEIGHTS } from "../build/scorers/evidence/queries/weights.js";
import { fitLogistic } from "../build/stats/logistic.js";
import { lotOf, shuffled } from "../build/stats/random.js";
import { aucOf, dataPath, target, wordsAndTasks } from "./support.js";

const LEAST_AGREEMENT = 0.99;
const LEAST_AUC = 0.92;
const FITTED = ["given", "tame", "support"];
/** Each task is also dealt into small hands, so that the weights suit few samples too. */
const HANDS = [2, 3];
const L2 = 1;

const { words, sample } = wordsAndTasks();
const asked = words.length > 0 ? words : ["tests", "evidence"];
const tasks = dataPath("spider/tasks.jsonl");
const lines = readFileSync(tasks, "utf8").trim().split("\n");
const byTask = new Map(lines.map((line) => JSON.parse(line)).map((task) => [task.task_id, task.database]));
const databases = [...new Set(byTask.values())].sort();
const isForFitting = ({ task_id }) => databases.indexOf(byTask.get(task_id)) % 2 === 0;

async function run(metric) {
  const options = { tasks, metrics: [metric], sample };
  const { results } = await score(dataPath("spider/samples.jsonl.gz"), options);
  return results.map(({ scores, ...row }) => ({ ...row, ...scores[metric.name ?? metric] }));
}

if (asked.includes("tests")) {
  const rows = await run("tests");
  const others = rows.filter(({ label, value }) => value !== label);
  for (const { task_id, model, label, value, reason } of others)
    console.log(`  ${model} ${task_id}, label ${label}, ${value ?? "unscored"}: ${reason.slice(0, 160)}`);
  const agreed = rows.length - others.length;
  target(
    `tests gives ${agreed} of ${rows.length} labels, of at least 99%`,
    agreed / rows.length >= LEAST_AGREEMENT,
  );
}

if (asked.includes("evidence")) {
  const rows = await run("evidence");
  console.log(`${rows.filter(({ value }) => value === null).length} of ${rows.length} samples are unscored`);
  console.log(`AUC ${(await aucOf(rows.filter(isForFitting))).text} on the databases of the fit`);
  for (const [name, own] of [
    ["the other databases", rows.filter((row) => !isForFitting(row))],
    ["all", rows],
  ]) {
    const auc = await aucOf(own);
    target(`AUC ${auc.text} on ${name}, of at least ${LEAST_AUC}`, auc.value >= LEAST_AUC);
  }
}

if (asked.includes("fit")) {
  const points = [];
  await run({
    name: "features",
    concurrency: 8,
    setUp: (start) => openEvidence({}, start),
    async scoreTask(samples, { state: examiner }) {
      const deck = shuffled(samples, ({ id }) => lotOf(1, id));
      const hands = [deck.slice(), ...HANDS.map((size) => deck.splice(0, size))];
      for (const hand of isForFitting(samples[0]) ? hands : [])
        for (const [at, { features }] of (await examiner.examine(hand)).samples.entries())
          if ("given" in features)
            points.push({ ...features, label: hand[at].label, weight: 1 / hand.length });
      return samples.map(() => 0);
    },
  });
  const { intercept, coefficients } = fitLogistic(
    points.map((point) => FITTED.map((name) => point[name])),
    points.map(({ label }) => label),
    {
      l2: L2,
      weights: points.map(({ weight }) => weight),
      offsets: points.map(({ nothing }) => nothing * QUERY_WEIGHTS.nothing),
    },
  );
  console.log({ intercept, ...Object.fromEntries(FITTED.map((name, at) => [name, coefficients[at]])) });
}
