import { without } from "../../base/objects.js";
import { count, formatCount } from "../../base/text.js";
import { sanitize } from "../../commands/sanitize/sanitize.js";
import type { Hooks } from "../../commands/shared/options.js";
import type { Printout } from "../terminal.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";
import { sampleFileOf } from "./sample-file.js";

export async function action(call: Call): Promise<number> {
  const work = async (hooks: Hooks): Promise<Printout> => {
    const result = await sanitize(sampleFileOf(call), { ...without(call.flags, ["samples"]), ...hooks });
    const changed = `${formatCount(result.changed)} of ${count(result.samples, "sample")}`;
    const text = call.flags.dryRun
      ? `Dry run: ${changed} would change.`
      : `Changed ${changed}. Wrote ${result.output}`;
    return { result, text: () => text };
  };
  return atTerminal(call, work, "Interrupted. Nothing was written.");
}
