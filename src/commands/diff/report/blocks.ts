import { type Block, blocks, note, only, title, withLead } from "../../../report/blocks.js";
import { gateNotice } from "../../../report/run.js";
import { describeSize, formatStart } from "../../../report/run-wording.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { RunDiff, RunName } from "../../../runs/diff/figures.js";
import type { Gate } from "../../../runs/summary.js";
import { diffSection } from "./section.js";
import { describeDrops } from "./wording.js";

/** Under `assize view`, `links` lead to its other pages, and `chooser` to other pairs. */
export function diffReport(
  { diff, gate }: { diff: RunDiff; gate?: Gate },
  lists: ExampleList[] = [],
  { links, chooser }: { links?: Block; chooser?: Block } = {},
): Block[] {
  const isCut = lists.some(({ total, examples }) => examples.length < total);
  return blocks(
    only(
      "page",
      title("Assize diff"),
      note(`Before: ${describeRun(diff.before)}\nAfter: ${describeRun(diff.after)}`),
      links,
      chooser,
    ),
    withLead(gate && gateNotice(gate, describeDrops(gate.baseline)), diffSection(diff, lists)),
    only(
      "page",
      links,
      note([
        "Means are over the tasks that both runs scored, and each task weighs the same. A change is more than noise when its interval leaves out 0.",
        isCut && !links && " To go through all the tasks, pass both folders to assize view.",
      ]),
    ),
  );
}

function describeRun(run: RunName): string {
  return [run.folder, describeSize(run), run.started_at && formatStart(run.started_at)]
    .filter(Boolean)
    .join(" · ");
}
