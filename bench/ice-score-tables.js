// Recomputes ICE-Score's HumanEval and CoNaLa tables from the recorded judgments, through the library's `audit`.
import { audit } from "assize";
import { recordedSamples } from "./ice-files.js";
import { authorsReading, openingDigit } from "./ice-parsers.js";
import { readData, target } from "./support.js";

const LANGUAGES = ["java", "cpp", "python", "js"];
const SYSTEMS = ["baseline", "tranx-annot", "best-tranx", "best-tranx-rerank", "codex"];
const VARIANTS = {
  nsnr: "no_step_no_ref",
  nswr: "no_step_with_ref",
  wsnr: "with_step_no_ref",
  wswr: "with_step_with_ref",
};
const { computed } = readData("ice-score/expected.json");

function humanEvalRows(language, metrics) {
  return recordedSamples(language).map(({ task, field }) => {
    const scoreOf = (metric) =>
      metric.endsWith("_reread")
        ? openingDigit(field(`raw_${metric.replace("_reread", "")}`))
        : field(metric);
    return {
      task_id: task.task_id,
      label: field("grade").execution,
      ...Object.fromEntries(metrics.map((metric) => [metric, scoreOf(metric)])),
    };
  });
}

function conalaRows() {
  const read = (name) => readData(`ice-score/conala/${name}.json`);
  const intents = read("conala").map(({ intent }) => intent);
  const encoders = {
    codebertscore: read("conala_codebertscore"),
    codebertscore_s: read("conala_codebertscore_intent"),
  };
  const replies = Object.entries(VARIANTS).map(([variant, name]) => [
    `gpt35_${variant}`,
    read(`conala_${name}_gpt35`),
  ]);
  return read("conala-all-grades").flatMap((task, at) =>
    SYSTEMS.map((system) => {
      const row = { task_id: at, label: task[`grade-${system}`] };
      for (const metric of ["bleu", "codebleu", "chrf", "rougel", "meteor", "ruby"])
        row[metric] = task[`${metric}-${system}`];
      for (const [name, rows] of Object.entries(encoders)) {
        for (const measure of ["F1", "F3"])
          row[`${name}_${measure.toLowerCase()}`] = rows[at][`codebertscore-${system}`][measure];
      }
      // The replies are in another file's order, and some intents repeat there.
      for (const [name, rows] of replies) {
        const readAt = (position) => authorsReading(rows[position][`gpt3.5-${system}`], "usefulness");
        row[name] = readAt(intents.lastIndexOf(task.intent));
        row[`${name}_first_row`] = readAt(intents.indexOf(task.intent));
      }
      return row;
    }),
  );
}

/** The audit's figures, in the reference file's layout. */
async function tableOf(rows, metrics) {
  const { summary } = await audit(rows, { score: metrics, draws: 0 });
  const three = ({ kendall, pearson, spearman }) => ({
    kendall_tau_b: kendall.value,
    pearson: pearson.value,
    spearman: spearman.value,
  });
  return Object.fromEntries(
    Object.entries(summary.scores).map(([metric, { n, tasks, corpus, per_task, auc }]) => [
      metric,
      {
        samples: n,
        tasks,
        tasks_label_varies: per_task.flat_as_zero.tasks,
        tasks_label_and_score_vary: per_task.tasks,
        corpus: three(corpus),
        example_paper: three(per_task),
        example_flat_score_as_zero: three(per_task.flat_as_zero),
        auc: { corpus: auc.value, example_mean: per_task.auc.value },
      },
    ]),
  );
}

function averageOf(tables) {
  if (typeof tables[0] === "number") return tables.reduce((a, b) => a + b) / tables.length;
  return Object.fromEntries(
    Object.keys(tables[0]).map((key) => [key, averageOf(tables.map((table) => table[key]))]),
  );
}

function gaps(expected, got, path) {
  if (typeof expected === "number")
    return [{ path, gap: typeof got === "number" ? Math.abs(expected - got) : Number.POSITIVE_INFINITY }];
  return Object.entries(expected).flatMap(([key, value]) => gaps(value, got?.[key], `${path}.${key}`));
}

const humaneval = {};
for (const language of LANGUAGES) {
  const metrics = Object.keys(computed.humaneval[language]);
  humaneval[language] = await tableOf(humanEvalRows(language, metrics), metrics);
}
humaneval.average = averageOf(LANGUAGES.map((language) => humaneval[language]));
const conala = await tableOf(conalaRows(), Object.keys(computed.conala));

const shown = ({ example_paper, corpus, auc }) => ({
  "task tau": example_paper.kendall_tau_b.toFixed(3),
  "corpus tau": corpus.kendall_tau_b.toFixed(3),
  ...(auc.corpus && { AUC: auc.corpus.toFixed(3) }),
});
for (const [title, table] of [
  ["HumanEval, the mean of four languages", humaneval.average],
  ["CoNaLa", conala],
]) {
  console.log(title);
  console.table(
    Object.fromEntries(Object.entries(table).map(([metric, figures]) => [metric, shown(figures)])),
  );
}
const all = gaps(computed, { humaneval, conala }, "computed").sort((a, b) => b.gap - a.gap);
target(
  `${all.length} figures; the largest gap is ${all[0].gap.toExponential(1)}, at ${all[0].path} (at most 1e-6)`,
  all[0].gap <= 1e-6,
);
