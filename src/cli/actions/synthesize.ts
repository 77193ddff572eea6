import { only } from "../../base/objects.js";
import type { SynthesizeOptions } from "../../commands/synthesize/options.js";
import { synthesisForTerminal } from "../../commands/synthesize/report/terminal.js";
import { synthesize } from "../../commands/synthesize/synthesize.js";
import { OF_ANY_JOB, OF_ITS_SAMPLES } from "../config.js";
import { defaultFolder } from "../default-folder.js";
import { optionsOf, readInvocation, samplesOf } from "../invocation.js";
import { runJob } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const invocation = await readInvocation(call);
  const { words, flags, config } = invocation;
  // Tasks alone give their references.
  if (words.length === 0 && flags.tasks !== undefined && config.samples.length === 0) {
    invocation.words = [flags.tasks];
    flags.tasks = undefined;
  }
  const seeds = samplesOf(invocation);
  // A configuration file is written for `score`: its judge, its folder and its columns are not meant for this run.
  const inherited = only(config.options, [
    ...OF_ANY_JOB,
    ...(seeds === config.samples ? OF_ITS_SAMPLES : []),
  ]);
  const options = optionsOf<SynthesizeOptions>(invocation, inherited);
  return runJob(
    call,
    options,
    defaultFolder(seeds, options, { details: "synthesized" }),
    async (terminal) => {
      const { summary } = await synthesize(seeds, { ...options, ...terminal });
      const next = (out: string): string[] => [
        `To settle the scores of the calibration subset: assize view ${out}`,
        `To test a judge: assize score ${out} -m effort --out RUN, and then assize audit RUN`,
      ];
      return {
        summary,
        text: () => synthesisForTerminal(summary),
        next: summary.programs > 0 ? next : undefined,
      };
    },
  );
}
