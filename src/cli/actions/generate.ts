import { AssizeError } from "../../base/errors.js";
import { generate } from "../../commands/generate/generate.js";
import { generateForTerminal } from "../../commands/generate/report/terminal.js";
import { isEvalplusDataset } from "../../commands/shared/evalplus-dataset.js";
import { readInvocation } from "../invocation.js";
import { runJob } from "../run-command.js";
import type { Call } from "../usage/usage.js";
import { folderOf, generationOf } from "./generate-invocation.js";

export async function action(call: Call): Promise<number> {
  const invocation = await readInvocation(call);
  const { words, flags } = invocation;
  const [first, second] = words;
  // EvalPlus also takes `codegen MODEL DATASET`.
  if (words.length === 2 && !flags.model && isEvalplusDataset(second as string))
    Object.assign(flags, { model: [first], dataset: second });
  else if (words.length === 1 && !flags.model && flags.dataset) flags.model = [first];
  else if (words.length + Number("tasks" in flags) + Number("dataset" in flags) > 1)
    throw new AssizeError("Name one file or data set of tasks. Several models go in --model.");
  else if (first !== undefined) flags.tasks = first;
  const generation = await generationOf(invocation);
  const { tasks, options } = generation;
  return runJob(call, options, folderOf(generation), async (terminal) => {
    const { summary } = await generate(tasks, { ...options, ...terminal });
    const { dataset, tasks: file } = summary.generated;
    const next = (out: string): string[] => [
      `To test them: assize test ${out}${dataset || file ? "" : " --tasks TASKS"}, or score or rank in the same way.`,
    ];
    return {
      summary,
      text: () => generateForTerminal(summary),
      next: summary.samples > 0 ? next : undefined,
    };
  });
}
