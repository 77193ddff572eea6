import type { JSX } from "preact";
import { count } from "../../../../base/text.js";
import { CALLS_FILE } from "../../../../runs/run-folder.js";
import type { Transcript } from "./transcript.js";

const ENDINGS = { length: "cut off", refused: "refused", too_long: "too long for the judge" };

export function Calls({ calls, total }: Transcript): JSX.Element | null {
  if (total === 0) return null;
  return (
    <>
      <h3>What the judge was asked, and what it replied</h3>
      {calls.map((call, at) => (
        <Exchange key={call} call={call} isOpen={at === 0} />
      ))}
      {total > calls.length && (
        <p class="soft">
          {CALLS_FILE} has {count(total - calls.length, "more call")}.
        </p>
      )}
    </>
  );
}

function Exchange({ call, isOpen }: { call: Transcript["calls"][number]; isOpen: boolean }): JSX.Element {
  const { metric, judge, repeat, images, finish, error, shortened, left_out, isOfTask } = call;
  const facts = [
    metric,
    repeat && `repeat ${repeat + 1}`,
    isOfTask && "about the whole task",
    images && `with ${count(images, "image")}`,
    finish && finish !== "stop" && ENDINGS[finish],
    error !== undefined && "failed",
  ];
  return (
    <details class="call" open={isOpen}>
      <summary>
        <b>{judge}</b> <span class="soft">{facts.filter(Boolean).join(" · ")}</span>
      </summary>
      {shortened && <p class="warn">Too long to keep whole: the middle is left out.</p>}
      <div class="halves">
        <div>
          <Passage title="System prompt" text={call.system} />
          <Passage title="Prompt" text={call.user} />
        </div>
        <div>
          <Passage title="Reasoning" text={call.reasoning} />
          <Passage title="Reply" text={call.reply} />
          <Passage title="Error" text={error} />
        </div>
      </div>
      {left_out && <p class="warn">Not kept: {count(left_out, "later call")}.</p>}
    </details>
  );
}

export function Passage({ title, text }: { title: string; text: string | undefined }): JSX.Element | null {
  if (text === undefined) return null;
  // A line feed straight after <pre> would be dropped.
  return (
    <figure>
      <figcaption>{title}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre class="prose" tabIndex={0}>
        <samp>{text}</samp>
      </pre>
    </figure>
  );
}
