import { join } from "node:path";
import { without } from "../../base/objects.js";
import { PAIRS_FILE } from "../../commands/compare/source-rows.js";
import { runPairs } from "../../commands/pairs/pairs.js";
import { optionsForTests } from "../config.js";
import { defaultFolder } from "../default-folder.js";
import { optionsOf, readInvocation, samplesOf } from "../invocation.js";
import { runJob, scored } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const invocation = await readInvocation(call);
  const samples = samplesOf(invocation);
  // The file's folder and baseline are runs of `score`.
  const options = optionsOf(
    invocation,
    without(optionsForTests(invocation.config), ["out", "baseline", "maxDrop"]),
  );
  return runJob(call, options, defaultFolder(samples, options, { details: "pairs" }), async (terminal) => {
    const run = await runPairs(samples, { ...options, ...terminal });
    const next = (out: string): string[] => [
      `To test a judge on them: assize compare ${join(out, PAIRS_FILE)}`,
    ];
    return { ...scored(run), next: run.summary.pairs?.total ? next : undefined };
  });
}
