// `compare`, `effort` and `instructions` with a frontier judge's recorded replies, on inputs whose truth is known.
// The judge may know these public tasks. node bench/frontier-replies.js [compare|effort|instructions]... [--keep DIR]
import { createHash } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { compare, score, synthesize } from "../dist/index.js";
import { recordedJudge } from "./recorded-judge.js";
import { dataPath, readLines, readText, scratch } from "./support.js";

const { values, positionals } = parseArgs({ options: { keep: { type: "string" } }, allowPositionals: true });
const cacheDir = process.env.ASSIZE_CACHE_DIR ?? scratch;
const folder = (name) => join(values.keep ?? scratch, name);
const judged = (part, name) => ({ ...recordedJudge(part), cacheDir, out: folder(name) });
const fixture = (name) => fileURLToPath(new URL(`../test/fixtures/${name}`, import.meta.url));
const hash = (text) => createHash("sha256").update(text).digest("hex");

/** The LiveCodeBench tasks that one of two strong models solved and the other did not, in a fixed random order. */
function disputedTasks() {
  const read = (model) =>
    JSON.parse(readText(dataPath(`livecodebench/${model}_eval_all.json.gz`)))
      .map((row) => ({ ...row, code: row.code_list[0], failure: JSON.parse(row.metadata[0]) }))
      // The labels of programs that start a thread are not to be trusted.
      .filter(({ code }) => code && !/\bThread\(/.test(code));
  const strong = [...read("o1-mini"), ...read("o1-preview")];
  const weak = new Map(read("qwen2.5-7b").map((row) => [row.question_id, row]));
  return [...new Set(strong.map((row) => row.question_id))]
    .map((id) => [id, strong.filter((row) => row.question_id === id)])
    .map(([id, rows]) => ({
      task: {
        task_id: id,
        problem: rows[0].question_content,
        starter_code: rows[0].starter_code,
        language: "python",
      },
      right: rows.find((row) => row.graded_list[0]),
      wrong: rows.find((row) => !row.graded_list[0]),
      weak: weak.get(id),
    }))
    .filter(({ right, wrong }) => right && wrong)
    .sort((a, b) => (hash(a.task.task_id) < hash(b.task.task_id) ? -1 : 1));
}

/** Ten pairs of programs, four of chat replies, three of repairs and three of tests. */
function drawPairs() {
  const tasks = disputedTasks();
  const isShort = (row) => row?.failure.error_code === -2 && JSON.stringify(row.failure).length < 200;
  const programs = ({ task, right, wrong }) => ({
    ...task,
    pos_response: right.code,
    neg_response: wrong.code,
  });
  const repairs = (each) => ({
    ...programs(each),
    wrong_code: each.weak.code,
    error: JSON.stringify(each.weak.failure),
  });
  const tests = ({ task, wrong: { failure } }) => ({
    ...task,
    ...{ pos_input: failure.inputs, neg_input: failure.inputs },
    ...{ pos_response: failure.expected, neg_response: failure.output },
  });
  return [
    ...tasks.slice(0, 10).map(programs),
    ...readLines(dataPath("judge-replies/judgebench/pairs.jsonl")).filter((_, at) => at % 20 === 10),
    ...tasks
      .slice(10, 30)
      .filter(({ weak }) => isShort(weak))
      .slice(0, 3)
      .map(repairs),
    ...tasks
      .slice(30, 50)
      .filter(({ wrong }) => isShort(wrong))
      .slice(0, 3)
      .map(tests),
  ];
}

const share = (items, test) => `${items.filter(test).length} of ${items.length}`;

const PARTS = {
  async compare() {
    const { accuracy, consistency, no_verdict_rate } = (
      await compare(drawPairs(), judged("compare", "compare"))
    ).summary.overall;
    for (const [name, { count, n }] of Object.entries({ accuracy, consistency, no_verdict_rate }))
      console.log(`compare, ${name}: ${count} of ${n}`);
  },

  async effort() {
    const grade = async (input, name) =>
      (await score(input, { metrics: "effort", ...judged("effort", name) })).results.map(
        ({ label, scores }) => ({
          label,
          value: scores.effort.value,
        }),
      );
    const seeds = ["python", "js"].map((name) => dataPath(`humaneval-x/tasks/humaneval_${name}.jsonl.gz`));
    await synthesize(seeds, { size: 24, cacheDir, out: folder("programs") });
    const made = await grade(folder("programs"), "effort-graded");
    console.log(
      `effort, the made programs' own score: ${share(made, ({ label, value }) => value === label)}`,
    );
    const answers = disputedTasks()
      .slice(-16)
      .map(({ task, right, wrong }, at) => ({ ...task, code: (at % 2 ? right : wrong).code, label: at % 2 }));
    const real = await grade(answers, "effort-real");
    const agrees = ({ label, value }) => value !== null && value >= 3 === Boolean(label);
    console.log(`effort, real answers on the right side of 3: ${share(real, agrees)}`);
  },

  async instructions() {
    const tasks = dataPath("codeif/final_release_1200.jsonl");
    const check = async (input, name, options) => {
      const { results } = await score(input, {
        metrics: "instructions",
        ...options,
        ...judged("instructions", name),
      });
      const checks = results.flatMap(({ scores }) => scores.instructions.checks);
      const asked = checks.filter(({ by }) => by !== "syntax");
      console.log(
        `instructions, ${name}: the judge decides ${share(asked, ({ passed }) => passed !== null)}`,
      );
      return checks;
    };
    const answers = ["model-written", "tiny"].map((name) => fixture(`codeif/${name}.jsonl`));
    const mixed = await check(answers, "codeif-open", { tasks });
    const alone = await check(answers[0], "codeif-judge-only", { tasks, judgeOnly: true });
    const both = [...alone.keys()].filter((at) => mixed[at].by === "syntax");
    console.log(
      `instructions, as syntax does: ${share(both, (at) => mixed[at].passed === alone[at].passed)}`,
    );
  },
};

for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]();
