import { without } from "../../base/objects.js";
import type { ProbeOptions } from "../../commands/probe/options.js";
import { runProbe } from "../../commands/probe/probe.js";
import { defaultFolder } from "../default-folder.js";
import { checkRulesAreUsed, OF_SCORE, optionsOf, readInvocation, samplesOf } from "../invocation.js";
import { runJob } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const invocation = await readInvocation(call);
  const samples = samplesOf(invocation);
  const ofFile = invocation.config.options;
  const options = optionsOf<ProbeOptions>(invocation, without(ofFile, OF_SCORE));
  checkRulesAreUsed(call, options.metrics ?? ofFile.metrics);
  const usual = defaultFolder(samples, options, { details: options.metrics, suffix: "-probe" });
  return runJob(call, options, usual, async (terminal) => {
    const { summary } = await runProbe(samples, { ...options, ...terminal }, ofFile);
    return {
      summary,
      text: async () => (await import("../../commands/probe/report/terminal.js")).probeForTerminal(summary),
    };
  });
}
