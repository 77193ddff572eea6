import { createHash } from "node:crypto";
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { count } from "../base/text.js";
import { describePlace } from "../records/row.js";
import type { Summary } from "../runs/summary.js";
import { MetricSection } from "./metric-section.js";
import { SCRIPT, STYLE } from "./page-assets.js";
import { SamplesSection } from "./samples-section.js";
import type { Shown } from "./shown-samples.js";
import { describeGate, describeUsage } from "./wording.js";

const MOST_SKIPPED = 100;

/** `report.html`. It loads nothing, and its policy lets only its own style and script run. */
export function reportPage(summary: Summary, shown: Shown[]): string {
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hash(STYLE)}; script-src ${hash(SCRIPT)}">
<title>Assize report</title><style>${STYLE}</style></head>
<body>${renderToString(<Report summary={summary} shown={shown} />)}<script>${SCRIPT}</script></body></html>
`;
}

function Report({ summary, shown }: { summary: Summary; shown: Shown[] }): JSX.Element {
  const { gate, stopped, skipped } = summary;
  const judges = Object.keys(summary.usage.judges);
  return (
    <main>
      <h1>Assize report</h1>
      <p class="soft">
        {count(summary.samples, "sample")} of {count(summary.tasks, "task")}
        {judges.length > 0 && `, judged by ${judges.join(", ")}`} ·{" "}
        {summary.started_at.slice(0, 16).replace("T", " ")} UTC
      </p>
      {judges.length > 0 && <p class="soft">{describeUsage(summary)}</p>}
      {stopped && <p class="notice bad">Incomplete. {stopped.message}</p>}
      {gate && (
        <p class={gate.passed ? "notice good" : "notice bad"}>{describeGate(gate, summary).join(" ")}</p>
      )}
      {summary.warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      {Object.entries(summary.metrics).map(([name, metric]) => (
        <MetricSection key={name} name={name} metric={metric} />
      ))}
      {skipped.length > 0 && (
        <section>
          <h2>Skipped: {count(skipped.length, "invalid row")}</h2>
          <ul>
            {skipped.slice(0, MOST_SKIPPED).map((row) => (
              <li key={row}>
                <b>{describePlace(row)}</b>: {row.problem}
              </li>
            ))}
          </ul>
          {skipped.length > MOST_SKIPPED && <p class="soft">The rest are listed in summary.json.</p>}
        </section>
      )}
      <SamplesSection shown={shown} total={summary.samples} />
      <p class="soft">
        Means leave unscored samples out. Intervals resample whole tasks. Assize {summary.assize_version}
      </p>
    </main>
  );
}
