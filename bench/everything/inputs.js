// Inputs. Each maker is given `{ size, from, seed, folder }`, and gives `rows`, or else the `words` of the command.
// A feature's inputs start at different places `from` in one seeded order, so none finds another's work in a cache.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { groupBy } from "../../build/base/group-by.js";
import { lotOf, seededRandom, shuffled } from "../../build/stats/random.js";
import { COMMAND, dataPath, readLines, readText, SPELLINGS, writeLines } from "../support.js";
import { sampleAt } from "../workload.js";
import { outputOf } from "./meter.js";

const lines = (name) => readLines(dataPath(name));
const byKey = (rows, key) => new Map(rows.map((row) => [row[key], row]));

/** Real rows, whole tasks at a time. `load` gives them all. */
const drawn =
  (load) =>
  ({ size, from, seed }) => {
    const tasks = [...groupBy(load(), ({ task_id }) => task_id)];
    const rows = shuffled(tasks, ([id]) => lotOf(seed, String(id)))
      .flatMap(([, own]) => own)
      .slice(from, from + size);
    if (rows.length < size) throw new Error(`the data has too few rows for ${size}`);
    return { rows };
  };

const madeUp =
  (rowAt) =>
  ({ size, from, seed }) => ({
    rows: Array.from({ length: size }, (_, at) => rowAt(100_000 * seed + from + at)),
  });

const humanEvalXTasks = (language) =>
  lines(`humaneval-x/tasks/humaneval_${SPELLINGS[language]}.jsonl.gz`).filter(
    ({ prompt }) => !/boost|openssl/.test(prompt),
  );

/** The references, as samples. With no reference beside it, each is one build and one run. */
export const humanEvalX = (language) =>
  drawn(() =>
    humanEvalXTasks(language).map(({ canonical_solution, ...task }) => ({
      ...task,
      completion: canonical_solution,
    })),
  );

export const seeds = drawn(() => humanEvalXTasks("python"));

/** Completions that pass, since a loop without end would measure only its time limit. */
export const multiplE = (spelling) =>
  drawn(() => {
    if (spelling === "rs")
      return lines("multipl-e/rust-gpt4/humaneval-simple.jsonl.gz")
        .filter((row) => row.is_solved)
        .map((row) => ({ ...row, task_id: row.name }));
    const tasks = byKey(lines(`multipl-e/tasks/humaneval-${spelling}.jsonl.gz`), "task_id");
    const verdicts = JSON.parse(
      readText(dataPath(`multipl-e/qwen2.5-coder-7b/humaneval-${spelling}-details.json.gz`)),
    );
    return lines(`multipl-e/qwen2.5-coder-7b/pred_${spelling}_output.jsonl.gz`)
      .filter(({ task_id }) => verdicts[task_id][0][1].passed)
      .map(({ task_id, generation }) => ({ ...tasks.get(task_id), generation }));
  });

/** Solved programs on standard input, with their statements' examples as tests. */
export const codeforces = (spelling) =>
  drawn(() =>
    ["Direct", "CoT", "MapCoder"]
      .flatMap((strategy) => lines(`codeforces/ChatGPT-${strategy}-${spelling}.jsonl.gz`))
      .filter((row) => row.is_solved)
      .map(({ task_id, language, description, source_codes, sample_inputs, sample_outputs }) => ({
        ...{ task_id, language, problem: description, code: source_codes.at(-1) },
        tests: sample_inputs.map((input, at) => ({ input, output: sample_outputs[at] })),
      })),
  );

const MODELS = ["gpt-4-2023", "claude-2023", "codellama-34b", "wavecoder-ultra-6.7b"];

function answers() {
  const tasks = byKey(lines("evalplus/HumanEvalPlus-Mini.jsonl.gz"), "task_id");
  return MODELS.flatMap((model) =>
    lines(`evalplus/samples/${model}.jsonl`).map((row) => ({ ...tasks.get(row.task_id), ...row, model })),
  );
}

/** Four models' answers to each task of HumanEval+ Mini. */
export const humanEvalPlus = drawn(answers);

export const withReferences = drawn(() =>
  answers().map(
    ({ task_id, model, prompt, canonical_solution, completion, solution = prompt + completion }) => ({
      ...{ task_id, model, language: "python", code: solution, reference: prompt + canonical_solution },
    }),
  ),
);

