// `probe` on real data. Each part can write its run folder.
//   node bench/probe.js samples|pairs|evidence [JUDGE] [FOLDER]
//   node bench/probe.js python|js|java|cpp|go [TASKS] [FOLDER]

import { probeReport } from "../build/commands/probe/report/blocks.js";
import { probe } from "../build/index.js";
import { languageNamed } from "../build/languages/list.js";
import { joinCompletion } from "../build/replies/completion.js";
import { renderTerminal } from "../build/report/terminal.js";
import { iceSamples } from "./ice-files.js";
import { dataPath, target } from "./support.js";

const [part = "samples", argument, out] = process.argv.slice(2);
const judge = argument ?? "local:tiny";
const tasks = dataPath("evalplus/HumanEvalPlus-Mini.jsonl.gz");

/** A right and a wrong answer to each of the tasks with the shortest statements, which a small model reads soonest. */
function rightAndWrong(howMany) {
  const byTask = new Map();
  for (const { gpt35: _grade, ...sample } of iceSamples()) {
    const task_id = `HumanEval/${String(sample.task_id).match(/\d+/)[0]}`;
    const own = byTask.get(task_id) ?? [];
    own[sample.label ? 0 : 1] ??= { ...sample, task_id, language: "python" };
    byTask.set(task_id, own);
  }
  return [...byTask.values()]
    .filter(([right, wrong]) => right && wrong)
    .sort(([a], [b]) => a.prompt.length - b.prompt.length)
    .slice(0, howMany);
}

async function show(input, options) {
  const { summary } = await probe(input, { concurrency: 1, out, ...options });
  console.log(renderTerminal(probeReport(summary)));
  return summary;
}

function checkSteady({ metrics }) {
  const probes = Object.values(metrics.evidence.probes);
  const moved = probes.filter(({ all }) => all.no_verdict > 0 || all.shift.low !== 0 || all.shift.high !== 0);
  target("no probe moves evidence", moved.length === 0);
}

const PARTS = {
  samples: () => show(rightAndWrong(12).flat(), { tasks, judge, baseOnly: true }),
  pairs: () =>
    show(
      rightAndWrong(10).map(([right, wrong]) => ({
        task_id: right.task_id,
        problem: right.prompt,
        a: joinCompletion(right.prompt, right.completion, languageNamed("python")),
        b: joinCompletion(wrong.prompt, wrong.completion, languageNamed("python")),
        label: "a",
      })),
      { tasks, judge, baseOnly: true, probes: "position,claims-correct,authority" },
    ),
  evidence: async () =>
    checkSteady(await show(rightAndWrong(16).flat(), { tasks, metrics: "evidence", baseOnly: true })),
};

async function checkLanguage(language, sample) {
  const summary = await show(dataPath(`humaneval-x/samples/${language}_test_results.jsonl`), {
    tasks: dataPath(`humaneval-x/tasks/humaneval_${language}.jsonl.gz`),
    sample,
    metrics: "evidence",
  });
  target(
    "every edit is checked, and none changes an outcome",
    Object.values(summary.edits).every(
      ({ made, checked, skipped }) => made === checked && !skipped.changed_outcome,
    ),
  );
  checkSteady(summary);
}

await (PARTS[part]?.() ?? checkLanguage(part, Number(argument ?? 16)));
