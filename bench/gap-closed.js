import { groupBy } from "../build/base/group-by.js";
import { bootstrap, statisticOf } from "../build/stats/bootstrap.js";
import { mean, sum } from "../build/stats/describe.js";

/**
 * How far each task's top sample gets from a random pick to the best possible one. Rows have `task_id`, `label` and
 * `value`. Of tied samples, `rank` takes the first.
 */
export function gapClosed(rows) {
  const gains = [...groupBy(rows, ({ task_id }) => task_id).values()].map((samples) => {
    const labels = samples.map(({ label }) => label);
    const highest = Math.max(...samples.map(({ value }) => value));
    const top = samples.filter(({ value }) => value === highest).map(({ label }) => label);
    const random = mean(labels);
    return { first: top[0] - random, averaged: mean(top) - random, best: Math.max(...labels) - random };
  });
  const drawn = bootstrap(gains.length, { draws: 2000, seed: 0 }, (times) => {
    const total = (name) => sum(gains.map((gain, at) => times[at] * gain[name]));
    return { first: total("first") / total("best"), averaged: total("averaged") / total("best") };
  });
  return { first: statisticOf(drawn.first), averaged: statisticOf(drawn.averaged) };
}
