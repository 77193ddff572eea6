/** `assize test --model`: generates the samples, and then tests them. */

import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { without } from "../../base/objects.js";
import { runGenerate } from "../../commands/generate/generate.js";
import { generateForTerminal } from "../../commands/generate/report/terminal.js";
import { openGates } from "../../commands/score/baseline.js";
import { EXPORTS, prepareExports } from "../../commands/score/exports/exports.js";
import { scoreForTerminal } from "../../commands/score/report/terminal.js";
import { isEvalplusDataset } from "../../commands/shared/evalplus-dataset.js";
import { asScoreOptions, type TestOptions } from "../../commands/test/options.js";
import { prepareOutputFile, withoutExtension } from "../../commands/test/result-place.js";
import { runTest } from "../../commands/test/test.js";
import { prepareRunFolder } from "../../runs/run-folder.js";
import { optionsForTests } from "../config.js";
import { type Flag, longName } from "../flags/flag.js";
import { GENERATING } from "../flags/generating.js";
import type { Invocation } from "../invocation.js";
import { runJob } from "../run-command.js";
import { folderOf, generationOf } from "./generate-invocation.js";
import { closingText } from "./test-closing.js";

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

export async function generateAndTest(invocation: Invocation): Promise<number> {
  const { words, flags, config } = invocation;
  if (words.length === 1 && !flags.dataset && isEvalplusDataset(words[0] as string))
    flags.dataset = words.pop();
  if (words.length > 0) {
    const flag = GENERATING[Object.keys(GENERATING).find((name) => name in flags) as string] as Flag;
    throw new AssizeError(
      `${longName(flag)} is for generating samples, so no file of samples can be named. Name the tasks with --tasks.`,
    );
  }
  const generation = await generationOf({
    ...invocation,
    flags: without(flags, [...OF_TESTING_ALONE, ...EXPORTS]),
  });
  if (generation.tasks === "-")
    throw new AssizeError("With --model the tasks are read twice, so they must be a file.");
  const testing: TestOptions = without({ ...optionsForTests(config), ...flags }, [
    ...ALREADY_APPLIED,
    ...Object.keys(GENERATING),
    ...("tasks" in flags ? ["dataset"] : []),
  ]);
  // Generating is what costs money, so the options and the gates are checked before it.
  await openGates(asScoreOptions(testing), [{ name: "tests", scale: { min: 0, max: 1 } }]);
  const target = { out: flags.out, dryRun: generation.options.dryRun };
  return runJob(invocation, target, folderOf(generation, "-tests"), async (terminal) => {
    const { out } = terminal;
    const generated = join(out, "generated");
    prepareExports({ ...testing, out }, [generated, generation.tasks]);
    if (!target.dryRun) {
      prepareRunFolder(out, [generation.tasks]);
      if (testing.outputFile !== undefined) prepareOutputFile(testing.outputFile, [generation.tasks], out);
    }
    const { summary: made } = await runGenerate(
      generation.tasks,
      { ...generation.options, ...terminal, out: generated },
      true,
    );
    const samples = made.written_to ?? generated;
    // Figures on whichever samples happened to arrive would mislead.
    if (made.status !== "done")
      return { summary: made, text: () => generateForTerminal(made), folder: samples };
    if (made.samples === 0) throw new AssizeError(`There is nothing to test.\n${generateForTerminal(made)}`);
    const [file, other] = made.sample_files ?? [];
    const besideFile =
      file && !other && testing.resultFile !== false && `${withoutExtension(file)}.eval_results.json`;
    const { summary, shown, tested } = await runTest(samples, {
      ...(besideFile && { outputFile: besideFile }),
      ...testing,
      ...terminal,
    });
    const text = (): string => `${generateForTerminal(made)}\n${scoreForTerminal(summary, shown)}`;
    return { summary, text, closing: closingText(tested), folder: summary.diff?.written_to };
  });
}
