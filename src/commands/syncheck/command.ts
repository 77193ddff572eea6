import { EXIT } from "../../base/errors.js";
import { without } from "../../base/objects.js";
import { namedSampleFile, command as sanitize } from "../sanitize/command.js";
import type { Command } from "../shared/command.js";
import { SYNCHECK_OPTIONS } from "./options.js";

export const command: Command<typeof SYNCHECK_OPTIONS> = {
  arguments: { ...sanitize.arguments, "[dataset]": "the same as --dataset" },
  input: "the samples",
  options: SYNCHECK_OPTIONS,
  examples: ["samples.jsonl --tasks humaneval+"],
  takesFireSpellings: true,
  whenInterrupted: "Interrupted.",
  async run(call) {
    const [{ syncheck }, { syncheckReport }] = await Promise.all([
      import("./syncheck.js"),
      import("./report.js"),
    ]);
    const options = { dataset: call.words[1], ...without(call.flags, ["samples", "verbose"]), ...call.hooks };
    const result = await syncheck(namedSampleFile(call), options);
    return {
      result,
      blocks: () => syncheckReport(result, call.flags),
      exitCode: result.ok ? EXIT.done : EXIT.gateFailed,
    };
  },
};
