import { count } from "../../../base/text.js";
import { type Block, blocks, note, only, title } from "../../../report/blocks.js";
import { gateNotice } from "../../../report/run.js";
import { formatStart } from "../../../report/run-wording.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { RunDiff, RunName } from "../../../runs/diff/figures.js";
import type { Gate } from "../../../runs/summary.js";
import { diffSection } from "./section.js";
import { describeDrops } from "./wording.js";

/** `links` lead to the other pages of `assize view`. */
export function diffReport(
  { diff, gate }: { diff: RunDiff; gate?: Gate },
  lists: ExampleList[] = [],
  links?: Block,
): Block[] {
  const isCut = lists.some(({ total, examples }) => examples.length < total);
  const verdict = gate && gateNotice(gate, describeDrops(gate.baseline));
  return blocks(
    only(
      "page",
      title("Assize diff"),
      note(`Before: ${describeRun(diff.before)}\nAfter: ${describeRun(diff.after)}`),
      links,
      verdict,
    ),
    diffSection(diff, lists),
    only(
      "page",
      links,
      note([
        "Means are over the tasks that both runs scored, and each task weighs the same. A change is more than noise when its interval leaves out 0.",
        isCut && !links && " To go through all the tasks, pass both folders to assize view.",
      ]),
    ),
    only("terminal", verdict),
  );
}

function describeRun({ folder, samples, tasks, started_at }: RunName): string {
  const time = started_at && formatStart(started_at);
  return [folder, `${count(samples, "sample")} of ${count(tasks, "task")}`, time].filter(Boolean).join(" · ");
}
