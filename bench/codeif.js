// How many of CodeIF's instructions are recognised, how many checks of the stored answers need no model, and how many
// of the labelled ones are right. With a judge: how often it contradicts the syntax tree on the model-written answers.
// node bench/codeif.js [JUDGE] [FLAG...]
import { fileURLToPath } from "node:url";
import { openChecks } from "../build/scorers/instructions/checks/open-checks.js";
import { conflictsIn } from "../build/scorers/instructions/conflicts.js";
import { recognise } from "../build/scorers/instructions/recognise.js";
import { dataPath, readLines, scoreAfresh, target } from "./support.js";

const [judge, ...flags] = process.argv.slice(2);
const tasksFile = dataPath("codeif/final_release_1200.jsonl");
const fixture = (name) =>
  readLines(fileURLToPath(new URL(`../test/fixtures/codeif/${name}.jsonl`, import.meta.url)));
const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
const scoreAll = (rows, own) => scoreAfresh(rows, ["-m", "instructions", "--tasks", tasksFile, ...own]);

const tasks = readLines(tasksFile).map((task) =>
  task.instruction_list.map(({ instruction }) => recognise(instruction)),
);
const recognised = tasks.flat().filter(Boolean).length;
target(
  `recognised ${share(recognised, tasks.flat().length)}; the target is 99.9%`,
  recognised >= 0.999 * tasks.flat().length,
);
const checksOfTasks = await Promise.all(tasks.map(([{ language }]) => openChecks(language)));
const conflicting = tasks.filter(
  (demands, at) => conflictsIn(demands, checksOfTasks[at]?.rules.wording).length > 0,
);
console.log(`tasks with instructions that contradict each other: ${share(conflicting.length, tasks.length)}`);

const { summary, results } = await scoreAll(
  [...fixture("model-written"), ...fixture("tiny")],
  ["--judge", "none"],
);
const { models, checks } = summary.metrics.instructions;
for (const [model, { checks: own, ssr }] of Object.entries(models))
  console.log(
    `${model}: syntax decided ${share(own.syntax, own.total)}; SSR ${ssr.mean.toFixed(3)} (${ssr.low.toFixed(3)} to ${ssr.high.toFixed(3)})`,
  );
target(
  `syntax decided ${share(checks.syntax, checks.total)}; the target is 85%`,
  checks.syntax_share >= 0.85,
);

const labels = fixture("labels");
const checksOf = new Map(results.map(({ task_id, scores }) => [task_id, scores.instructions.checks]));
const right = labels.filter(
  ({ question_id, index, passed }) => checksOf.get(String(question_id))[index].passed === passed,
);
target(
  `agrees with ${share(right.length, labels.length)} labels; the target is 98%`,
  right.length >= 0.98 * labels.length,
);

if (judge) {
  const judged = await scoreAll(fixture("model-written"), ["--judge-only", "--judge", judge, ...flags]);
  const { by_rule, ...all } = judged.summary.metrics.instructions.judge_audit;
  console.log(`${judge} against the syntax tree:`);
  console.table({ all, ...by_rule });
}
