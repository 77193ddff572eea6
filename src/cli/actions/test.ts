import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { isEvalplusDataset } from "../../commands/shared/evalplus-dataset.js";
import type { TestOptions } from "../../commands/test/options.js";
import { runTest } from "../../commands/test/test.js";
import { closingText } from "../closing-text.js";
import { optionsForTests } from "../config.js";
import { isOfGenerating } from "../flags/generate.js";
import { defaultFolder, readInvocation, runAndPrint, samplesOf } from "../run-command.js";

export async function testCommand(words: string[], command: Command): Promise<number> {
  const { config, flags: allFlags, manner } = await readInvocation(command);
  const { samples: named = [], ...flags } = allFlags;
  const files: string[] = [...words, ...named];
  // EvalPlus also takes `evaluate humaneval FILE`.
  const startsWithDataset = files.length > 1 && !flags.dataset && isEvalplusDataset(words[0] ?? "");
  if (startsWithDataset) flags.dataset = files.shift();
  if (Object.keys(flags).some((flag) => isOfGenerating(command, flag))) {
    const { testModelCommand } = await import("./test-model.js");
    return testModelCommand(files, { config, flags, manner }, command);
  }
  const samples = samplesOf(files, config);
  if (!samples)
    throw new AssizeError("Name the samples, as in: assize test samples.jsonl --tasks humaneval+");
  const { metrics: _metrics, tasks, ...settings } = optionsForTests(config);
  const options: TestOptions = { ...settings, ...(!flags.dataset && { tasks }), ...flags };
  const out = options.out ?? defaultFolder(samples, { metrics: "tests" });
  return runAndPrint(out, manner, async (terminal) => {
    const { tested, ...run } = await runTest(samples, { ...options, ...terminal });
    return { ...run, closing: closingText(tested) };
  });
}
