import { AssizeError } from "../../base/errors.js";
import { without } from "../../base/objects.js";
import { count, formatCount } from "../../base/text.js";
import { sentence } from "../../report/blocks.js";
import type { Call, Command } from "../shared/command.js";
import { type SAMPLE_FILE, SANITIZE_OPTIONS } from "./options.js";

export const command: Command<typeof SANITIZE_OPTIONS> = {
  arguments: {
    "[samples]":
      "a file of samples, or a folder with a folder for each task; ids of HumanEval+ and MBPP+ need no --tasks",
  },
  input: "the samples",
  options: SANITIZE_OPTIONS,
  examples: ["samples.jsonl"],
  takesFireSpellings: true,
  whenInterrupted: "Interrupted. Nothing was written.",
  async run(call) {
    const { sanitize } = await import("./sanitize.js");
    const result = await sanitize(namedSampleFile(call), {
      ...without(call.flags, ["samples"]),
      ...call.hooks,
    });
    const changed = `${formatCount(result.changed)} of ${count(result.samples, "sample")}`;
    const line = call.flags.dryRun
      ? `Dry run: ${changed} would change.`
      : `Changed ${changed}. Wrote ${result.output}`;
    return { result, blocks: () => [sentence(line)] };
  },
};

/** The one file or folder that `sanitize` and `syncheck` take. */
export function namedSampleFile({ words, flags, noInput }: Call<typeof SAMPLE_FILE>): string {
  const [path, other] = [...words.slice(0, 1), ...(flags.samples ?? [])];
  if (path === undefined) throw noInput();
  if (other !== undefined) throw new AssizeError(`Both ${path} and --samples name the samples. Give one.`);
  return path;
}
