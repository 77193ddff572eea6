import { join } from "node:path";
import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { runPairs } from "../../commands/pairs.js";
import { PAIRS_FILE } from "../../compare/source-rows.js";
import { optionsForTests } from "../config.js";
import { defaultFolder, optionsOf, readInvocation, runAndPrint, samplesOf } from "../run-command.js";

export async function pairsCommand(files: string[], command: Command): Promise<number> {
  const invocation = await readInvocation(command);
  const samples = samplesOf(files, invocation.config);
  if (!samples)
    throw new AssizeError("Name the samples, as in: assize pairs samples.jsonl --tasks humaneval+");
  // The file's baseline is a run of `score`.
  const { baseline: _baseline, maxDrop: _drop, ...shared } = optionsForTests(invocation.config);
  const options = optionsOf({ ...invocation, config: { ...invocation.config, options: shared } });
  const kind = invocation.flags.kind?.flatMap((names: string) => names.split(",").map((name) => name.trim()));
  const out = options.out ?? defaultFolder(samples, { metrics: "pairs" });
  return runAndPrint(out, invocation.manner, async (terminal) => {
    const run = await runPairs(samples, { ...options, kind, ...terminal });
    const next = printable(`To test a judge on them: assize compare ${join(out, PAIRS_FILE)}`);
    return { ...run, closing: run.summary.pairs?.total ? next : undefined };
  });
}
