import { join } from "node:path";
import { without } from "../../base/objects.js";
import { shell } from "../../base/shell.js";
import { scored } from "../score/command.js";
import { type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, samplesToRead } from "../shared/invocation.js";
import { settingsForTests } from "../test/settings.js";
import { PAIRS_OPTIONS } from "./options.js";

export const command: Command<typeof PAIRS_OPTIONS> = {
  arguments: { "[samples...]": "files as for score, with several samples of a task by each author" },
  input: "the samples",
  options: PAIRS_OPTIONS,
  mainFlags: "--kind --per-task --any-author --tasks --column --sample --seed --library --out --json",
  examples: ["samples.jsonl --tasks humaneval+"],
  whenInterrupted: RESUMES,
  async run(call) {
    const [{ runPairs }, { PAIRS_FILE }] = await Promise.all([
      import("./pairs.js"),
      import("../compare/input/source-rows.js"),
    ]);
    const config = await call.loadConfig();
    const samples = samplesToRead(call, config);
    // The file's folder holds a run of `score`.
    const options = flagsOverSettings(
      PAIRS_OPTIONS,
      call.flags,
      without(settingsForTests(config.options), ["out"]),
    );
    return call.inRunFolder(
      options,
      defaultFolder(samples, options, { details: "pairs" }),
      async (inFolder) => {
        const run = await runPairs(samples, { ...options, ...inFolder });
        const next = (out: string): string[] => [
          shell`To test a judge on them: assize compare ${join(out, PAIRS_FILE)}`,
        ];
        return { ...scored(run), next: run.summary.pairs?.total ? next : undefined };
      },
    );
  },
};
