import { EXIT } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import { type BadSample, type Syncheck, type SyncheckOptions, syncheck } from "../../commands/syncheck.js";
import { describePlace } from "../../records/row.js";
import { type SampleFileFlags, withSampleFile } from "./sanitize.js";

type Flags = SyncheckOptions & SampleFileFlags & { verbose?: boolean };

const MOST_SHOWN = 20;
const HEADINGS: Record<BadSample["problem"], string> = {
  empty: "Empty samples",
  syntax: "Samples that do not parse",
  unsanitized: "Samples that parse only after assize sanitize",
};

export async function syncheckCommand(
  path: string | undefined,
  dataset: string | undefined,
  flags: Flags,
): Promise<number> {
  const result = await withSampleFile(path, { dataset, ...flags }, syncheck);
  console.log(flags.json ? JSON.stringify(result, null, 2) : printable(describe(result, flags).join("\n")));
  return result.ok ? EXIT.done : EXIT.gateFailed;
}

function describe(result: Syncheck, { verbose, nsampleCheck }: Flags): string[] {
  const section = (heading: string, items: string[]): string[] => {
    const shown = verbose ? items : items.slice(0, MOST_SHOWN);
    const more =
      shown.length < items.length ? [`and ${items.length - shown.length} more; --verbose lists all`] : [];
    return items.length === 0
      ? []
      : [`${heading}: ${items.length}`, ...[...shown, ...more].map((item) => `  ${item}`)];
  };
  const lineOf = ({ task_id, place, detail }: BadSample): string =>
    `${[task_id, `(${describePlace(place)})`].join(" ").trim()}${verbose && detail ? `: ${detail}` : ""}`;
  const unchecked = result.unchecked > 0 ? ` There is no parser for ${result.unchecked} of them.` : "";
  return [
    ...section("Tasks with no sample", result.missingTasks),
    ...section(
      `Tasks with fewer than ${nsampleCheck} samples`,
      result.shortTasks.map(({ task_id, samples }) => `${task_id} has ${samples}`),
    ),
    ...Object.entries(HEADINGS).flatMap(([problem, heading]) =>
      section(heading, result.badSamples.filter((bad) => bad.problem === problem).map(lineOf)),
    ),
    `${result.ok ? "No problem" : "Problems"} found in ${count(result.samples, "sample")}.${unchecked}`,
  ];
}
