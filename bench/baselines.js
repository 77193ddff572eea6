// How the similarity metrics compare with the values that ICE-Score recorded.
// Usage: node bench/baselines.js [tasks of each set for the encoder, 40 by default] [encoder]
import { score, statistics } from "assize";
import { mean } from "../build/stats/describe.js";
import { dataPath, readData } from "./support.js";

const { auc, pearson } = statistics;
const [encoderTasks = "40", encoder] = process.argv.slice(2);
const RECORDED_AS = {
  meteor: "meteor",
  ruby: "ruby",
  codebleu: "codebleu",
  codebertscore: "codebertscore_f1",
};
const readJson = (file) => readData(`ice-score/${file}`);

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

console.log("| Metric | Set | Samples | Equal | Pearson | AUC | Recorded AUC |\n|-|-|-|-|-|-|-|");
for (const metric of Object.keys(RECORDED_AS)) {
  for (const set of SETS) {
    const sample =
      metric === "codebertscore" ? Number(encoderTasks) * (set.name === "conala" ? 4 : 1) : undefined;
    const { results, summary } = await score(dataPath(`ice-score/${set.file}`), {
      metrics: metric,
      sample,
      encoder,
    });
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
