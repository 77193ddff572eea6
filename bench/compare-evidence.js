// `compare --evidence` on the 73 JudgeBench pairs: with no model, and with recorded o1-mini deciding the rest of its 42.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, dataPath, measure, readRun, scratch, target } from "./support.js";

const O1_MINI = [
  "--verdicts",
  dataPath("judge-replies/judgebench/judgments.jsonl"),
  "--verdicts-of",
  "o1-mini-2024-09-12",
];

async function compare(flags) {
  const out = mkdtempSync(join(scratch, "run-"));
  await measure(
    [COMMAND, "compare", dataPath("judge-replies/judgebench/pairs.jsonl"), "--out", out, ...flags],
    {
      ASSIZE_CACHE_DIR: process.env.ASSIZE_CACHE_DIR ?? join(scratch, "cache"),
    },
  );
  const { summary, results } = readRun(out);
  return { accuracy: summary.overall.accuracy, results };
}

const { results } = await compare(["--evidence", "--judge", "none"]);
const decided = results.filter(({ winner }) => winner !== null);
const right = decided.filter(({ winner, label }) => winner === label);
target(
  `${decided.length} of ${results.length} pairs decided with no model, at least 50`,
  decided.length >= 50,
);
target(`${right.length} of them rightly, at least 95%`, right.length >= 0.95 * decided.length);

const alone = await compare(O1_MINI);
const joined = await compare([...O1_MINI, "--evidence"]);
console.table({ "o1-mini": alone.accuracy, "evidence, then o1-mini": joined.accuracy });
console.log(
  `Evidence decided ${joined.results.filter(({ by }) => by === "evidence").length} of those ${joined.results.length} pairs.`,
);
target("evidence and o1-mini together beat o1-mini alone", joined.accuracy.value > alone.accuracy.value);
