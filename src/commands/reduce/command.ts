import { join } from "node:path";
import { without } from "../../base/objects.js";
import { type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, NOT_FOR_OTHER_MODELS } from "../shared/invocation.js";
import { REDUCE_OPTIONS } from "./options.js";

export const command: Command<typeof REDUCE_OPTIONS> = {
  arguments: {
    "[samples...]":
      "files as for score, ideally of several models; with none, only the references guide the choice",
  },
  input: "the tests to reduce",
  options: REDUCE_OPTIONS,
  mainFlags:
    "--by --budget --mean-budget --keep-first --max-mutants --grow --tasks --sample --model --library --fail-under --out --json",
  examples: ["a.jsonl b.jsonl --tasks humaneval+", "--tasks tasks.jsonl --grow --budget 5"],
  whenInterrupted: RESUMES,
  async run(call) {
    const [{ reduce }, { TASKS_FILE }] = await Promise.all([import("./reduce.js"), import("./output.js")]);
    const config = await call.loadConfig();
    // The file's gate and folder are those of `score`, and its judge's address is not that of `--model`.
    const ofJudge = config.options.judge ? Object.keys(NOT_FOR_OTHER_MODELS) : [];
    const settings = without(config.options, ["failUnder", "out", ...ofJudge]);
    const options = flagsOverSettings(REDUCE_OPTIONS, call.flags, settings);
    const samples = call.words.length > 0 ? call.words : config.samples;
    if (samples.length === 0 && options.tasks === undefined) throw call.noInput();
    const { name, inputs } = defaultFolder([String(options.tasks ?? samples[0])], options, {
      details: "reduced",
    });
    return call.inRunFolder(options, { name, inputs: [...inputs, ...samples] }, async (inFolder) => {
      const { summary } = await reduce(samples, { ...options, ...inFolder });
      return {
        summary,
        blocks: async () => (await import("./report/blocks.js")).reduceReport(summary),
        next: (out) => [`The reduced suite: ${join(out, TASKS_FILE)} (matrix.jsonl is beside it)`],
      };
    });
  },
};
