import { join } from "node:path";
import type { Command } from "commander";
import { printable } from "../../base/printable.js";
import type { ReduceOptions } from "../../commands/reduce/options.js";
import { TASKS_FILE } from "../../commands/reduce/output.js";
import { reduce } from "../../commands/reduce/reduce.js";
import { defaultFolder, optionsOf, readInvocation, runCommand } from "../run-command.js";

export async function reduceCommand(files: string[], command: Command): Promise<number> {
  const { config, flags, manner } = await readInvocation(command);
  // A judge in the configuration file is not asked for inputs, and its address is not that of `--model`.
  const model: string | undefined = flags.model ?? flags.judge?.[0];
  const options: ReduceOptions = {
    ...optionsOf({ config, flags: { ...flags, judge: model }, manner }),
    // The file's gate is for the mean of a score.
    failUnder: flags.failUnder,
    model,
    by: flags.by?.flatMap((names: string) => names.split(",").map((name) => name.trim())),
  };
  const samples = files.length > 0 ? files : config.samples;
  const out = options.out ?? defaultFolder([String(options.tasks ?? samples[0])], { metrics: "reduced" });
  return runCommand(out, manner, async (terminal) => {
    const { summary } = await reduce(samples, { ...options, ...terminal });
    return {
      summary,
      text: async () => (await import("../../report/reduce/terminal.js")).reduceForTerminal(summary),
      closing:
        summary.reduce &&
        printable(`The reduced suite: ${join(out, TASKS_FILE)} (matrix.jsonl is beside it)`),
    };
  });
}
