import { without } from "../../base/objects.js";
import { checkRulesAreUsed } from "../../scorers/built-in.js";
import { type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, OF_SCORE, samplesToRead } from "../shared/invocation.js";
import { COMPARE_OPTIONS } from "./options.js";

export const command: Command<typeof COMPARE_OPTIONS> = {
  arguments: {
    "[pairs...]":
      "files of pairs or of recorded verdicts, several models' samples, or a data set such as codejudgebench-codegen; - is standard input",
  },
  input: "the pairs",
  options: COMPARE_OPTIONS,
  mainFlags:
    "--evidence --verdicts --tasks --column --sample --metric --view --judge --base-url --steps --dry-run --max-cost --fail-under --out --json",
  examples: ["pairs.jsonl", "old.jsonl new.jsonl --evidence --judge openai:ID"],
  whenInterrupted: RESUMES,
  async run(call) {
    const { runCompare } = await import("./compare.js");
    const config = await call.loadConfig();
    const pairs = samplesToRead(call, config);
    const options = flagsOverSettings(COMPARE_OPTIONS, call.flags, without(config.options, OF_SCORE));
    checkRulesAreUsed(call.flags, options.metrics);
    const usual = defaultFolder(pairs, options, { details: options.metrics, suffix: "-compare" });
    return call.inRunFolder(options, usual, async (inFolder) => {
      const { summary } = await runCompare(pairs, { ...options, ...inFolder }, config.options.columns);
      return {
        summary,
        blocks: async () => (await import("./report/blocks.js")).compareReport(summary),
      };
    });
  },
};
