import type { JSX } from "preact";
import { capitalised, shorten } from "../../../base/text.js";
import { type Check, type Conflict, isChecked } from "../../../records/check.js";
import type { Score } from "../../../records/score.js";
import type { MetricSummary } from "../../../runs/summary.js";
import { checkTables } from "./check-wording.js";

const MOST_CHECKS = 200;

export function CheckTables({
  metric,
  mostModels,
}: {
  metric: MetricSummary;
  mostModels: number;
}): JSX.Element {
  return (
    <>
      {checkTables(metric, mostModels).map(({ title, head, rows }) => (
        <div key={title} class="scroll">
          <h3>{title}</h3>
          <table class="rates">
            <thead>
              <tr>
                {head.map((name) => (
                  <th key={name}>{capitalised(name)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(([label, ...figures]) => (
                <tr key={label}>
                  <th scope="row">{label}</th>
                  {figures.map(([value, ...remarks]) => (
                    <td key={value}>
                      {remarks.length > 0 ? <b>{value}</b> : value}
                      {remarks.map((remark) => (
                        <small key={remark}>{remark}</small>
                      ))}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ))}
    </>
  );
}

/** A sample's checks, in the order of its instructions. */
export function Checks({ score }: { score: Score }): JSX.Element | null {
  if (!isChecked(score)) return null;
  const { checks, conflicts = [] } = score;
  return (
    <ol class="checks">
      {checks.slice(0, MOST_CHECKS).map((check, at) => (
        <CheckItem
          key={check}
          check={check}
          at={at}
          conflicts={conflicts.filter(({ between }) => between.includes(at))}
        />
      ))}
      {checks.length > MOST_CHECKS && <li class="soft">The rest are in results.jsonl.</li>}
    </ol>
  );
}

function CheckItem({
  check,
  at,
  conflicts,
}: {
  check: Check;
  at: number;
  conflicts: Conflict[];
}): JSX.Element {
  const { text, passed, by, reason, syntax } = check;
  const [word, tone] = passed === null ? ["open", "none"] : passed ? ["followed", "good"] : ["broken", "bad"];
  const disputed = syntax && syntax.passed !== passed ? syntax : undefined;
  const { line, source } = disputed ?? check;
  return (
    <li>
      <span class={`chip ${tone}`}>{word}</span> {shorten(text, 1000)}
      <p class="soft">
        {passed !== null && `By ${by === "syntax" ? "syntax" : "the judge"}. `}
        {shorten(reason, 2000)}
      </p>
      {disputed && (
        <p class="warn">
          By syntax it is {disputed.passed ? "followed" : "broken"}. {disputed.reason}
        </p>
      )}
      {line !== undefined && (
        <pre>
          <span class="soft">line {line}</span> {shorten(source ?? "", 300)}
        </pre>
      )}
      {conflicts.slice(0, 3).map(({ between, reason }) => (
        <p key={between} class="warn">
          Contradicts instruction {between[between[0] === at ? 1 : 0] + 1}. {reason}
        </p>
      ))}
    </li>
  );
}
