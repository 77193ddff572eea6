/** What a worker does for each kind of need. It is the code of a local run, behind the worker's own settings. */

import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import type { Warm } from "../../base/warm.js";
import type { CodeNeed, JobKind, JobSettings } from "../../execution/jobs.js";
import { SENT_OPTIONS } from "../../execution/jobs.js";
import { type LocalExecutor, openLocalExecutor } from "../../execution/local-executor.js";
import { RUN_JOB } from "../../execution/run-job.js";
import type { Language } from "../../languages/language.js";
import { allLanguages, languageNamed, withLanguages } from "../../languages/list.js";
import { namedPaths } from "../../options/named-paths.js";
import { openCallHandler } from "../../queue/calls/call-handler.js";
import type { CallNeed } from "../../queue/calls/call-need.js";
import type { Handler, Need } from "../../queue/queue.js";
import { EVIDENCE_JOB } from "../../scorers/evidence/execute.js";
import { SCENARIOS_JOB } from "../../scorers/evidence/scenarios/job.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import { TESTS_JOB } from "../../scorers/tests/tests-job.js";
import { REDUCE_JOB } from "../reduce/stages.js";
import { concurrencyOf } from "../shared/job.js";
import { SCORING } from "../shared/options.js";
import type { WorkerOptions } from "./options.js";

/** While one program is being read or compiled, another can run. More would keep jobs from idle workers. */
const JOBS_PER_CORE = 2;

const JOB_KINDS = [RUN_JOB, TESTS_JOB, EVIDENCE_JOB, SCENARIOS_JOB, REDUCE_JOB] as JobKind<
  JobSettings,
  unknown,
  unknown,
  unknown
>[];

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
  const { take, baseUrl = [], headers, concurrency, rpm, allowDownloads = false } = own;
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
    headers,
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
  const kind = JOB_KINDS.find(({ name }) => name === need.kind);
  const language = languageNamed(need.language);
  if (!kind) throw new AssizeError(`It knows no jobs of the kind ${need.kind}.`);
  const advice = need.definitionHash ? " Give it the run's --languages." : "";
  if (!language?.runner) throw new AssizeError(`It cannot run ${need.language}.${advice}`);
  if (language.definitionHash !== need.definitionHash)
    throw new AssizeError(`It has another definition of ${need.language}. Give it the run's --languages.`);
  const languages = allLanguages();
  const { sandbox, libraries, concurrency, cacheDir } = own;
  const options: TestsOptions = { ...SENT.parse(need.options), sandbox, libraries, concurrency, cacheDir };
  const executor = await openLocalExecutor(options, {
    feedback,
    abandoned: warm.signal,
    inputs: [],
    warm,
    isWorker: true,
    offered: { checkouts: pathsOf(own.checkout), environments: pathsOf(own.environment) },
  });
  const stamp = await stampFor(need, language, executor).catch(async (error) => {
    await executor.close();
    throw error;
  });
  const doJob = kind.open(executor, { options, limits: need.limits });
  return {
    stamp,
    atOnce: JOBS_PER_CORE * executor.workers,
    // After a failure of the sandbox it is the run that tries again, so that another worker can step in.
    run: (job, { warn }) => withLanguages(languages, () => doJob(job, warn)),
    close: executor.close,
  };
}

/** Rejects if this machine cannot meet the need. */
async function stampFor({ view }: CodeNeed, language: Language, executor: LocalExecutor): Promise<string> {
  if (view) {
    const { environment: folder, ...where } = view;
    const checkout = { ...where, changes: new Map() };
    return executor.stampOfView({ language, files: {}, main: "", checkout, environment: { folder } });
  }
  const fault = await executor.prepare(language);
  if (fault !== undefined) throw new AssizeError(fault);
  return executor.stamp(language);
}

function pathsOf(values: string | string[] | undefined): string[] {
  return namedPaths(values).map(({ path }) => path);
}
