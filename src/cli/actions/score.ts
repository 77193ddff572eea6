import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { runScore } from "../../commands/score/score.js";
import { defaultFolder, optionsOf, readInvocation, runAndPrint, samplesOf } from "../run-command.js";

/** `score`, and `rank`, which takes the same flags. */
export async function scoreCommand(files: string[], command: Command): Promise<number> {
  const ranks = command.name() === "rank";
  const invocation = await readInvocation(command);
  const { config, manner } = invocation;
  const samples = samplesOf(files, config);
  if (!samples)
    throw new AssizeError(
      `Name the samples, as in: assize ${command.name()} samples.jsonl, or: assize ${ranks ? "rank a.py b.py" : "score fix.py"} --problem "…"`,
    );
  const options = optionsOf(invocation);
  const run = ranks ? (await import("../../commands/rank.js")).runRank : runScore;
  const { rules, judgeOnly } = invocation.flags;
  if ((rules || judgeOnly) && options.metrics && !/\binstructions\b/.test(String(options.metrics)))
    throw new AssizeError(
      `${rules ? "--rules" : "--judge-only"} is for the metric instructions. Add it to -m.`,
    );
  return runAndPrint(
    options.out ?? `${defaultFolder(samples, options)}${ranks ? "-rank" : ""}`,
    manner,
    (terminal) => run(samples, { ...options, ...terminal }),
  );
}
