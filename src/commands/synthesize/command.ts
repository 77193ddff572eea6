import { only } from "../../base/objects.js";
import { shell } from "../../base/shell.js";
import { type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, OF_ANY_JOB, samplesToRead } from "../shared/invocation.js";
import { INPUT } from "../shared/options.js";
import { SYNTHESIZE_OPTIONS } from "./options.js";

export const command: Command<typeof SYNTHESIZE_OPTIONS> = {
  arguments: {
    "[seeds...]":
      "tasks with references and tests, a data set such as humaneval-x, or samples that pass the tests of --tasks",
  },
  input: "the seeds",
  options: SYNTHESIZE_OPTIONS,
  mainFlags:
    "--size --edit-rules --only --without --tasks --seed --model --critic --base-url --library --dry-run --max-cost --out --json",
  examples: ["humaneval-x --size 600", "samples.jsonl --tasks tasks.jsonl --model openai:ID"],
  whenInterrupted: RESUMES,
  async run(call) {
    const { synthesize } = await import("./synthesize.js");
    const config = await call.loadConfig();
    const { tasks, ...otherFlags } = call.flags;
    // Tasks alone give their references.
    const areSeeds = tasks !== undefined && call.words.length + config.samples.length === 0;
    const seeds = areSeeds ? [String(tasks)] : samplesToRead(call, config);
    // A configuration file is written for `score`: its judge, its folder and its columns are not meant for this run.
    const settings = only(config.options, [
      ...OF_ANY_JOB,
      ...(seeds === config.samples ? Object.keys(INPUT) : []),
    ]);
    const options = flagsOverSettings(SYNTHESIZE_OPTIONS, areSeeds ? otherFlags : call.flags, settings);
    return call.inRunFolder(
      options,
      defaultFolder(seeds, options, { details: "synthesized" }),
      async (inFolder) => {
        const { summary } = await synthesize(seeds, { ...options, ...inFolder });
        return {
          summary,
          blocks: async () => (await import("./report/blocks.js")).synthesizeReport(summary),
          next: summary.programs > 0 ? nextSteps : undefined,
        };
      },
    );
  },
};

function nextSteps(out: string): string[] {
  return [
    shell`To settle the scores of the calibration subset: assize view ${out}`,
    shell`To test a judge: assize score ${out} -m effort --out RUN, and then assize audit RUN`,
  ];
}
