/** The tasks that moved between two runs. Each opens both programs, with the reasons for their scores. */
import { diffArrays } from "diff";
import type { JSX } from "preact";
import { count, shorten, withUnixLineEnds } from "../../../base/text.js";
import { isChecked } from "../../../records/check.js";
import type { Direction, Example, ExampleList } from "../../../runs/diff/examples.js";
import type { SideSample } from "../../../runs/diff/side.js";
import { Explanation } from "../../score/report/samples/detail.js";

const LONGEST_TEXT = 8000;
/** Past this many changed lines the programs have little in common, and nothing is marked. */
const MOST_EDITS = 200;
const HEADINGS: Record<Direction, string> = { worse: "got worse", lost: "lost scores", better: "got better" };
const CHIPS: Record<Direction, string> = { worse: "chip bad", lost: "chip none", better: "chip good" };

export function MovedTasks({ metric, direction, total, skipped, examples }: ExampleList): JSX.Element {
  return (
    <>
      <h3>
        {metric}: {count(total, "task")} {HEADINGS[direction]}
        {examples.length < total && ` (${skipped + 1} to ${skipped + examples.length}, largest change first)`}
      </h3>
      {examples.map((example) => (
        <details key={example.task}>
          <summary>
            <b>{shorten(example.task, 200)}</b>{" "}
            <span class="soft">
              {[shorten(example.model ?? "", 80), remarkOn(example)].filter(Boolean).join(" · ")}
            </span>{" "}
            <span class={CHIPS[direction]}>
              {shown(example.before)} → {shown(example.after)}
            </span>
          </summary>
          <BothSamples metric={metric} {...example} />
        </details>
      ))}
    </>
  );
}

function remarkOn({ samples: { before, after }, hasOthers }: Example): string {
  if (!after) return "missing";
  return !hasOthers && after.code !== undefined && before?.code === after.code ? "the same code" : "";
}

function shown(value: number | null | undefined): string {
  return typeof value === "number" ? String(Number(value.toFixed(3))) : "no score";
}

function BothSamples({
  metric,
  samples: { before, after },
  hasOthers,
}: Example & { metric: string }): JSX.Element {
  const problem = after?.problem ?? before?.problem;
  const [old, current] = markedLines(textOf(metric, before), textOf(metric, after));
  return (
    <>
      {hasOthers && <p class="soft">The task has several samples. These two show the change best.</p>}
      <div class="sides">
        <OneSample title="Before" metric={metric} sample={before} lines={old} />
        <OneSample title="After" metric={metric} sample={after} lines={current} />
      </div>
      {problem && <h3>Task</h3>}
      {problem && <pre class="prose">{shorten(problem, LONGEST_TEXT)}</pre>}
    </>
  );
}

function textOf(metric: string, sample?: SideSample): string | undefined {
  return (isChecked(sample?.scores[metric] ?? {}) && sample?.answer) || sample?.code;
}

interface Line {
  text: string;
  /** One tint for both sides: in red and green, a right program would look wrong. */
  mark?: "changed";
}

function markedLines(before?: string, after?: string): [Line[], Line[]] {
  const linesOf = (code = ""): string[] =>
    shorten(withUnixLineEnds(code).trimEnd(), LONGEST_TEXT).split("\n");
  const [old, current] = [linesOf(before), linesOf(after)];
  const parts = before && after ? diffArrays(old, current, { maxEditLength: MOST_EDITS }) : undefined;
  if (!parts) return [old.map((text) => ({ text })), current.map((text) => ({ text }))];
  const sideWith = (mark: "added" | "removed"): Line[] =>
    parts
      .filter((part) => part[mark] || !(part.added || part.removed))
      .flatMap((part) =>
        part.value.map((text) => ({ text, mark: part[mark] ? ("changed" as const) : undefined })),
      );
  return [sideWith("removed"), sideWith("added")];
}

interface SampleProps {
  title: string;
  metric: string;
  sample?: SideSample;
  lines: Line[];
}

function OneSample({ title, metric, sample, lines }: SampleProps): JSX.Element {
  if (!sample) return <h3>{title}: no sample</h3>;
  const score = sample.scores[metric] ?? { value: null };
  return (
    <div>
      <h3>
        {title} · {shorten(String(sample.model), 80)}
      </h3>
      {sample.code === undefined ? (
        <p class="soft">The run folder does not hold this code.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <pre class="diff" tabIndex={0}>
          {lines.map((line) => (
            <span key={line} class={line.mark}>
              {`${line.text}\n`}
            </span>
          ))}
        </pre>
      )}
      <Explanation name={metric} score={score} replies={[]} />
    </div>
  );
}
