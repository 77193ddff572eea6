import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { generate } from "../../commands/generate/generate.js";
import { isEvalplusDataset } from "../../commands/shared/evalplus-dataset.js";
import { generateText } from "../../report/generate/terminal.js";
import { defaultFolder, readInvocation, runCommand } from "../run-command.js";
import { type Generation, generationOf } from "./generate-invocation.js";

export async function generateCommand(words: string[], command: Command): Promise<number> {
  const { config, flags, manner } = await readInvocation(command);
  const [first, second] = words;
  // EvalPlus also takes `codegen MODEL DATASET`.
  if (words.length === 2 && !flags.model && isEvalplusDataset(second as string))
    Object.assign(flags, { model: [first], dataset: second });
  else if (words.length === 1 && !flags.model && flags.dataset) flags.model = [first];
  else if (words.length + Number("tasks" in flags) + Number("dataset" in flags) > 1)
    throw new AssizeError("Name one file or data set of tasks. Several models go in --model.");
  else if (first !== undefined) flags.tasks = first;
  const generation = await generationOf(flags, config);
  const { tasks, options } = generation;
  const out = options.out ?? folderOf(generation);
  return runCommand(out, manner, async (terminal) => {
    const { summary } = await generate(tasks, { ...options, ...terminal });
    const { dataset, tasks: file } = summary.generated;
    const hint = `Next: assize test ${out}${dataset || file ? "" : " --tasks TASKS"}, or score or rank in the same way.`;
    const hasSamples = summary.status !== "dry_run" && summary.samples > 0;
    return { summary, text: () => generateText(summary), closing: hasSamples ? printable(hint) : undefined };
  });
}

/** The same tasks, models and pipelines get the same folder. */
export function folderOf({ tasks, options }: Generation): string {
  const models = [options.model ?? []]
    .flat()
    .map((model) => (typeof model === "string" ? model : model.model));
  const names = [options.pipeline ?? [], models]
    .flat()
    .map((name) => name.replace(/.*\//, "").replaceAll(".", "_"));
  return defaultFolder([tasks], { metrics: names });
}
