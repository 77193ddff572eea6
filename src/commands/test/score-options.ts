import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import { shorten } from "../../base/text.js";
import { tasksOfDataset } from "../../datasets/evalplus/options.js";
import { checkOptions } from "../../options/check.js";
import { MEMORY_MIB, RUNNING } from "../../scorers/tests/options.js";
import type { ScoreOptions } from "../score/options.js";
import { TEST_OPTIONS, type TestOptions } from "./options.js";

/** The options of `score` that run the same tests. */
export function asScoreOptions(options: TestOptions): ScoreOptions {
  checkOptions("test", TEST_OPTIONS, options);
  const { dataset, mini, noextreme, version, parallel, iJustWannaRun, outputFile, resultFile, ...shared } =
    options;
  if (dataset === undefined && (mini || noextreme || version !== undefined))
    throw new AssizeError(
      "--mini, --noextreme and --version choose a file of --dataset. Add it, or leave them out.",
    );
  if (outputFile !== undefined && resultFile === false)
    throw new AssizeError("--output-file and --no-result-file contradict each other. Choose one.");
  return {
    ...shared,
    metrics: "tests",
    tasks:
      shared.tasks ??
      (dataset === undefined ? undefined : tasksOfDataset({ dataset, mini, noextreme, version })),
    concurrency: parallel ?? shared.concurrency,
    cache: iJustWannaRun ? false : shared.cache,
    maxMemoryMib: shared.maxMemoryMib ?? memoryInEnvironment(),
    suiteTimeLimit: shared.suiteTimeLimit ?? secondsInEnvironment(),
  };
}

function memoryInEnvironment(): number | undefined {
  const isValid = (bytes: number): boolean => bytes > 0 || bytes === -1;
  const bytes = numberIn("EVALPLUS_MAX_MEMORY_BYTES", isValid, "a number of bytes, or -1 for no limit");
  if (bytes === undefined) return undefined;
  if (bytes === -1) return MEMORY_MIB.most;
  return Math.min(MEMORY_MIB.most, Math.max(MEMORY_MIB.least, Math.ceil(bytes / MIB)));
}

function secondsInEnvironment(): number | undefined {
  const isValid = (seconds: number): boolean =>
    RUNNING.suiteTimeLimit.kind.schema(z).safeParse(seconds).success;
  return numberIn("EVALPLUS_TIMEOUT_PER_TASK", isValid, "a number of seconds, above 0 and at most a day");
}

function numberIn(variable: string, isValid: (value: number) => boolean, wanted: string): number | undefined {
  const text = process.env[variable];
  if (!text) return undefined;
  if (isValid(Number(text))) return Number(text);
  throw new AssizeError(`${variable} must be ${wanted}, not "${shorten(text, 40)}".`);
}
