import type { JSX } from "preact";
import { count, shorten } from "../../../base/text.js";
import { htmlDocument } from "../../../report/document.js";
import { Figures, Findings, Notices, PageTop, SkippedRows } from "../../../report/page-parts.js";
import type { GradedProgram, Step } from "../item.js";
import type { SynthesisSummary } from "../summary.js";
import {
  balanceTable,
  describeCalibration,
  describeDiscards,
  describeRules,
  describeShortfall,
  describeSynthesis,
  ON_THE_LABELS,
} from "./wording.js";

const TITLE = "Assize synthesis";
const MOST_SHOWN = 120;
const LONGEST_TEXT = 8000;

export function synthesisPage(summary: SynthesisSummary, programs: GradedProgram[]): string {
  const { seeds } = summary;
  return htmlDocument(
    TITLE,
    <main>
      <PageTop title={TITLE} about={`Random seed ${summary.settings.seed}`} run={summary} />
      <Notices run={{ ...summary, warnings: [...describeShortfall(summary), ...summary.warnings] }} />
      <section>
        <h2>Graded programs</h2>
        <Findings findings={[describeSynthesis(summary)]} />
        <Figures {...balanceTable(summary)} note={ON_THE_LABELS} />
      </section>
      <Rules summary={summary} />
      {seeds.left_out.length > 0 && (
        <section>
          <h2>Left out: {count(seeds.left_out.length, "seed")}</h2>
          <ul>
            {seeds.left_out.slice(0, MOST_SHOWN).map(({ id, reason }) => (
              <li key={id}>
                <b>{id}</b>: {reason}
              </li>
            ))}
          </ul>
          {seeds.left_out.length > MOST_SHOWN && <p class="soft">The rest are listed in summary.json.</p>}
        </section>
      )}
      <SkippedRows skipped={summary.skipped} />
      {programs.length > 0 && <Programs summary={summary} programs={programs} />}
      <p class="soft">
        The scale and the method follow AXIOM. The rules and the programs are not that paper's. Assize{" "}
        {summary.assize_version}
      </p>
    </main>,
  );
}

function Rules({ summary }: { summary: SynthesisSummary }): JSX.Element {
  return (
    <section>
      <h2>Rules</h2>
      <p class="soft">{describeRules(summary)}</p>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th>Rule</th>
              <th>Ceiling</th>
              <th>Decided</th>
              <th>A step in</th>
              <th class="words">Thrown away</th>
            </tr>
          </thead>
          <tbody>
            {summary.rules.map((rule) => (
              <tr key={rule.name}>
                <th scope="row" title={rule.description}>
                  {rule.name} {rule.by === "model" && <small>model</small>}
                </th>
                <td>{rule.ceiling}</td>
                <td>{rule.decided}</td>
                <td>{rule.steps}</td>
                <td class="words">{describeDiscards([rule])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Programs({
  summary,
  programs,
}: {
  summary: SynthesisSummary;
  programs: GradedProgram[];
}): JSX.Element {
  const picked = programs.filter(({ calibrate }) => calibrate);
  const shown = [...picked, ...programs.filter(({ calibrate }) => !calibrate)].slice(0, MOST_SHOWN);
  return (
    <section>
      <h2>Programs</h2>
      <p class="soft">
        {describeCalibration(summary)}
        {shown.length < programs.length &&
          ` This page shows ${shown.length} programs, those first; results.jsonl has them all.`}
      </p>
      <input
        type="search"
        placeholder="Filter by task, language, rule or code"
        aria-label="Filter the programs"
      />
      {shown.map((program) => (
        <Program key={program.id} {...program} />
      ))}
    </section>
  );
}

function Program(program: GradedProgram): JSX.Element {
  const { task_id, language, label, steps, problem, code, findings = [], critique, tests_report } = program;
  return (
    <details>
      <summary>
        <b>{task_id}</b>
        <span class="soft">
          {language} · {steps.map(({ rule }) => rule).join(", ")}
        </span>
        <span class={tests_report.outcome === "pass" ? "chip good" : "chip bad"}>score {label}</span>
      </summary>
      {problem && <Block title="Task" text={problem} />}
      <Block title="Program" text={code} />
      {steps.map((step, at) => (
        <StepShown key={step.rule} step={step} number={at + 1} />
      ))}
      {findings.length > 0 && (
        <Block
          title="Static analysis"
          text={findings.map(({ line, message }) => `Line ${line}: ${message}`).join("\n")}
        />
      )}
      {critique && (
        <>
          <h3>Critique by {critique.model}</h3>
          <p class="prose">{critique.text}</p>
        </>
      )}
    </details>
  );
}

function StepShown({ step, number }: { step: Step; number: number }): JSX.Element {
  // The diff's first two lines name its sides.
  const lines = shorten(step.diff, LONGEST_TEXT).trimEnd().split("\n").slice(2);
  return (
    <>
      <h3>
        Step {number}: {step.rule}, with a ceiling of {step.ceiling}
      </h3>
      <p>{step.change}</p>
      <pre>
        {lines.map((line) => (
          <span key={line} class={{ "+": "added", "-": "removed" }[line.charAt(0)]}>{`${line}\n`}</span>
        ))}
      </pre>
      <p class="soft prose">{step.tests.reason}</p>
    </>
  );
}

function Block({ title, text }: { title: string; text: string }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <pre>{shorten(text.replace(/^\n+/, ""), LONGEST_TEXT)}</pre>
    </>
  );
}
