import type { JSX } from "preact";
import { count } from "../../../base/text.js";
import { htmlDocument } from "../../../report/document.js";
import { Notices } from "../../../report/page-parts.js";
import { formatStart } from "../../../report/run-wording.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { RunDiff, RunName } from "../../../runs/diff/figures.js";
import type { Gate } from "../../../runs/summary.js";
import { DiffSection } from "./section.js";
import { describeDrops } from "./wording.js";

/** `links` lead to the other pages of `assize view`. */
export function diffPage(
  { diff, gate }: { diff: RunDiff; gate?: Gate },
  lists: ExampleList[],
  links?: JSX.Element,
): string {
  const isCut = lists.some(({ total, examples }) => examples.length < total);
  return htmlDocument(
    "Assize diff",
    <main>
      <h1>Assize diff</h1>
      <p class="soft">
        Before: {describeRun(diff.before)}
        <br />
        After: {describeRun(diff.after)}
      </p>
      {links}
      <Notices run={{ gate }} gateLines={gate && describeDrops(gate.baseline)} />
      <DiffSection diff={diff} lists={lists} />
      {links}
      <p class="soft">
        Means are over the tasks that both runs scored, and each task weighs the same. A change is more than
        noise when its interval leaves out 0.{" "}
        {isCut && !links && "To go through all the tasks, pass both folders to assize view."}
      </p>
    </main>,
  );
}

function describeRun({ folder, samples, tasks, started_at }: RunName): string {
  const time = started_at && formatStart(started_at);
  return [folder, `${count(samples, "sample")} of ${count(tasks, "task")}`, time].filter(Boolean).join(" · ");
}
