// MultiPL-E: do published completions get their published verdicts? The files are read as they are.
//   node bench/multipl-e.js [--tasks=N] [LANGUAGE...]
// The languages are cpp, cs, java, js, php, rs, sh and ts. With --tasks, only N random tasks of each are run.
import { score } from "../dist/index.js";
import { dataPath, readText, target, wordsAndTasks } from "./support.js";

const LEAST_AGREEMENT = 0.98;
const QWEN = "multipl-e/qwen2.5-coder-7b";

const { words, sample } = wordsAndTasks();

/** Each result has a `label`. Reflexion's Rust files hold their own tests and verdicts. */
async function resultsIn(language) {
  const options = { metrics: "tests", sample };
  if (language === "rs") {
    const files = ["simple", "reflexion"].map((name) =>
      dataPath(`multipl-e/rust-gpt4/humaneval-${name}.jsonl.gz`),
    );
    return (await score(files, options)).results;
  }
  const tasks = dataPath(`multipl-e/tasks/humaneval-${language}.jsonl.gz`);
  const { results } = await score(dataPath(`${QWEN}/pred_${language}_output.jsonl.gz`), {
    ...options,
    tasks,
  });
  const details = JSON.parse(readText(dataPath(`${QWEN}/humaneval-${language}-details.json.gz`)));
  return results.map((result) => {
    const [[, published]] = details[result.task_id];
    return { ...result, label: published.passed, published: published.result };
  });
}

const oneLine = (text) => text.replace(/\s+/g, " ").slice(0, 200);

for (const language of words.length > 0 ? words : ["cpp", "cs", "java", "js", "php", "rs", "sh", "ts"]) {
  const results = await resultsIn(language);
  const differing = results.filter(({ label, scores }) => scores.tests.value !== Number(label));
  for (const { id, label, published = label ? "passed" : "failed", scores } of differing)
    console.log(`  ${id}\n    published: ${oneLine(published)}\n    here: ${oneLine(scores.tests.reason)}`);
  const agreeing = results.length - differing.length;
  target(
    `${language}: ${agreeing} of ${results.length} verdicts agree (${((100 * agreeing) / results.length).toFixed(1)}%), of at least 98%`,
    agreeing / results.length >= LEAST_AGREEMENT,
  );
}
