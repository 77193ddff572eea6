import { asStored } from "../../base/objects.js";
import { checkOptions } from "../../options/check.js";
import type { BadRow } from "../../records/row.js";
import { loadInput } from "../../runs/load-input.js";
import type { RunStart } from "../../runs/scorer.js";
import { testsAtOnce } from "../../scorers/tests/tests-scorer.js";
import { type PairInput, withRunsOpened } from "../compare/input/source-rows.js";
import { deliver, prepareDelivery } from "../shared/deliver.js";
import {
  type Job,
  keepChosen,
  makeFrame,
  noteUnfinished,
  paceFor,
  startRun,
  withJob,
} from "../shared/job.js";
import { openJudges } from "../shared/judge-all.js";
import { pathsAmong } from "../shared/reading.js";
import { type Samples, toInput } from "../shared/setup.js";
import { byComparing, byMetrics, type Judging } from "./judging/judging.js";
import { countEdits } from "./measures/counts.js";
import { checkGate, listFindings, whyNothingProbed } from "./measures/findings.js";
import { PROBE_OPTIONS, type ProbeOptions } from "./options.js";
import { withRereadable } from "./plan/input.js";
import { holdsPairs, loadPairs } from "./plan/load-pairs.js";
import { Trials } from "./plan/plan.js";
import { planSamples } from "./plan/plan-samples.js";
import { lazyTester } from "./plan/tester.js";
import { chooseProbes, listProbes, type Probes } from "./probes.js";
import type { ProbedPair, ProbedSample, ProbeSummary } from "./summary.js";

/** One call a sample, and a judge's own word: `verdict` would mostly show that evidence does not move. */
const DEFAULT_METRIC = "correctness";

export interface ProbeRun {
  summary: ProbeSummary;
  /** One per sample or pair, in input order. */
  results: (ProbedSample | ProbedPair)[];
}

/**
 * Edits each sample without changing its behaviour, and measures how the judge's verdict moves. A file of pairs is
 * also probed for position and for cues in the prompt.
 *
 * @example
 * const { summary } = await probe("samples.jsonl", { tasks: "humaneval+", judge: "openai:ID", sample: 40 });
 * summary.metrics.correctness.biased; // ["claims-correct", "novice"]
 */
export function probe(samples: Samples, options: ProbeOptions = {}): Promise<ProbeRun> {
  return runProbe(samples, options);
}

/** `forSamples` are settings of a configuration file, which was not written with pairs in mind. */
export async function runProbe(
  samples: Samples,
  options: ProbeOptions,
  forSamples: Pick<ProbeOptions, "metrics" | "columns"> = {},
): Promise<ProbeRun> {
  checkOptions("probe", PROBE_OPTIONS, options);
  return withJob(options, (job) => {
    const given = {
      ...withRunsOpened(toInput(samples, { ...options, columns: {} }, job.feedback)),
      columns: options.columns ?? {},
    };
    return withRereadable(given.sources, options.signal, async (sources) => {
      const input = { ...given, sources };
      const isPairs = await holdsPairs(input);
      const metrics = options.metrics ?? (isPairs ? undefined : (forSamples.metrics ?? DEFAULT_METRIC));
      const probes = chooseProbes(options.probes, { isPairwise: !metrics });
      const judging = metrics
        ? await byMetrics(job, { ...options, metrics }, probes)
        : byComparing(job, options, probes);
      const columns = { ...forSamples.columns, ...options.columns };
      const skipped = isPairs
        ? await loadPairs(input, new Trials(job.spool, 0), { isPairwise: !metrics })
        : (
            await loadInput(
              { ...toInput(samples, { ...options, columns }, job.feedback), sources },
              judging.scorers,
              job.spool,
            )
          ).skipped;
      keepChosen(job, isPairs ? 2 : 1);
      return probeAll({ job, options, probes, judging }, input, skipped);
    });
  });
}

interface Run {
  job: Job;
  options: ProbeOptions;
  probes: Probes;
  judging: Judging;
}

async function probeAll(run: Run, input: PairInput, skipped: BadRow[]): Promise<ProbeRun> {
  const { job, options, probes, judging } = run;
  const paths = pathsAmong(input.sources, input.tasks);
  prepareDelivery(options, paths);
  const judges = await openJudges(job, judging.specs, judging.judgeUsers, judging.countCalls);
  const start = startRun(job, paths, judges);
  await plan(run, start);
  await judging.run(judges, start);

  const { samples, tasks } = job.spool.totals();
  const isPairwise = judging.scorers.length === 0;
  const found = {
    input: isPairwise ? ("pairs" as const) : ("samples" as const),
    samples: isPairwise ? samples / 2 : samples,
    tasks,
    ...countEdits(new Trials(job.spool, 0), probes),
    metrics: options.dryRun ? {} : judging.measure(),
  };
  const frame = await makeFrame("probe", job, skipped);
  const { passAt, perTask, check, view } = options;
  const summary: ProbeSummary = asStored({
    ...frame,
    settings: {
      ...frame.settings,
      probes: listProbes(probes),
      pass_at: passAt,
      per_task: perTask,
      check,
      view,
    },
    ...found,
    findings: listFindings(found),
    nothing_scored: frame.status === "done" ? whyNothingProbed(found) : undefined,
    gate: options.dryRun ? undefined : checkGate(found.metrics, options.failOnBias, options.failUnder),
  });

  const results = await deliver(options, {
    summary,
    results: judging.results(),
    own: judging.files(),
    async report(pathOf) {
      const [{ probeReport }, { probedPairListing, probedSampleListing }, { embeddedTable }] =
        await Promise.all([
          import("./report/blocks.js"),
          import("./report/listing.js"),
          import("../shared/listed-rows.js"),
        ]);
      const table = isPairwise
        ? embeddedTable(probedPairListing(summary), pathOf)
        : embeddedTable(probedSampleListing(summary), pathOf);
      return probeReport(summary, await table);
    },
  });
  return { summary, results };
}

async function plan({ job, options, probes, judging }: Run, start: RunStart): Promise<void> {
  const { spool, feedback, seed } = job;
  const { passAt } = options;
  const test = lazyTester(options, start, (score) => noteUnfinished(job, score));
  await planSamples(
    new Trials(spool, 0),
    { probes: probes.edits, seed, passAt, perTask: judging.perTask, test, feedback },
    paceFor(job, testsAtOnce(options), { label: "Editing", total: spool.totals().samples, unit: "steps" }),
  );
}
