/** What a worker does for each kind of need. It is the code of a local run, behind the worker's own settings. */

import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { sha256 } from "../../base/text.js";
import type { Warm } from "../../base/warm.js";
import { openExecutor } from "../../execution/executor.js";
import { isRunnable } from "../../execution/runnable.js";
import type { Program } from "../../languages/parts/runner.js";
import { openCallHandler } from "../../queue/calls/call-handler.js";
import type { CallNeed } from "../../queue/calls/call-need.js";
import type { Handler, Need } from "../../queue/queue.js";
import type { RunStart } from "../../runs/scorer.js";
import type { Batch } from "../../scorers/evidence/execute.js";
import { openMachine } from "../../scorers/evidence/machine.js";
import { type CodeNeed, SENT_OPTIONS } from "../../scorers/tests/code-lanes.js";
import { workersOf } from "../../scorers/tests/open-bench.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import type { OwnPart, TaskPart } from "../../scorers/tests/queued-tester.js";
import { finalScoreOf, openTestBench, type TestBench, testerOn } from "../../scorers/tests/tester.js";
import { type Step, stepsAt } from "../reduce/steps.js";
import { concurrencyOf } from "../shared/job.js";
import { SCORING } from "../shared/options.js";
import type { WorkerOptions } from "./options.js";

/** While one program is being read or compiled, another can run. More would keep jobs from idle workers. */
const JOBS_PER_CORE = 2;

/** Anything else that a need says is dropped, so that no job can turn off the sandbox or name a folder. */
const SENT = z.object(
  Object.fromEntries(SENT_OPTIONS.map((name) => [name, SCORING[name].kind.schema(z).optional()])),
);

export async function openHandler(
  need: Need,
  own: WorkerOptions,
  warm: Warm,
  warnRuns: (message: string) => void,
): Promise<Handler> {
  const { take, baseUrl = [], concurrency, rpm, allowDownloads = false } = own;
  const isCalls = need.kind === "calls";
  if (take === (isCalls ? "code" : "calls")) throw new AssizeError(`It was started with --take ${take}.`);
  const feedback: Feedback = {
    warn: warnRuns,
    progress: (progress) => own.onProgress?.(progress),
    confirm: async (_, unattended = true) => allowDownloads || unattended,
  };
  if (!isCalls) return openCodeHandler(need as CodeNeed, own, warm, feedback);
  const site = {
    baseUrls: [baseUrl].flat(),
    concurrency: concurrencyOf({ concurrency }),
    rpm,
    feedback,
    signal: warm.signal,
  };
  return openCallHandler(need as CallNeed, site);
}

async function openCodeHandler(
  need: CodeNeed,
  own: WorkerOptions,
  warm: Warm,
  feedback: Feedback,
): Promise<Handler> {
  const { language } = need;
  if (!isRunnable(language)) throw new AssizeError(`It cannot run ${language}.`);
  const { sandbox, libraries, concurrency, cacheDir } = own;
  const options: TestsOptions = { ...SENT.parse(need.options), sandbox, libraries, concurrency, cacheDir };
  const { signal } = warm;
  const run: RunStart = {
    feedback,
    signal,
    abandoned: signal,
    hasJudge: false,
    languages: [language],
    inputs: [],
    warm,
    executor: openExecutor(options, { feedback, abandoned: signal, inputs: [], warm }),
  };
  const bench = await openTestBench(options, run);
  const { runner, fault } = await bench.workbench.toolsFor(language);
  if (fault !== undefined) throw new AssizeError(fault);
  return {
    stamp: sha256(bench.workbench.sandbox.isolation + runner.fingerprint),
    atOnce: JOBS_PER_CORE * workersOf(options),
    run: await jobsOf(need, options, run, bench),
    // The sandbox is the worker's, and closes with it.
    close: async () => {},
  };
}

async function jobsOf(
  need: CodeNeed,
  options: TestsOptions,
  run: RunStart,
  bench: TestBench,
): Promise<Handler["run"]> {
  switch (need.kind) {
    case "tests": {
      const { test } = testerOn(bench, options);
      // The run tries again after a failure of the sandbox, so that another worker can step in.
      return ({ shared, item }, { warn }) =>
        test({ ...(shared as TaskPart), ...(item as OwnPart) }, warn).catch(
          (error) => finalScoreOf(error) ?? Promise.reject(error),
        );
    }
    case "evidence": {
      const { execute } = await openMachine(options, run, need.limits);
      return ({ shared, item }) => execute(item as Program, shared as Batch);
    }
    case "reduce":
      return ({ item }, { warn }) =>
        stepsAt({ bench: { ...bench, warn }, workers: workersOf(options) })(item as Step);
  }
}
