import { EXIT } from "../../base/errors.js";
import { without } from "../../base/objects.js";
import { count } from "../../base/text.js";
import type { Hooks } from "../../commands/shared/options.js";
import { type BadSample, type Syncheck, syncheck } from "../../commands/syncheck/syncheck.js";
import { describePlace } from "../../records/row.js";
import type { Printout } from "../terminal.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";
import { sampleFileOf } from "./sample-file.js";

const MOST_SHOWN = 20;
const HEADINGS: Record<BadSample["problem"], string> = {
  empty: "Empty samples",
  syntax: "Samples that do not parse",
  unsanitized: "Samples that parse only after assize sanitize",
};

export async function action(call: Call): Promise<number> {
  const options = { dataset: call.words[1], ...without(call.flags, ["samples", "verbose"]) };
  const work = async (hooks: Hooks): Promise<Printout> => {
    const result = await syncheck(sampleFileOf(call), { ...options, ...hooks });
    return {
      result,
      text: () => describe(result, call.flags).join("\n"),
      exitCode: result.ok ? EXIT.done : EXIT.gateFailed,
    };
  };
  return atTerminal(call, work, "Interrupted.");
}

function describe(result: Syncheck, { verbose, nsampleCheck }: Call["flags"]): string[] {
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
