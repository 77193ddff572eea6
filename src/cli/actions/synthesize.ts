import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import type { SynthesizeOptions } from "../../commands/synthesize/options.js";
import { synthesize } from "../../commands/synthesize/synthesize.js";
import { synthesisForTerminal } from "../../report/synthesize/terminal.js";
import { defaultFolder, readInvocation, runCommand, samplesOf } from "../run-command.js";

/** A configuration file is written for `score`: its judge, its folder and its columns are not meant for this run. */
const OF_THE_MACHINE = new Set(
  `libraries baseOnly minTimeLimit gtTimeLimitFactor suiteTimeLimit maxMemoryMib maxRowMib
  concurrency retries timeout cache cacheDir seed`.split(/\s+/),
);
const OF_ITS_SAMPLES = new Set(
  "tasks problem language columns encoding sheet skipInvalid sample limit".split(" "),
);

export async function synthesizeCommand(files: string[], command: Command): Promise<number> {
  const { config, flags, manner } = await readInvocation(command);
  const { tasks, columns: _merged, ...others } = flags;
  // Tasks alone give their references.
  const named = files.length === 0 && tasks !== undefined && config.samples.length === 0 ? [tasks] : files;
  const seeds = samplesOf(named, config);
  if (!seeds) throw new AssizeError("Name the seeds, as in: assize synthesize humaneval-x --size 600");
  const fromFile = Object.entries(config.options).filter(
    ([key]) => OF_THE_MACHINE.has(key) || (seeds === config.samples && OF_ITS_SAMPLES.has(key)),
  );
  const inherited: SynthesizeOptions = Object.fromEntries(fromFile);
  const options: SynthesizeOptions = {
    ...inherited,
    ...others,
    ...(tasks !== undefined && named === files && { tasks }),
    columns: { ...inherited.columns, ...command.opts().column },
  };
  const out = options.out ?? defaultFolder(seeds, { metrics: "synthesized" });
  return runCommand(out, manner, async ({ judge: _judge, rules: _rules, ...terminal }) => {
    const { summary } = await synthesize(seeds, { ...options, ...terminal });
    const next = [
      `To settle the scores of the calibration subset: assize view ${out}`,
      `To test a judge: assize score ${out} -m effort --out RUN, and then assize audit RUN`,
    ];
    return {
      summary,
      text: () => synthesisForTerminal(summary),
      closing: summary.programs > 0 ? printable(next.join("\n")) : undefined,
    };
  });
}
