import type { JSX } from "preact";
import { shorten } from "../../../base/text.js";
import { formatScore } from "../../../report/wording.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { MetricDiff, RunDiff } from "../../../runs/diff/figures.js";
import { MovedTasks } from "./tasks.js";
import { describeRuns, diffRows, formatChange, formatChangeInterval, notesOnDiff } from "./wording.js";

const CHIPS: Record<string, string> = {
  better: "chip good",
  worse: "chip bad",
  too_few: "chip none",
  lost: "chip bad",
};

export function DiffSection({ diff, lists }: { diff: RunDiff; lists: ExampleList[] }): JSX.Element {
  const rows = diffRows(diff);
  const hasModels = rows.some(({ model }) => model !== undefined);
  return (
    <section class="changes">
      <h2>{describeRuns(diff)}</h2>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th>Metric</th>
              {hasModels && <th class="words">Model</th>}
              <th>Verdict</th>
              <th>Before</th>
              <th>After</th>
              <th>Change</th>
              <th>95% interval</th>
              <th class="plot">
                <span class="ends">
                  <span>worse</span> <span>better</span>
                </span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr key={`${row.metric} ${row.model}`}>
                <th scope="row">{row.metric !== rows[at - 1]?.metric && row.metric}</th>
                {hasModels && <td class="words">{shorten(row.model ?? "", 80)}</td>}
                <td>
                  <span class={CHIPS[row.change.verdict] ?? "chip"}>{row.verdict}</span>
                </td>
                <td>{formatScore(row.before, row)}</td>
                <td>{formatScore(row.after, row)}</td>
                <td>{formatChange(row.change.mean)}</td>
                <td>{formatChangeInterval(row.change)}</td>
                <td class={row.change.verdict === "worse" ? "plot biased" : "plot"}>
                  <ChangePlot {...row} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {notesOnDiff(diff).map((note) => (
        <p key={note} class="soft">
          {note}
        </p>
      ))}
      {lists.length === 0 && rows.some(({ worse, better }) => worse + better > 0) && (
        <p class="soft">
          To open the tasks that moved, read report.html, or pass both folders to assize view.
        </p>
      )}
      {lists.map((list) => (
        <MovedTasks key={list} {...list} />
      ))}
    </section>
  );
}

/** The interval around a line at no change. The figures beside it say the same, so screen readers skip it. */
function ChangePlot({ change: { mean, low, high }, scale }: MetricDiff): JSX.Element | null {
  if (mean === null) return null;
  const ends = [low ?? mean, high ?? mean] as const;
  const reach = Math.max(...ends.map(Math.abs), scale ? (scale.max - scale.min) / 4 : 0) || 1;
  const at = (value: number): string => `${(50 + (48 * value) / reach).toFixed(1)}%`;
  return (
    <svg width="100%" height="20" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="10" y2="10" />
      <line class="ideal" x1="50%" x2="50%" y1="0" y2="20" />
      <line class="range" x1={at(ends[0])} x2={at(ends[1])} y1="10" y2="10" />
      <circle cx={at(mean)} cy="10" r="4" />
    </svg>
  );
}
