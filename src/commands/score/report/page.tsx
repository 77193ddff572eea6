import type { JSX } from "preact";
import { count } from "../../../base/text.js";
import { htmlDocument } from "../../../report/document.js";
import { Notices, SkippedRows } from "../../../report/page-parts.js";
import { formatStart } from "../../../report/run-wording.js";
import { describeGate } from "../../../report/wording.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { Summary } from "../../../runs/summary.js";
import { DiffSection } from "../../diff/report/section.js";
import { MetricSection } from "./metric-section.js";
import { AnswerSection } from "./overview/answer-section.js";
import { findingsOfRun } from "./overview/findings.js";
import type { ScoreColumns } from "./overview/score-columns.js";
import { PairsSection } from "./pairs-section.js";
import { RankSection } from "./rank-section.js";
import { TABLE_SCRIPT, TABLE_STYLE } from "./samples/assets.js";
import { type LiveSamples, SamplesSection } from "./samples-section.js";
import type { Shown } from "./shown-samples.js";

export function reportPage(
  summary: Summary,
  shown: Shown[],
  columns: ScoreColumns,
  live?: LiveSamples,
  moved: ExampleList[] = [],
): string {
  const assets = { style: TABLE_STYLE, script: TABLE_SCRIPT, isOffline: !live };
  const report = <Report summary={summary} shown={shown} columns={columns} live={live} moved={moved} />;
  return htmlDocument("Assize report", report, assets);
}

function Report(props: {
  summary: Summary;
  shown: Shown[];
  columns: ScoreColumns;
  live?: LiveSamples;
  moved: ExampleList[];
}): JSX.Element {
  const { summary, shown, columns, live, moved } = props;
  const findings = findingsOfRun(summary, columns);
  const { gate, stopped, nothing_scored, skipped, warnings } = summary;
  const judges = Object.keys(summary.usage.judges);
  return (
    <main>
      <h1>Assize report</h1>
      <p class="soft">
        {count(summary.samples, "sample")} of {count(summary.tasks, "task")}
        {judges.length > 0 && `, judged by ${judges.join(", ")}`} · {formatStart(summary.started_at)}
      </p>
      <Notices run={{ stopped, nothing_scored, gate }} gateLines={gate && describeGate(gate, summary)} />
      <AnswerSection summary={summary} findings={findings} />
      <Notices run={{ warnings }} />
      {summary.diff && <DiffSection diff={summary.diff} lists={moved} />}
      {summary.pairs && <PairsSection pairs={summary.pairs} />}
      {summary.rank && <RankSection rank={summary.rank} shown={shown} tasks={summary.tasks} />}
      {findings.map((finding, at) => (
        <MetricSection key={finding.name} finding={finding} at={at} columns={columns} />
      ))}
      {columns.share < 1 && (
        <p class="note">
          The run is large, so pass@k curves, agreement and the plots of metrics with no scale rest on a
          random 1 in {1 / columns.share} of its tasks.
        </p>
      )}
      <SkippedRows skipped={skipped} />
      <SamplesSection summary={summary} shown={shown} live={live} />
      <p class="soft">
        Means leave unscored samples out. Intervals resample whole tasks. Assize {summary.assize_version}
      </p>
    </main>
  );
}
