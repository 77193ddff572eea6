import { runScore } from "../../commands/score/score.js";
import { defaultMetric } from "../../scorers/built-in.js";
import { defaultFolder } from "../default-folder.js";
import { checkRulesAreUsed, optionsOf, readInvocation, samplesOf } from "../invocation.js";
import { runJob, scored } from "../run-command.js";
import type { Call } from "../usage/usage.js";

/** `score`, and `rank`, which takes the same flags. */
export async function action(call: Call): Promise<number> {
  const ranks = call.command === "rank";
  const invocation = await readInvocation(call);
  const samples = samplesOf(invocation);
  const options = optionsOf(invocation);
  checkRulesAreUsed(call, options.metrics ?? defaultMetric(options));
  const run = ranks ? (await import("../../commands/rank/rank.js")).runRank : runScore;
  const usual = defaultFolder(samples, options, { details: options.metrics, suffix: ranks ? "-rank" : "" });
  return runJob(call, options, usual, async (terminal) =>
    scored(await run(samples, { ...options, ...terminal })),
  );
}
