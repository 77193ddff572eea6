import { count } from "../../base/text.js";
import type { Flags } from "../../options/option.js";
import { describePlace } from "../../records/row.js";
import { type Block, list, sentence } from "../../report/blocks.js";
import type { SYNCHECK_OPTIONS } from "./options.js";
import type { BadSample, Syncheck } from "./syncheck.js";

const MOST_SHOWN = 20;
const HEADINGS: Record<BadSample["problem"], string> = {
  empty: "Empty samples",
  syntax: "Samples that do not parse",
  unsanitized: "Samples that parse only after assize sanitize",
};

export function syncheckReport(
  result: Syncheck,
  { verbose, nsampleCheck }: Flags<typeof SYNCHECK_OPTIONS>,
): Block[] {
  const section = (heading: string, items: string[]): Block[] => {
    const shown = verbose ? items : items.slice(0, MOST_SHOWN);
    const more =
      shown.length < items.length ? [`and ${items.length - shown.length} more; --verbose lists all`] : [];
    return items.length === 0 ? [] : [list([...shown, ...more], { title: `${heading}: ${items.length}` })];
  };
  const describe = ({ task_id, place, detail }: BadSample): string =>
    `${[task_id, `(${describePlace(place)})`].join(" ").trim()}${verbose && detail ? `: ${detail}` : ""}`;
  const unchecked = result.unchecked > 0 ? ` There is no parser for ${result.unchecked} of them.` : "";
  return [
    ...section("Tasks with no sample", result.missingTasks),
    ...section(
      `Tasks with fewer than ${nsampleCheck} samples`,
      result.shortTasks.map(({ task_id, samples }) => `${task_id} has ${samples}`),
    ),
    ...Object.entries(HEADINGS).flatMap(([problem, heading]) =>
      section(heading, result.badSamples.filter((bad) => bad.problem === problem).map(describe)),
    ),
    sentence(
      `${result.ok ? "No problem" : "Problems"} found in ${count(result.samples, "sample")}.${unchecked}`,
    ),
  ];
}
