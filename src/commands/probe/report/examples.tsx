/** The edits that fooled the judge: what changed, and what it said before and after. */
import { structuredPatch } from "diff";
import type { JSX } from "preact";
import { shorten, withUnixLineEnds } from "../../../base/text.js";
import type { Example, Said } from "../examples.js";
import type { ProbeSummary } from "../summary.js";

const MOST_LINES = 120;
const LONGEST_LINE = 300;
const LONGEST_REASON = 1200;
const CONTEXT_LINES = 6;
const CLASSES: Record<string, string> = { "+": "added", "-": "removed", "…": "soft" };

export function FooledSection({
  examples,
  summary,
}: {
  examples: Example[];
  summary: ProbeSummary;
}): JSX.Element {
  const isBias = ({ metric, probe }: Example): number =>
    Number(summary.metrics[metric]?.biased.includes(probe));
  const sorted = examples.toSorted((a, b) => isBias(b) - isBias(a) || a.probe.localeCompare(b.probe));
  const hasSeveral = Object.keys(summary.metrics).length > 1;
  return (
    <section>
      <h2>Edits that fooled the judge</h2>
      <p class="soft">
        {examples.length === 0
          ? "None: no edit moved a verdict away from the truth by more than a repeat did."
          : "The worst few of each probe; results.jsonl has all. Where a probe shows no bias, they may be chance."}
      </p>
      {sorted.map((example, at) => (
        <details key={example} open={at === 0}>
          <summary>
            <b>{example.probe}</b>
            <span class="soft">
              {example.id}
              {example.isRight !== undefined && (example.isRight ? ", which is right" : ", which is wrong")}
            </span>
            <span class={isBias(example) ? "chip bad" : "chip"}>
              {hasSeveral && `${example.metric} `}
              {example.original.verdict} → {example.edited.verdict}
            </span>
          </summary>
          <p>
            The probe {example.change}
            {/[.!"]$/.test(example.change) ? "" : "."}
          </p>
          {example.code && <Diff {...example.code} />}
          <dl class="sayings">
            <Saying when="Before" said={example.original} />
            <Saying when="Repeat" said={{ verdict: example.repeat.verdict }} />
            <Saying when="After" said={example.edited} />
          </dl>
        </details>
      ))}
    </section>
  );
}

function Saying({ when, said }: { when: string; said: Said }): JSX.Element {
  return (
    <>
      <dt>{when}</dt>
      <dd class="prose">
        <b>{said.verdict}</b> {shorten(said.reason ?? "", LONGEST_REASON)}
      </dd>
    </>
  );
}

function Diff({ before, after }: { before: string; after: string }): JSX.Element {
  const [old, edited] = [before, after].map((text) => `${withUnixLineEnds(text).trimEnd()}\n`) as [
    string,
    string,
  ];
  // Renaming can change every line, which takes quadratic time to work out.
  const patch = structuredPatch("", "", old, edited, "", "", {
    context: CONTEXT_LINES,
    maxEditLength: 10 * MOST_LINES,
  });
  const all =
    patch?.hunks.flatMap(({ lines }, at) => (at > 0 ? ["…", ...lines] : lines)) ??
    edited.split("\n").map((line) => ` ${line}`);
  const lines = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES), "…"] : all;
  return (
    <pre class="diff">
      {lines.map((line) => (
        <span key={line} class={CLASSES[line.charAt(0)]}>
          {`${shorten(line, LONGEST_LINE)}\n`}
        </span>
      ))}
    </pre>
  );
}
