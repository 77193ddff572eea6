/** Runs programs for `evidence`. A missing sandbox or toolchain is reported, not thrown, since a judge can do without. */
import { CannotRun } from "../../execution/context.js";
import type { Executor } from "../../execution/executor.js";
import type { Language } from "../../languages/language.js";
import { languageNamed } from "../../languages/list.js";
import type { TestsOptions } from "../tests/options.js";
import { type Batch, EVIDENCE_JOB, type Execution, LIMITS, type Limits } from "./execute.js";
import type { SampleProgram } from "./program-of.js";

export interface ProgramRunner {
  /** Why some of the run's languages cannot be run. */
  obstacle?: string;
  /** Why the language cannot be run, if it cannot. */
  obstacleTo(language: Language): Promise<string | undefined>;
  execute(program: SampleProgram, batch: Batch): Promise<Execution>;
}

export async function openProgramRunner(
  { executor, languages }: { executor: Executor; languages: string[] },
  options: TestsOptions,
  own: Partial<Limits> = {},
): Promise<ProgramRunner> {
  const { minTimeLimit = LIMITS.example } = options;
  const limits = { ...LIMITS, example: minTimeLimit, load: Math.max(LIMITS.load, minTimeLimit), ...own };
  const jobs = executor.jobs(EVIDENCE_JOB, { options, limits });
  const obstacles = await jobs.prepareAll(languages).catch((error) => [adviceIn(error)]);
  return {
    obstacle: obstacles.join("\n") || undefined,
    obstacleTo: (language) => jobs.prepare(language).catch(adviceIn),
    execute: (program, batch) =>
      jobs.perform(languageNamed(program.language), { shared: batch, item: program }),
  };
}

function adviceIn(error: unknown): string {
  if (error instanceof CannotRun) return error.message;
  throw error;
}
