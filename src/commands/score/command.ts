import type { Summary } from "../../runs/summary.js";
import { checkRulesAreUsed, defaultMetric } from "../../scorers/built-in.js";
import { type Command, type Finished, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, samplesToRead } from "../shared/invocation.js";
import { SCORE_OPTIONS } from "./options.js";
import type { Delivered } from "./output.js";

export const command: Command<typeof SCORE_OPTIONS> = {
  arguments: {
    "[samples...]":
      "JSON Lines, JSON, CSV, TSV, xlsx, Parquet, Arrow or source files, or a data set such as ice-humaneval-python; - is standard input",
  },
  input: "the samples",
  options: SCORE_OPTIONS,
  examples: [
    "samples.jsonl",
    'fix.py --problem "Return the median of a list." --judge none',
    "samples.jsonl -m correctness --judge openai:ID --fail-under 3",
  ],
  whenInterrupted: RESUMES,
  async run(call) {
    const { runScore } = await import("./score.js");
    const config = await call.loadConfig();
    const samples = samplesToRead(call, config);
    const options = flagsOverSettings(SCORE_OPTIONS, call.flags, config.options);
    checkRulesAreUsed(call.flags, options.metrics ?? defaultMetric(options));
    const usual = defaultFolder(samples, options, { details: options.metrics });
    return call.inRunFolder(options, usual, async (inFolder) =>
      scored(await runScore(samples, { ...options, ...inFolder })),
    );
  },
};

/** The end of a run that gave scores. */
export function scored({ summary, shown }: Delivered & { summary: Summary }): Finished {
  return {
    summary,
    blocks: async () => (await import("./report/blocks.js")).scoreReport(summary, { shown }),
    folder: summary.diff?.written_to,
  };
}
