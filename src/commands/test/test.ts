import { AssizeError } from "../../base/errors.js";
import type { Giving } from "../../records/metric-names.js";
import { sizesOfRuns, tasksOfRuns } from "../../runs/generated-run.js";
import { refuseOverwriting } from "../score/exports/exports.js";
import type { Delivered } from "../score/output.js";
import { runScore, type ScoreRun } from "../score/score.js";
import { pathsAmong } from "../shared/reading.js";
import type { Samples } from "../shared/setup.js";
import { closingText } from "./closing.js";
import type { TestOptions } from "./options.js";
import { deliverResultFiles, writesResultFile } from "./output.js";
import { deliverPatchReports } from "./patch-reports.js";
import { prepareOutputFile } from "./result-place.js";
import { asScoreOptions } from "./score-options.js";

/** With the default options. */
export function test(samples: Samples): Promise<ScoreRun<"tests">>;
/**
 * Runs each sample's tests in a sandbox. It is `score` with the metric `tests`, and also takes EvalPlus's options and
 * writes its result file. For patches, it writes SWE-bench's reports.
 *
 * @example
 * const { summary, results } = await test("samples.jsonl", { tasks: "humaneval+" });
 * summary.metrics.tests.pass_at_k["pass@1"]; // { value, low, high }
 * results[0].scores.tests.outcome; // "pass", "fail", "error" or "timeout"
 */
export function test<Given extends keyof TestOptions>(
  samples: Samples,
  options?: TestOptions & Giving<Given>,
): Promise<ScoreRun<"dryRun" extends Given ? never : "tests">>;
export async function test(samples: Samples, options: TestOptions = {}): Promise<ScoreRun> {
  const { summary, results } = await runTest(samples, options);
  return { summary, results };
}

/** `test`, with what the terminal shows. */
export async function runTest(
  samples: Samples,
  options: TestOptions,
): Promise<ScoreRun & Delivered & { closing: string }> {
  const scoreOptions = asScoreOptions(options);
  const paths = pathsAmong(samples);
  const { tasks = tasksOfRuns(paths)?.source, out, dryRun } = scoreOptions;
  if (options.outputFile !== undefined) {
    if (paths.length > 1)
      throw new AssizeError(
        "--output-file holds the results of one file or folder of samples. Test them one at a time, or leave it out.",
      );
    refuseOverwriting(options, [options.outputFile]);
    if (!dryRun) prepareOutputFile(options.outputFile, pathsAmong(paths, tasks), out);
  }
  let closing = "";
  const run = await runScore(samples, scoreOptions, {
    command: "test",
    everySuite: writesResultFile(options),
    async afterScoring({ spool, feedback }, summary) {
      const { tested, hasPatches } = await deliverResultFiles(
        spool,
        paths,
        summary,
        { ...options, tasks, k: options.k ?? sizesOfRuns(paths) },
        feedback.warn,
      );
      const reports = hasPatches ? await deliverPatchReports(spool, summary, options, feedback.warn) : [];
      closing = [closingText(tested), ...reports.map((each) => each.closing)].filter(Boolean).join("\n");
      const written = [...tested, ...reports].flatMap(({ path }) => path ?? []);
      if (written.length > 0) summary.result_files = written;
    },
  });
  return { ...run, closing };
}