const queries = drawn(() => {
  const tasks = byKey(lines("spider/tasks.jsonl"), "task_id");
  return lines("spider/samples.jsonl.gz").map((row) => {
    const task = tasks.get(row.task_id);
    return { ...task, ...row, database: dataPath(`spider/${task.database}`) };
  });
});

/** A file names its databases, and a request has to hold their scripts. */
export function spider(given) {
  const { rows } = queries(given);
  return { rows, sent: rows.map((row) => ({ ...row, database: readText(row.database) })) };
}

/** No answers to CodeIF are published, so each task gets a reply with two HumanEval-X programs in its language. */
export const codeIf = drawn(() => {
  const programs = {};
  return lines("codeif/final_release_1200.jsonl").map((task, at) => {
    const language = task.meta_info.programming_language;
    programs[language] ??= humanEvalXTasks(language).map((each) => each.prompt + each.canonical_solution);
    const own = programs[language];
    const fenced = [at, 7 * at + 1].map((n) => `\`\`\`${language}\n${own[n % own.length]}\n\`\`\``);
    const response = `Here is the code.\n\n${fenced.join("\n\nAnd the second file:\n\n")}\n\nIt follows the rules.`;
    return { ...task, task_id: task.question_id, language, response };
  });
});

export const chats = madeUp((at) => ({ ...sampleAt(at), language: "python" }));
export const problems = madeUp((at) =>
  (({ task_id, problem }) => ({ task_id, problem, language: "python" }))(sampleAt(at, 1)),
);

export const chatPairs = madeUp((at) => {
  const [{ task_id, problem, response }, other] = [sampleAt(2 * at), sampleAt(2 * at + 1)];
  return { task_id, problem, response_a: response, response_b: other.response, label: "A" };
});

export const diffs = madeUp((at) => ({
  ...{ task_id: `task/${at}`, problem: sampleAt(at).problem },
  patch: `--- a/limits.py\n+++ b/limits.py\n@@ -1,2 +1,2 @@\n def limit():\n-    return 0\n+    return ${at}\n`,
}));

export const descriptions = madeUp((at) => {
  const folder = fileURLToPath(new URL("../../examples/diagrams", import.meta.url));
  const tasks = readLines(join(folder, "tasks.jsonl"));
  const { images, ...task } = tasks[at % tasks.length];
  const urls = images.map((name) => `data:image/png;base64,${readFileSync(join(folder, name), "base64")}`);
  return {
    ...task,
    images: urls,
    code: task.reference,
    diagram_description: `${task.reference_description}\n\nTry ${at}.`,
  };
});

/** A judge's scores with labels. Every score differs, which is the slowest case for an audit. */
export const grades = madeUp((at) => {
  const random = seededRandom(lotOf(1, String(at)) % 2 ** 32);
  const label = Number(random() < 0.4);
  return {
    task_id: `t${Math.floor(at / 20)}`,
    model: `m${at % 5}`,
    score: 0.3 * label + 0.7 * random(),
    label,
  };
});

/** `count` run folders, each of other answers to the same tasks. */
export const runs = (count) => async (given) => {
  const { rows } = chats(given);
  const words = [];
  for (let run = 0; run < count; run++) {
    const [file, out] = [join(given.folder, `${run}.jsonl`), join(given.folder, `run-${run}`)];
    writeLines(
      file,
      rows.map(({ response, ...row }, at) => ({
        ...row,
        reference: "return sorted(totals)",
        code: response.slice(100, 300 + ((at + run) % 50)),
      })),
    );
    await outputOf([process.execPath, COMMAND, "score", file, "-m", "rouge-l", "--out", out], {
      cwd: given.folder,
    });
    words.push(out);
  }
  return { words, file: join(words[0], "results.jsonl") };
};

export const programs = madeUp((at) => {
  const { response, ...row } = sampleAt(at);
  return { ...row, language: "python", code: /```python\n(.*)```/s.exec(response)[1] };
});

/** The same, as results of `verdict`. */
export const verdicts = (given) => ({
  rows: grades(given).rows.map(({ score, ...row }) => ({
    ...row,
    scores: { verdict: { value: score, evidence: score, stage: "evidence" } },
  })),
});
