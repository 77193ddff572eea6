import { count, shorten } from "../../../base/text.js";
import {
  type Block,
  fold,
  list,
  note,
  only,
  passages,
  search,
  section,
  sentence,
} from "../../../report/blocks.js";
import { runReport } from "../../../report/run.js";
import { describeSize } from "../../../report/run-wording.js";
import { column, table } from "../../../report/table.js";
import { chip, joined, soft, strong } from "../../../report/text.js";
import { sum } from "../../../stats/describe.js";
import type { Generated, GenerateSummary } from "../results.js";

const LONGEST_TEXT = 12_000;

export function generateReport(summary: GenerateSummary, shown: Generated[] = []): Block[] {
  const { samples, status, sample_files = [] } = summary;
  const size = describeSize(summary);
  return runReport(summary, {
    title: "Assize generation",
    about: size,
    body: [
      status === "dry_run"
        ? sentence(`Dry run: ${size} can be generated.`)
        : [only("terminal", sentence(`Generated ${size}.`)), modelsSection(summary)],
      only("terminal", list(sample_files.map((path) => `For EvalPlus: ${path}`))),
    ],
    appendix: section("Samples", [
      shown.length < samples && note(`These are the first ${shown.length}. results.jsonl has them all.`),
      search("Filter by id, model, task or reply"),
      shown.map(sampleFold),
    ]),
  });
}

function modelsSection(summary: GenerateSummary): Block {
  const settings = ["n", "temperature", "top_p", "top_k", "max_tokens", "reasoning"]
    .filter((name) => summary.settings[name] !== undefined)
    .map((name) => `${name.replace("_", "-")} ${summary.settings[name]}`);
  return section("Models", [
    only("page", note(settings.join(" · "))),
    table(Object.entries(summary.models), [
      column("model", ([model]) => model),
      column("samples", ([, { samples }]) => samples),
      column("of them cut off", ([, { cut_off }]) => cut_off),
      column("missing", ([, { missing }]) => missing),
    ]),
    listNotes(summary).map(note),
  ]);
}

function listNotes({ models, missing, generated }: GenerateSummary): string[] {
  const notes = [...new Set(missing.map(({ cause }) => cause))].map((cause) => {
    const alike = missing.filter((sample) => sample.cause === cause);
    const example = `${shorten(alike[0]?.id ?? "", 80)}: ${shorten(alike[0]?.reason ?? "", 400)}`;
    return `${count(alike.length, "sample")} missing (${cause}), such as ${example}`;
  });
  const cutOff = sum(Object.values(models).map(({ cut_off }) => cut_off));
  if (cutOff > 0)
    notes.push(
      `${count(cutOff, "sample")} reached the limit on tokens. To let replies finish, raise --max-tokens.`,
    );
  if (generated.sees_tests)
    notes.push(
      "Failing samples were revised after seeing their tests. Report them apart from first attempts.",
    );
  return notes;
}

function sampleFold(sample: Generated): Block {
  const { task_id, index, model, finish, description_finish, revisions = 0, usage } = sample;
  const cut = (text?: string): string | undefined => (text ? shorten(text, LONGEST_TEXT) : undefined);
  const title = [
    strong(`${shorten(task_id, 200)}#${index}`),
    soft(shorten(model, 200)),
    [finish, description_finish].includes("length") && chip("cut off", "warn"),
    revisions > 0 && chip(count(revisions, "revision")),
    chip(count(usage.output, "token")),
  ];
  return fold(
    joined(title, " "),
    passages({
      Task: cut(sample.problem),
      "Starter code": cut(sample.prompt),
      Instructions: cut(sample.instructions?.map(({ text }, at) => `${at + 1}. ${text}`).join("\n")),
      "The model's description of the diagram": cut(sample.diagram_description),
      Reply: cut(sample.code),
    }),
  );
}
