import { join } from "node:path";
import { without } from "../../base/objects.js";
import type { ReduceOptions } from "../../commands/reduce/options.js";
import { TASKS_FILE } from "../../commands/reduce/output.js";
import { reduce } from "../../commands/reduce/reduce.js";
import { defaultFolder } from "../default-folder.js";
import { optionsOf, readInvocation } from "../invocation.js";
import { runJob } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const invocation = await readInvocation(call);
  const { words, config } = invocation;
  // The file's gate and folder are those of `score`. Its judge is not asked for inputs, and that judge's address is not that of `--model`.
  const ofJudge = config.options.judge ? ["judge", "baseUrl", "price"] : [];
  const options = optionsOf<ReduceOptions>(
    invocation,
    without(config.options, ["failUnder", "out", ...ofJudge]),
  );
  const samples = words.length > 0 ? words : config.samples;
  if (samples.length === 0 && options.tasks === undefined) throw call.noInput();
  const { name, inputs } = defaultFolder([String(options.tasks ?? samples[0])], options, {
    details: "reduced",
  });
  return runJob(call, options, { name, inputs: [...inputs, ...samples] }, async (terminal) => {
    const { summary } = await reduce(samples, { ...options, ...terminal });
    return {
      summary,
      text: async () => (await import("../../commands/reduce/report/terminal.js")).reduceForTerminal(summary),
      next: (out) => [`The reduced suite: ${join(out, TASKS_FILE)} (matrix.jsonl is beside it)`],
    };
  });
}
