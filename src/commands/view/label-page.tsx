import type { JSX } from "preact";
import { shell } from "../../base/shell.js";
import { count, shorten } from "../../base/text.js";
import { Blocks } from "../../report/page/blocks.js";
import { htmlDocument } from "../../report/page/document.js";
import { LABELS_FILE, type Label } from "../../store/labels.js";
import { type Choice, isOpenTo } from "./choices.js";
import { blindItem, synthesizedItem } from "./item-sections.js";
import { LABEL_SCRIPT, LABEL_STYLE } from "./label-assets.js";
import { type Item, identifyItem } from "./label-queue.js";
import { countStrays, hashQuestion, type Labelling } from "./labelling.js";

export interface LabelProps {
  labelling: Labelling;
  /** The rater's own, by position. */
  labels: Map<number, Label>;
  /** The address under which the run's labelling pages lie. */
  base: string;
  /** Which run the folder held when the page was made. */
  stamp: string;
}

function viewDocument(title: string, body: JSX.Element): string {
  return htmlDocument(title, body, { style: LABEL_STYLE, script: LABEL_SCRIPT, callsServer: true });
}

export function labelPage(props: LabelProps, position: number): string {
  const { queue } = props.labelling;
  const item = queue.item(position);
  return viewDocument(
    `Sample ${position + 1} of ${queue.size} · Assize`,
    <main data-stamp={props.stamp} data-base={props.base}>
      <Desk {...props} position={position} item={item} />
      <Blocks blocks={[queue.calibrates ? synthesizedItem(item) : blindItem(item)]} />
    </main>,
  );
}

function Desk({
  labelling,
  labels,
  base,
  position,
  item,
}: LabelProps & { position: number; item: Item }): JSX.Element {
  const { queue, choices, rater, origin } = labelling;
  const own = labels.get(position);
  const done = labels.size;
  const hint = queue.calibrates ? "The tests settle whether it works. If they are wrong, reject it." : "";
  return (
    <header
      class="desk"
      data-sample={identifyItem(item)}
      data-question={hashQuestion(labelling, item)}
      data-save-to={base}
      data-hint={hint}
    >
      <div class="where">
        <h1>
          Sample {position + 1} of {queue.size}
        </h1>
        <span class="soft">
          {shorten(item.task_id, 80)} · {shorten(rater, 40)} ({origin}) · {done} decided{" "}
          <progress value={done} max={queue.size} aria-label="Decided" />
        </span>
        {own && <span class="chip good">saved: {own.label ?? "rejected"}</span>}
        <nav>
          {position > 0 && <Link to={`${base}/${position}`} letter="p" text="previous" />}
          {position + 1 < queue.size && <Link to={`${base}/${position + 2}`} letter="n" text="next" />}
          <a href={`${base}/done`}>overview</a>
        </nav>
      </div>
      <div class="choices">
        {choices
          .filter(({ value }) => isOpenTo(item, value))
          .map((choice) => (
            <ChoiceButton
              key={choice.value}
              {...choice}
              isTarget={choice.value === item.label}
              isOwn={own?.label === choice.value}
            />
          ))}
        <button
          type="button"
          class="reject"
          value="reject"
          aria-keyshortcuts="r"
          aria-pressed={own?.label === null}
        >
          <kbd>r</kbd> Reject
        </button>
      </div>
      <p id="trouble" class="notice bad" role="alert" />
      <Strays labelling={labelling} />
    </header>
  );
}

function Strays({ labelling }: Pick<LabelProps, "labelling">): JSX.Element | null {
  const strays = countStrays(labelling);
  return strays === 0 ? null : (
    <p class="soft">
      The run no longer has the code of {count(strays, "labelled sample")}. Such labels are kept, but not
      used.
    </p>
  );
}

function Link({ to, letter, text }: Record<"to" | "letter" | "text", string>): JSX.Element {
  return (
    <a href={to} aria-keyshortcuts={letter}>
      <kbd>{letter}</kbd> {text}
    </a>
  );
}

function ChoiceButton({
  value,
  meaning,
  isTarget,
  isOwn,
}: Choice & { isTarget: boolean; isOwn: boolean }): JSX.Element {
  const digit = value === 10 ? "t" : String(value);
  return (
    <button
      type="button"
      value={value}
      aria-keyshortcuts={isTarget ? `${digit} k` : digit}
      aria-pressed={isOwn}
    >
      <kbd>{digit}</kbd> {value === 10 && "10 "}
      {isTarget && (
        <>
          or <kbd>k</kbd> <b>Keep:</b>{" "}
        </>
      )}
      {meaning}
    </button>
  );
}

export function overviewPage({ labelling, labels, base, stamp }: LabelProps): string {
  const { folder, queue, rater, hasScores } = labelling;
  const decided = [...labels.values()];
  const sizeOf = (decision: Label["decision"]): number =>
    decided.filter((label) => label.decision === decision).length;
  const given = queue.calibrates
    ? `${sizeOf("keep")} kept, ${sizeOf("change")} changed`
    : `${sizeOf("label")} labelled`;
  const path = `${folder.replace(/\/+$/, "")}/${LABELS_FILE}`;
  return viewDocument(
    "Labels · Assize",
    <main class="home" data-stamp={stamp} data-base={base}>
      <h1>
        {decided.length} of {count(queue.size, "sample")} decided
      </h1>
      <section>
        <p>
          By {rater}: {given}, {sizeOf("reject")} rejected. Each decision is saved in {path}.
        </p>
        <Strays labelling={labelling} />
        <p>
          {decided.length < queue.size && (
            <>
              <a href={base}>Go on</a> ·{" "}
            </>
          )}
          <a href={`${base}/1`}>Review from the first</a> · <a href="/runs">All pages</a>
        </p>
        <h3>To measure a judge against these labels</h3>
        <pre class="prose">
          {hasScores
            ? shell`assize audit ${folder}`
            : `${shell`assize score ${folder}`}${queue.calibrates ? " -m effort" : ""} --out judged\n${shell`assize audit judged --labels ${path}`}`}
        </pre>
        {queue.calibrates && (
          <p>
            <a href={`${base}/calibrated.jsonl`} download>
              Download the calibrated benchmark
            </a>
            : every program but the rejected, with its final score and that score's origin.
          </p>
        )}
      </section>
    </main>,
  );
}
