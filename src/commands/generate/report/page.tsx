import type { JSX } from "preact";
import { capitalised, count, shorten } from "../../../base/text.js";
import { htmlDocument } from "../../../report/document.js";
import { Figures, Notices, PageTop, SkippedRows } from "../../../report/page-parts.js";
import type { Generated, GenerateSummary } from "../results.js";
import { COUNT_HEADS, countRows, notesOnGenerated } from "./wording.js";

const TITLE = "Assize generation";
const LONGEST_TEXT = 12_000;

export function generatePage(summary: GenerateSummary, shown: Generated[]): string {
  const { samples, tasks } = summary;
  return htmlDocument(
    TITLE,
    <main>
      <PageTop title={TITLE} about={`${count(samples, "sample")} of ${count(tasks, "task")}`} run={summary} />
      <Notices run={summary} />
      <Models summary={summary} />
      <SkippedRows skipped={summary.skipped} />
      <section>
        <h2>Samples</h2>
        {shown.length < samples && (
          <p class="soft">These are the first {shown.length}. results.jsonl has them all.</p>
        )}
        <input
          type="search"
          aria-label="Filter the samples"
          placeholder="Filter by id, model, task or reply"
        />
        {shown.map((sample) => (
          <SampleRow key={sample} {...sample} />
        ))}
      </section>
      <p class="soft">Assize {summary.assize_version}</p>
    </main>,
  );
}

function Models({ summary }: { summary: GenerateSummary }): JSX.Element {
  const settings = ["n", "temperature", "top_p", "top_k", "max_tokens", "reasoning"]
    .filter((name) => summary.settings[name] !== undefined)
    .map((name) => `${name.replace("_", "-")} ${summary.settings[name]}`);
  return (
    <section>
      <h2>Models</h2>
      <Figures
        title={settings.join(" · ")}
        head={["model", ...COUNT_HEADS].map(capitalised)}
        rows={countRows(summary)}
      />
      {notesOnGenerated(summary).map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </section>
  );
}

function SampleRow(sample: Generated): JSX.Element {
  const { task_id, index, model, finish, description_finish, revisions, usage } = sample;
  const parts = Object.entries({
    Task: sample.problem,
    "Starter code": sample.prompt,
    Instructions: sample.instructions?.map(({ text }, at) => `${at + 1}. ${text}`).join("\n"),
    "The model's description of the diagram": sample.diagram_description,
    Reply: sample.code,
  });
  return (
    <details>
      <summary>
        <b>
          {shorten(task_id, 200)}#{index}
        </b>{" "}
        <span class="soft">{shorten(model, 200)}</span>{" "}
        {[finish, description_finish].includes("length") && <span class="chip none">cut off</span>}{" "}
        {revisions ? <span class="chip">{count(revisions, "revision")}</span> : null}{" "}
        <span class="chip">{count(usage.output, "token")}</span>
      </summary>
      {parts.flatMap(([heading, text]) =>
        text
          ? [
              <h3 key={heading}>{heading}</h3>,
              <pre key={`${heading} text`} class="prose">
                {shorten(text, LONGEST_TEXT)}
              </pre>,
            ]
          : [],
      )}
    </details>
  );
}
