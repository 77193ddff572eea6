// How the similarity metrics compare with the values that ICE-Score recorded. Prints the tables of docs/similarity.md.
// Usage: node bench/baselines.js [tasks of each set for the encoder, 40 by default] [encoder]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { score } from "../dist/index.js";

const DATA = join(
  process.env.ASSIZE_TEST_DATA ?? fileURLToPath(new URL("../../shared/data", import.meta.url)),
  "ice-score",
);
const [encoderTasks = "40", encoder] = process.argv.slice(2);
const RECORDED_AS = {
  meteor: "meteor",
  ruby: "ruby",
  codebleu: "codebleu",
  codebertscore: "codebertscore_f1",
};
const readJson = (file) => JSON.parse(readFileSync(join(DATA, file), "utf8"));

const SETS = [
  ...["python", "java", "cpp", "js"].map((name) => ({
    name,
    file: `humaneval/humaneval_${name}_grade.json`,
    tolerance: 1e-9,
    isGood: (label) => label === 1,
  })),
  {
    name: "conala",
    file: "conala/conala-all-grades.json",
    tolerance: 0.00050001,
    isGood: (label) => label >= 3,
  },
];

function recordedValues({ name, file }, metric) {
  const isApart = name === "conala" && metric === "codebertscore";
  const tasks = new Map(
    readJson(isApart ? "conala/conala_codebertscore.json" : file).map((task, at) => [
      task.task_id ?? String(at),
      task,
    ]),
  );
  return (id) => {
    const [, task, key] = /\/(\d+)#(.+)/.exec(id);
    return isApart
      ? tasks.get(task)[`codebertscore-${key}`].F1
      : tasks.get(task)[`${RECORDED_AS[metric]}-${key}`];
  };
}

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

function pearson(xs, ys) {
  const covariance = (as, bs) => mean(as.map((a, at) => a * bs[at])) - mean(as) * mean(bs);
  return covariance(xs, ys) / Math.sqrt(covariance(xs, xs) * covariance(ys, ys));
}

function auc(values, good) {
  const bad = values.filter((_, at) => !good[at]);
  return mean(
    values
      .filter((_, at) => good[at])
      .map((value) => mean(bad.map((other) => (Math.sign(value - other) + 1) / 2))),
  );
}

console.log("| Metric | Set | Samples | Equal | Pearson | AUC | Recorded AUC |\n|-|-|-|-|-|-|-|");
for (const metric of Object.keys(RECORDED_AS)) {
  for (const set of SETS) {
    const sample =
      metric === "codebertscore" ? Number(encoderTasks) * (set.name === "conala" ? 4 : 1) : undefined;
    const { results, summary } = await score(join(DATA, set.file), { metrics: metric, sample, encoder });
    if (summary.metrics[metric].unscored > 0)
      throw new Error(`${metric} left samples of ${set.name} unscored.`);
    const ours = results.map(({ scores }) => scores[metric].value);
    const theirs = results.map(({ id }) => id).map(recordedValues(set, metric));
    const good = results.map(({ label }) => set.isGood(label));
    const equal = mean(ours.map((value, at) => Number(Math.abs(value - theirs[at]) <= set.tolerance)));
    const figures = [pearson(ours, theirs), auc(ours, good), auc(theirs, good)].map((value) =>
      value.toFixed(3),
    );
    const cells = [`\`${metric}\``, set.name, ours.length, `${(100 * equal).toFixed(1)}%`, ...figures];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
