import { without } from "../../base/objects.js";
import { checkRulesAreUsed } from "../../scorers/built-in.js";
import { type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, OF_SCORE, samplesToRead } from "../shared/invocation.js";
import { PROBE_OPTIONS } from "./options.js";

export const command: Command<typeof PROBE_OPTIONS> = {
  arguments: { "[samples...]": "files of samples as for score, or of pairs as for compare" },
  input: "the samples or the pairs",
  options: PROBE_OPTIONS,
  mainFlags:
    "--probes --threshold --per-task --tasks --column --sample --metric --judge --base-url --dry-run --max-cost --fail-under --fail-on-bias --out --json",
  examples: ["samples.jsonl --tasks humaneval+", "pairs.jsonl --probes position,cues --judge openai:ID"],
  whenInterrupted: RESUMES,
  async run(call) {
    const { runProbe } = await import("./probe.js");
    const config = await call.loadConfig();
    const samples = samplesToRead(call, config);
    const options = flagsOverSettings(PROBE_OPTIONS, call.flags, without(config.options, OF_SCORE));
    checkRulesAreUsed(call.flags, options.metrics ?? config.options.metrics);
    const usual = defaultFolder(samples, options, { details: options.metrics, suffix: "-probe" });
    return call.inRunFolder(options, usual, async (inFolder) => {
      const { summary } = await runProbe(samples, { ...options, ...inFolder }, config.options);
      return {
        summary,
        blocks: async () => (await import("./report/blocks.js")).probeReport(summary),
      };
    });
  },
};
