import { checkRulesAreUsed, defaultMetric } from "../../scorers/built-in.js";
import { command as score, scored } from "../score/command.js";
import { type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, samplesToRead } from "../shared/invocation.js";
import { RANK_OPTIONS } from "./options.js";

export const command: Command<typeof RANK_OPTIONS> = {
  arguments: score.arguments,
  input: score.input,
  options: RANK_OPTIONS,
  examples: ["samples.jsonl", 'a.py b.py c.py --problem "Return the median of a list."'],
  whenInterrupted: RESUMES,
  async run(call) {
    const { runRank } = await import("./rank.js");
    const config = await call.loadConfig();
    const samples = samplesToRead(call, config);
    const options = flagsOverSettings(RANK_OPTIONS, call.flags, config.options);
    checkRulesAreUsed(call.flags, options.metrics ?? defaultMetric(options));
    const usual = defaultFolder(samples, options, { details: options.metrics, suffix: "-rank" });
    return call.inRunFolder(options, usual, async (inFolder) =>
      scored(await runRank(samples, { ...options, ...inFolder })),
    );
  },
};
