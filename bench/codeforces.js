// `evidence` on Codeforces answers in eight languages, against their authors' labels. The files are read as they are.
//   node bench/codeforces.js [--tasks=N] [LANGUAGE...]
// The languages are C, Cpp, CSharp, Go, PHP, Python3, Ruby and Rust. With --tasks, only N random tasks are run.
import { readdirSync } from "node:fs";
import { score } from "../dist/index.js";
import { aucOf, dataPath, target, wordsAndTasks } from "./support.js";

const LEAST_RUN = 0.98;
const LEAST_AUC = 0.95;

const { words, sample } = wordsAndTasks();
const files = readdirSync(dataPath("codeforces"))
  .filter((name) => name.endsWith(".jsonl.gz"))
  .filter((name) => words.length === 0 || words.some((word) => name.endsWith(`-${word}.jsonl.gz`)))
  .map((name) => dataPath(`codeforces/${name}`));
const { results } = await score(files, { metrics: "evidence", sample });
const rows = results.map(({ id, task_id, model, language, label, scores }) => ({
  id,
  task_id,
  model,
  language,
  label,
  ...scores.evidence,
}));

for (const { id, model, value, reason } of rows.filter(
  ({ label, value }) => value === null || (label && value < 0.1),
))
  console.log(
    `  ${model} ${id}, ${value === null ? "unscored" : "solved, and scored as wrong"}: ${reason.replace(/\s+/g, " ").slice(0, 200)}`,
  );

const scored = (own) => own.filter(({ value }) => value !== null).length;
for (const language of new Set(rows.map((row) => row.language))) {
  const own = rows.filter((row) => row.language === language);
  console.log(`${language}: ${scored(own)} of ${own.length} run, AUC ${(await aucOf(own)).text}`);
}
const auc = await aucOf(rows);
target(
  `${scored(rows)} of ${rows.length} samples run, of at least 98%`,
  scored(rows) / rows.length >= LEAST_RUN,
);
target(`AUC ${auc.text}, of at least ${LEAST_AUC}`, auc.value >= LEAST_AUC);
