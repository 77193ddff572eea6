import { without } from "../../base/objects.js";
import { runCompare } from "../../commands/compare/compare.js";
import type { CompareOptions } from "../../commands/compare/options.js";
import { compareForTerminal } from "../../commands/compare/report/terminal.js";
import { defaultFolder } from "../default-folder.js";
import { checkRulesAreUsed, OF_SCORE, optionsOf, readInvocation, samplesOf } from "../invocation.js";
import { runJob } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const invocation = await readInvocation(call);
  const pairs = samplesOf(invocation);
  const ofFile = invocation.config.options;
  const options = optionsOf<CompareOptions>(invocation, without(ofFile, OF_SCORE));
  checkRulesAreUsed(call, options.metrics);
  const usual = defaultFolder(pairs, options, { details: options.metrics, suffix: "-compare" });
  return runJob(call, options, usual, async (terminal) => {
    const { summary } = await runCompare(pairs, { ...options, ...terminal }, ofFile.columns);
    return { summary, text: () => compareForTerminal(summary) };
  });
}
