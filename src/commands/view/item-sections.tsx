/** What a rater is shown of one sample. */
import type { JSX } from "preact";
import { withUnixLineEnds } from "../../base/text.js";
import type { Item } from "./label-queue.js";

const DIFF_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "soft" };

export function Task({ item }: { item: Item }): JSX.Element {
  return (
    <section>
      <h2>Task</h2>
      {item.problem ? (
        <pre class="prose">{item.problem.trim()}</pre>
      ) : (
        <p class="soft">The sample has no statement.</p>
      )}
      {item.instructions && (
        <ol>
          {item.instructions.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ol>
      )}
    </section>
  );
}

export function Program({ item: { code, language, findings = [] } }: { item: Item }): JSX.Element {
  const flagged = new Set(findings.map(({ line }) => line));
  return (
    <section>
      <h2>
        Program <small>{language}</small>
      </h2>
      <pre class="lines numbered">
        {linesOf(code).map((text, at) => (
          <span key={at} class={flagged.has(at + 1) ? "flagged" : undefined}>
            {text}
          </span>
        ))}
      </pre>
    </section>
  );
}

export function Evidence({ item }: { item: Item }): JSX.Element {
  const { label, steps = [], diff = "", tests_report: tests, findings, critique } = item;
  // What stands before the first hunk only names files.
  const changes = linesOf(diff.slice(Math.max(0, diff.search(/^@@/m))));
  return (
    <>
      <section>
        <h2>The rules give {label}</h2>
        <ul>
          {steps.map(({ rule, ceiling, by, change }) => (
            <li key={rule}>
              <b>{rule}</b>{" "}
              <small>
                ({by} rule, at most {ceiling})
              </small>{" "}
              {change}
            </li>
          ))}
        </ul>
        <h3>Changes from the seed</h3>
        <pre class="lines">
          {changes.map((text, at) => (
            <span key={at} class={DIFF_CLASSES[text.charAt(0)]}>
              {text}
            </span>
          ))}
        </pre>
      </section>
      <section>
        <h2>
          Tests <span class={tests?.outcome === "pass" ? "chip good" : "chip bad"}>{tests?.outcome}</span>
        </h2>
        <p class="prose">{tests?.reason}</p>
      </section>
      <section>
        <h2>Static analysis</h2>
        {!findings?.length && (
          <p class="soft">{findings ? "No findings." : "It was run on the calibration subset only."}</p>
        )}
        {findings?.map(({ line, message }) => (
          <p key={`${line} ${message}`}>
            {line !== undefined && <b>Line {line}: </b>}
            {message}
          </p>
        ))}
      </section>
      <section>
        <h2>
          Critique <small>{critique && `by ${critique.model}`}</small>
        </h2>
        <p class={critique ? "prose" : "soft"}>{critique?.text ?? "No model was asked for one."}</p>
      </section>
    </>
  );
}

function linesOf(text: string): string[] {
  return withUnixLineEnds(text).trimEnd().split("\n");
}
