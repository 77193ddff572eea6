/** `assize test --model`: generates the samples, and then tests them. */

import { join } from "node:path";
import type { Command } from "commander";
import { AssizeError } from "../../base/errors.js";
import { flagOf } from "../../base/text.js";
import { runGenerate } from "../../commands/generate/generate.js";
import { openGates } from "../../commands/score/baseline.js";
import { EXPORTS, prepareExports } from "../../commands/score/exports.js";
import { isEvalplusDataset } from "../../commands/shared/evalplus-dataset.js";
import { asScoreOptions, type TestOptions } from "../../commands/test/options.js";
import { withoutExtension } from "../../commands/test/result-place.js";
import { runTest } from "../../commands/test/test.js";
import { generateText } from "../../report/generate/terminal.js";
import { terminalSummary } from "../../report/score/terminal.js";
import { closingText } from "../closing-text.js";
import { optionsForTests } from "../config.js";
import { isOfGenerating } from "../flags/generate.js";
import { type Invocation, runCommand } from "../run-command.js";
import { folderOf } from "./generate.js";
import { generationOf } from "./generate-invocation.js";

const OF_TESTING_ALONE = [
  "k",
  "parallel",
  "iJustWannaRun",
  "outputFile",
  "resultFile",
  "failUnder",
  "baseline",
  "maxDrop",
  "out",
];
/** `generate` has made these choices, and its folder holds their outcome. */
const ALREADY_APPLIED = ["tasks", "sample", "limit", "columns", "encoding", "sheet", "problem", "metrics"];

export async function testModelCommand(
  words: string[],
  { config, flags, manner }: Invocation,
  command: Command,
): Promise<number> {
  const without = (settings: object, isLeftOut: (name: string) => boolean): Record<string, unknown> =>
    Object.fromEntries(Object.entries(settings).filter(([name]) => !isLeftOut(name)));
  if (words.length === 1 && !flags.dataset && isEvalplusDataset(words[0] as string))
    flags.dataset = words.pop();
  if (words.length > 0) {
    const flag = flags.model ? "model" : Object.keys(flags).find((name) => isOfGenerating(command, name));
    throw new AssizeError(
      `${flagOf(flag as string)} is for generating samples, so no file of samples can be named. Name the tasks with --tasks.`,
    );
  }
  const generation = await generationOf(
    without(flags, (name) => [...OF_TESTING_ALONE, ...EXPORTS].includes(name)),
    config,
  );
  if (generation.tasks === "-")
    throw new AssizeError("With --model the tasks are read twice, so they must be a file.");
  const testing: TestOptions = without(
    { ...optionsForTests(config), ...flags },
    (name) =>
      ALREADY_APPLIED.includes(name) ||
      (name === "dataset" && "tasks" in flags) ||
      isOfGenerating(command, name),
  );
  asScoreOptions(testing);
  // Generating is what costs money, so the gates are checked before it.
  await openGates(testing, [{ name: "tests", scale: { min: 0, max: 1 } }]);
  const out = flags.out ?? `${folderOf(generation)}-tests`;
  const samples = join(out, "generated");
  prepareExports({ ...testing, out }, [samples, String(generation.tasks)]);
  return runCommand(out, manner, async (terminal) => {
    const { summary: made } = await runGenerate(
      generation.tasks,
      { ...generation.options, ...terminal, out: samples },
      true,
    );
    // Figures on whichever samples happened to arrive would mislead.
    if (made.status !== "done") return { summary: made, text: () => generateText(made), folder: samples };
    if (made.samples === 0) throw new AssizeError(`There is nothing to test.\n${generateText(made)}`);
    const [file, other] = made.sample_files ?? [];
    const besideFile =
      file && !other && testing.resultFile !== false && `${withoutExtension(file)}.eval_results.json`;
    const { summary, shown, tested } = await runTest(samples, {
      ...(besideFile && { outputFile: besideFile }),
      ...testing,
      ...terminal,
    });
    const text = (): string => `${generateText(made)}\n${terminalSummary(summary, shown)}`;
    return { summary, text, closing: closingText(tested), folder: summary.diff?.written_to };
  });
}
