// How well a judge's correctness scores tell ICE-Score's passing Python samples from the failing ones.
// node bench/judge-quality.js [JUDGE] [TASKS] [FLAG...]
import { quantile } from "../dist/stats/describe.js";
import { seededRandom } from "../dist/stats/random.js";
import { iceSamples, scoreAfresh } from "./support.js";

const [judge = "local:tiny", tasks = "161", ...flags] = process.argv.slice(2);

/** The chance that a passing sample outscores a failing one, ties counting half. */
function auc(points) {
  const sorted = points.toSorted((a, b) => a.score - b.score);
  let failingBelow = 0;
  let wins = 0;
  for (let from = 0, to = 0; from < sorted.length; from = to) {
    let passing = 0;
    for (; to < sorted.length && sorted[to].score === sorted[from].score; to++) passing += sorted[to].label;
    const failing = to - from - passing;
    wins += passing * (failingBelow + failing / 2);
    failingBelow += failing;
  }
  return wins / (failingBelow * (sorted.length - failingBelow));
}

function report(name, results, scoreOf) {
  const byTask = new Map();
  for (const result of results.filter((each) => scoreOf(each) !== null)) {
    byTask.set(result.task_id, [
      ...(byTask.get(result.task_id) ?? []),
      { score: scoreOf(result), label: result.label },
    ]);
  }
  const groups = [...byTask.values()];
  const random = seededRandom(0);
  const draws = new Float64Array(2000)
    .map(() => auc(groups.flatMap(() => groups[Math.floor(random() * groups.length)])))
    .sort();
  const [low, high] = [0.025, 0.975].map((share) => quantile(draws, share).toFixed(3));
  console.log(`${name}: AUC ${auc(groups.flat()).toFixed(3)} (${low} to ${high}), n ${groups.flat().length}`);
}

const rows = iceSamples(Number(tasks));
await scoreAfresh(rows.slice(0, 1), ["--judge", judge, ...flags]); // Any download stays out of the timing.
const { results, summary, wall } = await scoreAfresh(rows, ["--judge", judge, ...flags]);
const { n, unscored, distribution } = summary.metrics.correctness;
console.log(
  `${judge}: ${n} scored, ${unscored} unscored, ${summary.usage.calls} calls, ${((60 * rows.length) / wall).toFixed(0)} samples a minute`,
);
console.log(`scores given: ${distribution.map(({ value, count }) => `${value}: ${count}`).join(", ")}`);
report("expected score", results, ({ scores: { correctness } }) => correctness.expected ?? correctness.value);
report("likeliest score", results, ({ scores }) => scores.correctness.value);
report("recorded GPT-3.5", results, ({ gpt35 }) => gpt35);
