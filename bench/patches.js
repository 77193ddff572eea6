// Measures `evidence`, and with the word `verdict` a frontier judge's recorded replies too, on agents' patches for SWE-bench's
// tasks that have right and wrong ones. An unscored patch counts as 0.5.
//   node bench/patches.js [verdict] [development|reporting] [--tasks=N] [misses]
// `misses` lists the patches of the development tasks in which a wrong one is not below all right ones.
import { groupBy } from "../build/base/group-by.js";
import { mean } from "../build/stats/describe.js";
import { audit, score } from "../dist/index.js";
import { aucWithinTasks } from "./everyday-sets.js";
import { recordedJudge } from "./recorded-judge.js";
import { aucOf, cpuSeconds, target, wordsAndTasks } from "./support.js";
import { sweBenchRows } from "./swe-bench-set.js";

const HALVES = { development: "mixed-development", reporting: "reporting" };
const LEAST = { evidence: { within: 0.78 }, verdict: { within: 0.9, pick: 0.75 } };

const { words, sample } = wordsAndTasks();
const named = words.filter((word) => word in HALVES);
const halves = named.length > 0 ? named : Object.keys(HALVES);
const given = [];
for (const half of halves)
  given.push(...(await sweBenchRows(HALVES[half], { tasks: sample })).map((row) => ({ ...row, half })));

const byTask = (rows) => [...groupBy(rows, ({ task_id }) => task_id).values()];
const valueIn = ({ value }) => value ?? 0.5;
const shareRight = (some) => mean(some.map(({ label }) => label));
const percent = (share) => `${(100 * share).toFixed(0)}%`;

function listMisses(rows) {
  for (const task of byTask(rows).filter((each) => aucWithinTasks(each) < 1))
    for (const { task_id, model, label, value, reason } of task.toSorted((a, b) => valueIn(b) - valueIn(a)))
      console.log(
        [task_id, model, label ? "right" : "wrong", value?.toFixed(2) ?? "none", reason].join("\t"),
      );
}

async function report(name, rows, least) {
  const tasks = byTask(rows);
  // Of several with the top score, one is taken by chance.
  const pick = mean(
    tasks.map((task) => shareRight(task.filter((row) => valueIn(row) === Math.max(...task.map(valueIn))))),
  );
  // A task for which an agent gave no patch counts against it.
  const [bestAgent, solved] = [...groupBy(rows, ({ model }) => model)]
    .map(([model, own]) => [model, own.filter(({ label }) => label).length])
    .sort(([, a], [, b]) => b - a)[0];
  const right = rows.filter(({ label }) => label);
  const scored = rows.map((row) => ({ task_id: row.task_id, label: row.label, score: valueIn(row) }));
  const { ece } = (await audit(scored, { score: "score" })).summary.scores.score.calibration;
  const within = mean(tasks.map(aucWithinTasks));
  console.log(
    `\n${name}: ${rows.length} patches of ${tasks.length} tasks, ${right.length} right, ${rows.filter(({ value }) => value === null).length} unscored`,
    `\nAUC within a task ${within.toFixed(3)} (${aucWithinTasks(rows).toFixed(3)} with all pairs pooled), and over all ${(await aucOf(rows)).text}`,
    `\nThe top pick is right in ${percent(pick)}, one by chance in ${percent(mean(tasks.map(shareRight)))},`,
    `and the best single agent (${bestAgent}) in ${percent(solved / tasks.length)}`,
    `\n${right.filter((row) => valueIn(row) < 0.1).length} right under 0.1; calibration error ${ece.value.toFixed(3)}`,
  );
  target(`AUC within a task at least ${least.within}`, within >= least.within);
  if (least.pick) target(`the top pick is right in ${percent(least.pick)}`, pick >= least.pick);
}

for (const metric of words.includes("verdict") ? ["evidence", "verdict"] : ["evidence"]) {
  const before = cpuSeconds();
  const judge = metric === "verdict" && recordedJudge("swe-bench");
  const { results, summary } = await score(given, { metrics: metric, ...judge });
  if (summary.status !== "done") throw new Error(`${metric}: ${summary.stopped?.message ?? summary.status}`);
  const calls = (summary.usage.calls + summary.usage.cached) / summary.tasks;
  console.log(
    `\n${metric}: ${((cpuSeconds() - before) / given.length).toFixed(2)} further CPU seconds a patch, and ${calls.toFixed(1)} calls a task`,
  );
  for (const note of summary.metrics[metric].notes ?? []) console.log(note);
  const rows = given.map((row, at) => ({ ...row, ...results[at].scores[metric] }));
  const inHalf = (half) => rows.filter((row) => row.half === half);
  if (words.includes("misses")) listMisses(inHalf("development"));
  for (const half of halves) await report(`${metric}, ${half}`, inHalf(half), LEAST[metric]);
  if (halves.length > 1) await report(`${metric}, both`, rows, LEAST[metric]);
}
