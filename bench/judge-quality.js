// How well a judge's correctness scores tell ICE-Score's passing Python samples from the failing ones.
// node bench/judge-quality.js [JUDGE] [TASKS] [FLAG...]
import { audit } from "assize";
import { iceSamples } from "./ice-files.js";
import { scoreAfresh } from "./support.js";

const [judge = "local:tiny", tasks = "161", ...flags] = process.argv.slice(2);

const rows = iceSamples(Number(tasks));
await scoreAfresh(rows.slice(0, 1), ["-m", "correctness", "--judge", judge, ...flags]); // Any download stays out of the timing.
const { results, summary, wall } = await scoreAfresh(rows, ["-m", "correctness", "--judge", judge, ...flags]);
const { n, unscored, distribution } = summary.metrics.correctness;
console.log(
  `${judge}: ${n} scored, ${unscored} unscored, ${summary.usage.calls} calls, ${((60 * rows.length) / wall).toFixed(0)} samples a minute`,
);
console.log(`scores given: ${distribution.map(({ value, count }) => `${value}: ${count}`).join(", ")}`);
const names = [
  ...(summary.metrics.correctness.expected ? ["correctness.expected"] : []),
  "correctness",
  "gpt35",
];
const { scores } = (await audit(results, { score: names })).summary;
for (const [name, { auc, n }] of Object.entries(scores)) {
  console.log(
    `${name}: AUC ${auc.value?.toFixed(3)} (${auc.low?.toFixed(3)} to ${auc.high?.toFixed(3)}), n ${n}`,
  );
}
