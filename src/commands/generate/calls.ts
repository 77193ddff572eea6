/** Fills the spool's places. Writing a sample is scheduled as a scorer, which brings the fair order under a cost limit. */

import type { Judge } from "../../models/judge.js";
import { isUnfinished, type Score } from "../../records/score.js";
import type { Panel } from "../../runs/panel.js";
import { scoreAll } from "../../runs/schedule.js";
import type { SampleScorer } from "../../runs/scorer.js";
import { concurrencyOf, type Job, noteUnfinished, panelFor, startOf } from "../shared/job.js";
import type { Cast } from "./options.js";
import { type Author, ORDER, type Order } from "./plan.js";
import type { Template } from "./template.js";
import { type Writer, writeSample } from "./write-sample.js";

interface Asking extends Pick<Writer, "system"> {
  template?: Template;
  revisions?: number;
  inputs: string[];
}

/** A dry run cannot know which samples fail, so it counts every revision. */
const ASSUMED_FAILURE: Score = { value: 0, reason: "A test failed." };

export async function writeAll(job: Job, cast: Cast, asking: Asking): Promise<Panel["usage"]> {
  const { options, spool, brake, feedback } = job;
  const { dryRun = false } = options;
  const concurrency = concurrencyOf(options);
  const { system, template, revisions = 1, inputs } = asking;
  const seesTests = cast.authors.some(({ pipeline }) => pipeline.seesTests);
  const tester =
    seesTests && !dryRun
      ? ((await import("../../scorers/tests/tests-scorer.js")).testsScorer(options) as SampleScorer)
      : undefined;
  const panel = await panelFor(job, cast.specs);
  const context = { judges: panel.judges, repeat: 1 };
  const named = (name: string | undefined): Judge =>
    panel.judges.find((judge) => judge.name === name) as Judge;
  const writerOf = ({ model, pipeline }: Author): Writer => ({
    pipeline,
    model: named(model),
    coder: named(pipeline.hasCoder ? cast.coder : model),
    sampling: cast.sampling,
    isTemperatureChosen: cast.isTemperatureChosen,
    greedy: cast.greedy,
    system,
    template,
    revising: pipeline.seesTests
      ? {
          most: revisions,
          test: async (sample) => ((await tester?.score(sample, context)) as Score) ?? ASSUMED_FAILURE,
        }
      : undefined,
  });
  const writers = cast.authors.map(writerOf);
  const writing: SampleScorer = {
    name: "generate",
    usesJudge: true,
    async score(task) {
      const { author, index } = task.columns[ORDER] as Order;
      return { value: 1, details: await writeSample(task, index, writers[author] as Writer) };
    },
  };
  const progress = { label: "Generating", done: 0, total: spool.totals().samples, unit: "steps" as const };
  try {
    await tester?.setUp?.(startOf(job, true, inputs));
    if (!dryRun) feedback.progress(progress);
    let done = 0;
    await scoreAll(spool, {
      scorers: [writing],
      context,
      concurrency: concurrency * cast.specs.length,
      shuffle: options.maxCost !== undefined,
      brake,
      onScored(score) {
        if (isUnfinished(score)) noteUnfinished(job, score);
        if (!dryRun) feedback.progress({ ...progress, done: ++done });
      },
    });
    return panel.usage;
  } finally {
    await panel.close();
    await tester?.tearDown?.();
  }
}
