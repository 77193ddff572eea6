// BigCodeBench's and ClassEval's answers, as labelled rows. Even-numbered tasks are for development, odd ones for reporting.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { homeDir } from "../build/base/paths.js";
import { finalAnswer } from "../build/replies/chat/final-answer.js";
import { score } from "../dist/index.js";
import { COMMAND, dataPath, readLines, readText } from "./support.js";

const MANIFESTS = { python: "requirements.txt", classeval: "requirements.txt", node: "package.json" };
const CLASSEVAL_MODELS = [
  "GPT-4_100_c_t0",
  "GPT-4-Turbo_class_H_greedy",
  "GPT-3.5-Turbo_class_H_greedy",
  "Gemini-Pro_class_H_greedy",
  "Magicoder-S-DS-6.7B_class_H_greedy",
];
/** Tasks that import these reach for the network, or for the programs and processes of a whole machine. */
const OUTSIDE = new Set(
  "requests urllib.request socket ssl smtplib ftplib http.client http.server subprocess netifaces".split(" "),
);

const hash = (text) => createHash("sha256").update(text).digest("hex");
const numberOf = (id) => Number(/\d+$/.exec(id)[0]);

/**
 * The environment of bench/environments/NAME. It is `env-NAME` in the folder
 * ASSIZE_BENCH_ENVIRONMENTS, or else it is built into ASSIZE_HOME on first use.
 */
export function benchEnvironment(name) {
  const { ASSIZE_BENCH_ENVIRONMENTS: given } = process.env;
  if (given && existsSync(join(given, `env-${name}`))) return join(given, `env-${name}`);
  const manifest = fileURLToPath(new URL(`environments/${name}/${MANIFESTS[name]}`, import.meta.url));
  const printed = execFileSync(process.execPath, [COMMAND, "libraries", manifest, "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(printed)[0].environment;
}

/** Three models' answers with their published verdicts, on the tasks whose libraries are at hand. */
export function bigCodeBenchRows(half, { tasks, withTests = false } = {}) {
  const environment = benchEnvironment("python");
  const answers = [readQwen("qwen2.5-coder-7b"), readQwen("qwen2.5-coder-1.5b"), readCodeLlama()];
  const isAtHand = importsAtHand(environment);
  const all = readLines(dataPath("bigcodebench/BigCodeBench.jsonl.gz")).filter((task) =>
    isAtHand(`${task.complete_prompt}${task.canonical_solution}\n${task.test}`),
  );
  return choose(all, half, tasks).flatMap((task) =>
    answers.map((byTask) => ({
      task_id: task.task_id,
      language: "python",
      environment,
      prompt: task.complete_prompt,
      entry_point: task.entry_point,
      ...(withTests && { test: task.test, code_prompt: task.code_prompt }),
      ...(withTests && { canonical_solution: task.canonical_solution }),
      ...byTask.get(task.task_id),
    })),
  );
}

/** Five models' replies. `tests` makes the labels, once; a task that it cannot decide is left out. */
export async function classEvalRows(half, { tasks, withTests = false } = {}) {
  const environment = benchEnvironment("python");
  const replies = CLASSEVAL_MODELS.map((model) => [model, readClassEval(model)]);
  const isAtHand = importsAtHand(environment);
  const all = readClassEval("ClassEval_data").filter((task) =>
    isAtHand(`${task.solution_code}\n${task.test}`),
  );
  const rows = choose(all, half, tasks).flatMap(
    ({ task_id, skeleton, import_statement, test, solution_code }) =>
      replies.map(([model, ofModel]) => ({
        task_id,
        model: model.replace(/_.*/, ""),
        environment,
        skeleton,
        import_statement,
        code: ofModel.find((each) => each.task_id === task_id).predict[0],
        test,
        solution_code,
      })),
  );
  const labels = await labelsOf(rows);
  return rows.flatMap(({ test, solution_code, ...row }, at) =>
    labels[at] === null
      ? []
      : {
          ...row,
          language: "python",
          problem: row.skeleton,
          ...(withTests && { test, solution_code }),
          label: labels[at],
        },
  );
}

export function readClassEval(name) {
  return JSON.parse(readText(dataPath(`classeval/${name}.json.gz`)));
}

/** They are kept in ASSIZE_HOME, since the data's licence keeps them out of this repository. Delete the file to make them again. */
async function labelsOf(rows) {
  const file = join(homeDir(), "bench", "classeval-labels.json");
  const read = () => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});
  // A better reading of a reply gets a new label.
  const keyOf = ({ task_id, code }) => `${task_id} ${hash(finalAnswer(code)).slice(0, 16)}`;
  const known = read();
  const missing = rows.filter((row) => !(keyOf(row) in known));
  if (missing.length > 0) {
    const { results, summary } = await score(missing, { metrics: "tests" });
    if (summary.status !== "done") throw new Error(summary.stopped.message);
    for (const [at, row] of missing.entries()) known[keyOf(row)] = results[at].scores.tests.value;
    mkdirSync(join(homeDir(), "bench"), { recursive: true });
    writeFileSync(file, JSON.stringify({ ...read(), ...known }));
  }
  return rows.map((row) => known[keyOf(row)]);
}

/** The tasks come in a fixed random order, so the first few are a fair sample. */
function choose(all, half, tasks) {
  const remainder = ["development", "reporting"].indexOf(half);
  if (remainder < 0) throw new Error(`There is no half ${half}. Choose development or reporting.`);
  return all
    .filter(({ task_id }) => numberOf(task_id) % 2 === remainder)
    .sort((a, b) => (hash(a.task_id) < hash(b.task_id) ? -1 : 1))
    .slice(0, tasks);
}

/** Whether all that some code imports is in the environment, and stays inside the sandbox. */
function importsAtHand(environment) {
  const list =
    "import pkgutil, sys; print(*sys.builtin_module_names, *(each.name for each in pkgutil.iter_modules()))";
  const listed = execFileSync(join(environment, "bin", "python"), ["-I", "-c", list], { encoding: "utf8" });
  const modules = new Set([...listed.trim().split(" "), "mpl_toolkits"]);
  return (code) =>
    [...code.matchAll(/^\s*(?:import ([\w.]+)(?: as \w+|,.*)?\s*$|from ([\w.]+) import (\w+|[*(]))/gm)].every(
      ([, plain, from, name]) =>
        modules.has((plain ?? from).split(".")[0]) &&
        !OUTSIDE.has(plain ?? from) &&
        !OUTSIDE.has(`${from}.${name}`),
    );
}

function readQwen(model) {
  const verdicts = JSON.parse(readText(dataPath(`bigcodebench/${model}_eval_results.json.gz`))).eval;
  return new Map(
    readLines(dataPath(`bigcodebench/${model}.jsonl.gz`)).map(({ task_id, solution }) => [
      task_id,
      { model, code: solution, label: Number(verdicts[task_id][0].status === "pass") },
    ]),
  );
}

/** Its programs begin with the stub that the data set's harness puts before an answer. */
function readCodeLlama() {
  const model = "codellama-13b-instruct";
  return new Map(
    readLines(dataPath(`bigcodebench/${model}.jsonl.gz`)).map(({ task_id, program, pass }) => [
      `BigCodeBench/${task_id}`,
      { model, code: program, label: Number(pass) },
    ]),
  );
}
