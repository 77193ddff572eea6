import { AssizeError } from "../../base/errors.js";
import { shell } from "../../base/shell.js";
import { isEvalplusDataset } from "../../datasets/evalplus/options.js";
import type { Flags } from "../../options/option.js";
import { type Call, type Command, RESUMES } from "../shared/command.js";
import { GENERATE_OPTIONS } from "./options.js";

export const command: Command<typeof GENERATE_OPTIONS> = {
  arguments: {
    "[tasks...]": "a file of tasks, or a data set such as humaneval+ or humaneval-v; - is standard input",
  },
  input: "the tasks",
  options: GENERATE_OPTIONS,
  mainFlags:
    "--column --sample --model --base-url --reasoning --temperature --max-tokens --n-samples --template --system --dry-run --max-cost --batch --out --json",
  examples: ["humaneval+ --model openai:ID", "tasks.jsonl --model local -n 10 --max-tokens 1024"],
  takesFireSpellings: true,
  whenInterrupted: RESUMES,
  async run(call) {
    const [{ generate }, { readGeneration, usualFolder }] = await Promise.all([
      import("./generate.js"),
      import("./from-flags.js"),
    ]);
    const config = await call.loadConfig();
    const generation = await readGeneration({ ...call, flags: withWordsAsFlags(call) }, config);
    const { tasks, options } = generation;
    return call.inRunFolder(options, usualFolder(generation), async (inFolder) => {
      const { summary } = await generate(tasks, { ...options, ...inFolder });
      const { dataset, tasks: file } = summary.generated;
      const next = (out: string): string[] => [
        `To test them: ${shell`assize test ${out}`}${dataset || file ? "" : " --tasks TASKS"}, or score or rank in the same way.`,
      ];
      return {
        summary,
        blocks: async () => (await import("./report/blocks.js")).generateReport(summary),
        next: summary.samples > 0 ? next : undefined,
      };
    });
  },
};

function withWordsAsFlags({ words, flags }: Call<typeof GENERATE_OPTIONS>): Flags<typeof GENERATE_OPTIONS> {
  const [first = "", second = ""] = words;
  // EvalPlus also takes `codegen MODEL DATASET`.
  if (words.length === 2 && !flags.model && isEvalplusDataset(second))
    return { ...flags, model: [first], dataset: second };
  if (words.length === 1 && !flags.model && flags.dataset) return { ...flags, model: [first] };
  if (words.length + Number("tasks" in flags) + Number("dataset" in flags) > 1)
    throw new AssizeError("Name one file or data set of tasks. Several models go in --model.");
  return words.length > 0 ? { ...flags, tasks: first } : flags;
}
