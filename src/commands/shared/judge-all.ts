import type { Judge } from "../../models/judge.js";
import type { JudgeSpec } from "../../models/judge-spec.js";
import { JUDGE } from "../../models/options.js";
import { type OpenScorer, withScorers } from "../../runs/open-scorer.js";
import { finishAll, scoreAll } from "../../runs/score-all.js";
import { type Conclusion, callsForTask, type Scorer } from "../../runs/scorer.js";
import { sum } from "../../stats/describe.js";
import { concurrencyOf, type Job, noteUnfinished, openModels, paceFor, startRun } from "./job.js";
import { type JudgeUser, needsJudge } from "./setup.js";

/** Scores the spool, between setting up and tearing down the scorers. Gives their conclusions, by their names. */
export async function judgeAll(
  specs: JudgeSpec[],
  inputs: string[],
  job: Job & { scorers: Scorer[]; keepsCalls?: boolean },
): Promise<Map<string, Conclusion>> {
  const { options, spool, brake, keepsCalls } = job;
  const judges = await openJudges(job, specs, job.scorers, () => countCalls(job));
  const scorers = job.scorers.filter((scorer) => takesPart(scorer, job, specs));
  const kept = keepsCalls ? { put: spool.putKept.bind(spool), all: spool.kept.bind(spool) } : undefined;
  return withScorers({ ...startRun(job, inputs, judges), kept }, async (open) => {
    const opened: OpenScorer[] = [];
    for (const scorer of scorers) opened.push(await open(scorer));
    const judging = { judges, repeat: options.repeat ?? JUDGE.repeat.default };
    const scoring = { spool, opened, judging, keepsCalls };
    const progress = {
      label: "Scoring",
      total: spool.totals().samples * scorers.length,
      unit: "scores",
    } as const;
    await scoreAll(scoring, paceFor(job, workersFor(job, scorers), progress));
    const conclusions = await finishAll(scoring);
    if (brake.abandoned) throw brake.abandoned.error;
    for (const { unfinished } of conclusions.values()) if (unfinished) noteUnfinished(job, unfinished);
    return conclusions;
  });
}

/** For each judge, without repeats. */
export function countCalls({ spool, scorers }: Pick<Job, "spool"> & { scorers: Scorer[] }): number {
  const { samples, tasks } = spool.totals();
  const ofTask = (scorer: Scorer): number => callsForTask(scorer, samples / tasks);
  return Math.round(tasks * sum(scorers.filter(({ usesJudge }) => usesJudge).map(ofTask)));
}

/** The default judge is fetched only when it is first asked, if all its users can do without it. */
export function openJudges(
  job: Job,
  specs: JudgeSpec[],
  users: JudgeUser[],
  countOnce: () => number,
): Promise<Judge[]> {
  const { judge, repeat = JUDGE.repeat.default } = job.options;
  return openModels(job, specs, {
    isOptional: judge === undefined && !users.some(needsJudge),
    countCalls: () => repeat * countOnce(),
  });
}

/** Only calls cost anything, so a dry run leaves out whatever makes none. */
export function takesPart({ usesJudge }: JudgeUser, { options }: Job, judges: JudgeSpec[]): boolean {
  return !options.dryRun || (Boolean(usesJudge) && judges.length > 0);
}

export function workersFor({ options }: Job, scorers: Scorer[]): number {
  return Math.max(concurrencyOf(options), ...scorers.map(({ concurrency = 0 }) => concurrency));
}
