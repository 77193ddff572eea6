// A real judge on the JudgeBench pairs: node bench/compare-judge.js [JUDGE] [VIEW] [TASKS]. All 73 pairs are of 69 tasks.
// Set ASSIZE_CACHE_DIR to keep the replies.

import { join } from "node:path";
import { COMMAND, dataPath, measure, readRun, scratch } from "./support.js";

const [judge = "local:tiny", view = "no-comments", tasks = "69"] = process.argv.slice(2);
const out = join(scratch, "run");
const pairs = dataPath("judge-replies/judgebench/pairs.jsonl");
const flags = ["--judge", judge, "--view", view, "--sample", tasks, "--out", out];
const { cpu } = await measure([COMMAND, "compare", pairs, ...flags], {
  ASSIZE_CACHE_DIR: process.env.ASSIZE_CACHE_DIR ?? join(scratch, "cache"),
});
const { overall, usage, causes } = readRun(out).summary;

console.log(`${judge}, view ${view}: ${usage.input_tokens} tokens in, ${cpu.toFixed(0)} CPU seconds`, causes);
console.table(
  Object.fromEntries(
    Object.entries(overall)
      .filter(([, rate]) => rate?.n > 0)
      .map(([name, { count, n, value, low, high }]) => [name, { count, n, value, low, high }]),
  ),
);
