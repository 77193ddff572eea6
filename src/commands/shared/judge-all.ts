import type { JudgeSpec } from "../../models/judge-spec.js";
import { isUnfinished, type Score } from "../../records/score.js";
import { concludeAll } from "../../runs/conclude.js";
import type { Panel } from "../../runs/panel.js";
import { scoreAll } from "../../runs/schedule.js";
import type { Conclusion, Scorer } from "../../runs/scorer.js";
import { concurrencyOf, type Job, noteUnfinished, panelFor, startOf } from "./job.js";
import { needsJudge } from "./setup.js";

/** Scores the spool, between setting up and clearing away the judges and the scorers. */
export async function judgeAll(
  judges: JudgeSpec[],
  samples: number,
  inputs: string[],
  run: Job & { scorers: Scorer[]; keepsCalls?: boolean },
): Promise<{ usage: Panel["usage"]; conclusions: Map<string, Conclusion> }> {
  const { options, spool, brake, feedback } = run;
  const { dryRun = false, maxCost } = options;
  const panel = await panelFor(run, judges, {
    isOptional: options.judge === undefined && !run.scorers.some(needsJudge),
  });
  // Only calls cost anything, so a dry run leaves the other scorers alone.
  const scorers = dryRun
    ? run.scorers.filter(({ usesJudge }) => usesJudge && judges.length > 0)
    : run.scorers;
  const toSetUp = scorers.filter(({ setsUpInDryRun }) => !dryRun || setsUpInDryRun);
  const progress = { label: "Scoring", done: 0, total: samples * scorers.length, unit: "scores" } as const;
  let done = 0;
  const onScored = (score: Score): void => {
    if (isUnfinished(score)) noteUnfinished(run, score.unfinished ?? score);
    if (!dryRun) feedback.progress({ ...progress, done: ++done });
  };
  try {
    const start = startOf(run, panel.judges.length > 0, inputs);
    for (const scorer of toSetUp) await scorer.setUp?.(start);
    if (!dryRun) feedback.progress(progress);
    const context = { judges: panel.judges, repeat: options.repeat ?? 1 };
    const atOnce = Math.max(concurrencyOf(options), ...scorers.map((scorer) => scorer.concurrency ?? 0));
    await scoreAll(spool, {
      scorers,
      context,
      concurrency: atOnce,
      shuffle: maxCost !== undefined,
      keepsCalls: run.keepsCalls,
      brake,
      onScored,
    });
    const conclusions = await concludeAll(spool, scorers, context, run.keepsCalls);
    if (brake.abandoned) throw brake.abandoned.error;
    for (const conclusion of conclusions.values())
      if (conclusion.unfinished) noteUnfinished(run, conclusion.unfinished);
    return { usage: panel.usage, conclusions };
  } finally {
    await panel.close();
    for (const scorer of toSetUp) await scorer.tearDown?.();
  }
}
