import type { JudgeSpec } from "../../models/judge-spec.js";
import { JUDGE } from "../../models/options.js";
import { type OpenScorer, withScorers } from "../../runs/open-scorer.js";
import type { Panel } from "../../runs/panel.js";
import { finishAll, scoreAll } from "../../runs/score-all.js";
import type { Conclusion, Scorer } from "../../runs/scorer.js";
import { concurrencyOf, type Job, noteUnfinished, paceFor, panelFor, startRun } from "./job.js";
import { type JudgeUser, needsJudge } from "./setup.js";

export interface Judged {
  usage: Panel["usage"];
  conclusions: Map<string, Conclusion>;
}

/** Scores the spool, between setting up and clearing away the judges and the scorers. */
export async function judgeAll(
  judges: JudgeSpec[],
  samples: number,
  inputs: string[],
  job: Job & { scorers: Scorer[]; keepsCalls?: boolean },
): Promise<Judged> {
  const { options, spool, brake, keepsCalls } = job;
  const panel = await judgesPanel(job, judges, job.scorers);
  const scorers = job.scorers.filter((scorer) => takesPart(scorer, job, judges));
  return withScorers(startRun(job, inputs, panel.judges), async (open) => {
    const opened: OpenScorer[] = [];
    for (const scorer of scorers) opened.push(await open(scorer));
    const judging = { judges: panel.judges, repeat: options.repeat ?? JUDGE.repeat.default };
    const scoring = { spool, opened, judging, keepsCalls };
    const progress = { label: "Scoring", total: samples * scorers.length, unit: "scores" } as const;
    await scoreAll(scoring, paceFor(job, workersFor(job, scorers), progress));
    const conclusions = await finishAll(scoring);
    if (brake.abandoned) throw brake.abandoned.error;
    for (const { unfinished } of conclusions.values()) if (unfinished) noteUnfinished(job, unfinished);
    return { usage: panel.usage, conclusions };
  }).finally(panel.close);
}

/** The default judge is fetched only when it is first asked, if all its users can do without it. The caller closes the panel. */
export function judgesPanel(job: Job, judges: JudgeSpec[], users: JudgeUser[]): Promise<Panel> {
  return panelFor(job, judges, { isOptional: job.options.judge === undefined && !users.some(needsJudge) });
}

/** Only calls cost anything, so a dry run leaves out whatever makes none. */
export function takesPart({ usesJudge }: JudgeUser, { options }: Job, judges: JudgeSpec[]): boolean {
  return !options.dryRun || (Boolean(usesJudge) && judges.length > 0);
}

export function workersFor({ options }: Job, scorers: Scorer[]): number {
  return Math.max(concurrencyOf(options), ...scorers.map(({ concurrency = 0 }) => concurrency));
}
