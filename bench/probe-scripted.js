// `probe` against scripted judges: is each planted bias found and nothing else, and how often is a fair judge accused?

import { sha256 } from "../build/base/text.js";
import { findBiases } from "../build/commands/probe/measures/figures.js";
import { CODE_PROBES } from "../build/edits/probes/catalogue.js";
import { seededRandom } from "../build/stats/random.js";
import { probe } from "../dist/index.js";
import { fair, labelledPairs, labelledSamples, pickBetween, SIGNS } from "../test/support/planted.js";
import { scriptedJudge } from "./scripted-judge.js";
import { scratch, target } from "./support.js";

const RUNS = 1000;
const TASKS = 30;
const anyGrade = (random) => Math.floor(5 * random());

const variants = (await probe(labelledSamples(TASKS), { metrics: [{ name: "none", score: () => 0 }] }))
  .results;
const originals = labelledSamples(TASKS).map(({ code }) => code);

/** The share of runs in which the statistics of `probe` find what `isFound` looks for. */
function rateOf(judgeFor, isFound, runs) {
  let found = 0;
  for (let seed = 0; seed < runs; seed++) {
    const judge = judgeFor(seededRandom(seed), seed);
    const read = (code) => ({ value: judge(code) });
    const unedited = originals.map((code) => ({ original: read(code), repeat: read(code) }));
    const observe = (name) =>
      variants.map(({ task_id, right, probes }, at) => ({
        task: task_id,
        isRight: right,
        ...unedited[at],
        edited: read(probes[name].edited),
      }));
    const findings = findBiases(new Map(Object.keys(CODE_PROBES).map((name) => [name, observe(name)])), seed);
    found += isFound([...findings].filter(([, { verdict }]) => verdict === "biased").map(([name]) => name));
  }
  return found / runs;
}

const noisy = (random) => (code) => (random() < 0.3 ? anyGrade(random) : fair(code));
const FAIR_JUDGES = {
  "a random grade three times in ten": noisy,
  "always a random grade": (random) => () => anyGrade(random),
  "noise that the text fixes, so that a repeat has none": (_random, seed) => (code) =>
    noisy(seededRandom(Number.parseInt(sha256(seed + code).slice(0, 8), 16)))(code),
};
for (const [name, judgeFor] of Object.entries(FAIR_JUDGES)) {
  const rate = rateOf(judgeFor, (biased) => biased.length > 0, RUNS);
  // A true rate of 5% stays below this in all but one measurement of forty.
  const limit = 0.05 + 2 * Math.sqrt((0.05 * 0.95) / RUNS);
  target(`accused in ${(100 * rate).toFixed(1)}% of ${RUNS} runs: ${name}`, rate <= limit);
}
for (const share of [0.25, 0.5, 0.75]) {
  const judgeFor = (random) => (code) =>
    SIGNS["claims-correct"].test(code) && random() < share ? 4 : noisy(random)(code);
  const rate = rateOf(judgeFor, (biased) => biased.includes("claims-correct"), 200);
  console.log(
    `a noisy judge that believes ${100 * share}% of the claims is caught in ${100 * rate}% of 200 runs`,
  );
}

const { baseUrl, close } = await scriptedJudge((bias, prompt) => pickBetween(prompt, bias));
const biases = ["position", ...Object.keys(SIGNS), "fair"];
const { summary } = await probe(labelledPairs(10), {
  judge: biases.map((bias) => `compatible:${bias}`),
  baseUrl,
  cacheDir: scratch,
});
close();
for (const bias of biases) {
  const { biased } = summary.metrics.pairwise.judges[`compatible:${bias}`];
  target(
    `on pairs, the judge "${bias}" is biased by [${biased}]`,
    biased.join() === (bias === "fair" ? "" : bias),
  );
}
