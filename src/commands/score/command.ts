import type { Summary } from "../../runs/summary.js";
import { checkRulesAreUsed, defaultMetric } from "../../scorers/built-in.js";
import type { Call, Printout } from "../shared/command.js";
import { type Command, type Finished, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, samplesToRead } from "../shared/invocation.js";
import type { ScoreOptions } from "./options.js";
import { SCORE_OPTIONS } from "./options.js";
import type { Delivered } from "./output.js";
import type { ScoreRun } from "./score.js";

export const command: Command<typeof SCORE_OPTIONS> = {
  arguments: {
    "[samples...]":
      "JSON Lines, JSON, CSV, TSV, xlsx, Parquet, Arrow or source files, or a data set such as ice-humaneval-python; - is standard input",
  },
  input: "the samples",
  options: SCORE_OPTIONS,
  mainFlags:
    "--tasks --problem --column --sample --checkout --config --metric --rules --judge --base-url --library --dry-run --max-cost --fail-under --baseline --out --json",
  examples: [
    "samples.jsonl",
    'fix.py --problem "Return the median of a list." --judge none',
    "samples.jsonl -m correctness --judge openai:ID --fail-under 3",
  ],
  runsCode: true,
  whenInterrupted: RESUMES,
  run: async (call) => scoreAsTyped(call, SCORE_OPTIONS, (await import("./score.js")).runScore),
};

/** For `score`, and for `rank`, whose options include its own. `suffix` ends the name of the usual run folder. */
export async function scoreAsTyped(
  call: Call<typeof SCORE_OPTIONS>,
  declared: typeof SCORE_OPTIONS,
  run: (samples: string[], options: ScoreOptions) => Promise<ScoreRun & Delivered>,
  suffix?: string,
): Promise<Printout> {
  const config = await call.loadConfig();
  const samples = samplesToRead(call, config);
  const options = flagsOverSettings(declared, call.flags, config.options);
  checkRulesAreUsed(call.flags, options.metrics ?? defaultMetric(options));
  const usual = defaultFolder(samples, options, { details: options.metrics, suffix });
  return call.inRunFolder(options, usual, async (inFolder) =>
    scored(await run(samples, { ...options, ...inFolder })),
  );
}

/** The end of a run that gave scores. */
export function scored({ summary, shown }: Delivered & { summary: Summary }): Finished {
  return {
    summary,
    blocks: async () => (await import("./report/blocks.js")).scoreReport(summary, { shown }),
    folder: summary.diff?.written_to,
  };
}
