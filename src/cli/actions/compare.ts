import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { runCompare } from "../../commands/compare/compare.js";
import { compareForTerminal } from "../../report/compare/terminal.js";
import { defaultFolder, optionsOf, readInvocation, runCommand, samplesOf } from "../run-command.js";

export async function compareCommand(files: string[], command: Command): Promise<number> {
  const invocation = await readInvocation(command);
  const { config, manner } = invocation;
  const pairs = samplesOf(files, config);
  if (!pairs)
    throw new AssizeError(
      "Name the pairs, as in: assize compare pairs.jsonl, or: assize compare old.jsonl new.jsonl",
    );
  // In a configuration file these are about `score`: its metrics, its scale, its folder and its samples' columns.
  const {
    metrics: _metrics,
    failUnder: _failUnder,
    out: _out,
    columns: sampleColumns,
    ...shared
  } = config.options;
  const options = {
    ...optionsOf({ ...invocation, config: { ...config, options: shared } }),
    columns: command.opts().column,
    failUnder: invocation.flags.failUnder,
  };
  return runCommand(options.out ?? `${defaultFolder(pairs, options)}-compare`, manner, async (terminal) => {
    const { summary } = await runCompare(pairs, { ...options, ...terminal }, sampleColumns);
    return { summary, text: () => compareForTerminal(summary) };
  });
}
