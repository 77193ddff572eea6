import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { runProbe } from "../../commands/probe/probe.js";
import { defaultFolder, optionsOf, readInvocation, runCommand, samplesOf } from "../run-command.js";

export async function probeCommand(files: string[], command: Command): Promise<number> {
  const { config, flags, manner } = await readInvocation(command);
  const samples = samplesOf(files, config);
  if (!samples)
    throw new AssizeError(
      "Name the samples or the pairs, as in: assize probe samples.jsonl --tasks humaneval+",
    );
  // The file's gate is on a mean score, and its folder holds a run of `score`.
  const { metrics, columns, failUnder: _gate, out: _out, ...shared } = config.options;
  const options = {
    ...optionsOf({ config: { ...config, options: shared }, flags, manner }),
    columns: command.opts().column,
    failUnder: flags.failUnder,
  };
  return runCommand(options.out ?? `${defaultFolder(samples, options)}-probe`, manner, async (terminal) => {
    const { summary } = await runProbe(samples, { ...options, ...terminal }, { metrics, columns });
    return {
      summary,
      text: async () => (await import("../../report/probe/terminal.js")).probeForTerminal(summary),
    };
  });
}
