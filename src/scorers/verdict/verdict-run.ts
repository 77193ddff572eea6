/** One run of `verdict`: it gathers opinions task by task, and weighs them at the end. */

import { adjacentGroups } from "../../base/group-by.js";
import { count, jsonLines } from "../../base/text.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import { CHOICE } from "../../runs/options.js";
import type { Conclusion, Judging, RunStart, Scored } from "../../runs/scorer.js";
import { sum } from "../../stats/describe.js";
import { Asker } from "../asker.js";
import { blind } from "../evidence/blind.js";
import { scoreOfEvidence } from "../evidence/evidence-scorer.js";
import type { Examiner } from "../evidence/examine.js";
import type { Evidence } from "../evidence/findings.js";
import { type Calibration, calibrated, opinionsIn } from "./calibration.js";
import { type Check, Checks } from "./checks.js";
import { decide, type Weighing } from "./decide.js";
import { type Grader, gradeIn } from "./grading.js";
import { type Draft, draftTests, finishRow, WRITTEN_TESTS_FILE } from "./kept-tests.js";
import { noteOnGrades, noteOnTests } from "./notes.js";
import { contendersOf, gatherOpinions, isInDoubt, type Opinions } from "./opinions.js";
import type { VerdictOptions } from "./options.js";
import { TestsTally } from "./trust.js";
import { type JudgeWeights, weighGrades } from "./weights.js";

export interface Parts {
  options: VerdictOptions;
  run: RunStart;
  examiner: Examiner;
  grade: Grader;
  calibration?: Calibration;
}

export class VerdictRun {
  private readonly seed: number;
  private readonly checks: Checks;
  private readonly tallies = new Map<string, TestsTally>();
  /** Samples that evidence settled, that ran and stayed open, and that this machine cannot run. */
  private readonly counts = { settled: 0, open: 0, fallback: 0 };
  /** Calls about samples that ran: those that were made, and in a dry run those that may yet be. */
  private readonly reading = { done: 0, possible: 0 };

  constructor(private readonly parts: Parts) {
    this.seed = parts.options.seed ?? CHOICE.seed.default;
    this.checks = new Checks(this.seed);
  }

  /** The scores of evidence, with the opinions that `finish` will weigh. */
  async scoreTask(given: Sample[], { judges, repeat }: Judging): Promise<Score[]> {
    const { examiner, grade, calibration, run } = this.parts;
    const samples = given.map(blind);
    const task = await examiner.examine(samples);
    const scores = task.samples.map((evidence) => {
      this.count(evidence);
      return calibrated(scoreOfEvidence(evidence, task), calibration);
    });
    if (judges.length === 0) return scores;
    this.checks.offer(samples, task.samples);

    const toAsk = { samples, task, grade, seed: this.seed, executor: run.executor, isDry: run.isDry };
    const askers = judges.map((judge) => new Asker(judge, repeat));
    const heard = await Promise.all(askers.map((asker) => gatherOpinions(asker, toAsk)));
    const names = judges.map(({ name }) => name);
    for (const [index, own] of heard.entries()) this.noteRecord(names[index] as string, own, task.samples);
    if (run.isDry) this.reading.possible += repeat * sum(heard.map(({ unasked }) => unasked));
    const tested = samples[task.patches ? -1 : (contendersOf(task)[0]?.positions[0] ?? -1)];
    if (tested && heard.some(({ suites }) => suites.length > 0))
      run.kept?.put(
        tested.task_id,
        heard.map((own, index) => draftTests(names[index] as string, own, task, tested)),
      );
    const unfinished = askers.find((asker) => asker.unfinished)?.unfinished;
    return scores.map((score, at) => {
      const opinions = heard.flatMap(({ bySample }, index) =>
        bySample.has(at) ? [[names[index], bySample.get(at)]] : [],
      );
      return opinions.length === 0 ? score : { ...score, opinions: Object.fromEntries(opinions), unfinished };
    });
  }

  async finish(scored: () => Iterable<Scored>, judging: Judging): Promise<Conclusion> {
    const { counts, parts } = this;
    const { run, options } = parts;
    const calibration = this.calibrationFor(judging.judges.map(({ name }) => name));
    const askers = judging.judges.map((judge) => new Asker(judge, judging.repeat));
    const weights = await this.weighJudges(
      askers,
      calibration?.judged ? [] : this.checks.chosen(this.reading.done),
    );
    const { graded, unheard } =
      askers.length > 0 ? reviseAll(scored(), { weights, calibration }) : { graded: 0, unheard: counts.open };
    const writers = [...weights].filter(([, { tests }]) => tests.tasks > 0);
    const graders = graded > 0 && !calibration?.judged ? [...weights] : [];
    if (this.reading.possible > 0)
      run.feedback.warn(
        `More calls follow where a judge's tests fail or leave doubt: at most one for each task, and ${count(this.reading.possible, "more call")} about samples.`,
      );
    return {
      details: {
        ...counts,
        judges: writers.length + graders.length > 0 ? Object.fromEntries(weights) : undefined,
      },
      notes: [
        ...writers.map(([judge, { tests }]) => noteOnTests(judge, tests)),
        ...graders.map(([judge, { grades }]) => noteOnGrades(judge, grades)),
        ...(calibration?.judged ? [`The judge is weighed by the labels behind ${options.calibration}.`] : []),
        ...(unheard > 0
          ? [`No judge gave an opinion on ${count(unheard, "sample")} that evidence leaves open.`]
          : []),
        ...(this.hasKeptTests(weights)
          ? [
              `Its tests are in ${WRITTEN_TESTS_FILE}, for assize test --tasks. A model wrote them, so they may be wrong.`,
            ]
          : []),
      ],
      failsGate:
        counts.fallback > 0 && !options.allowFallback
          ? `this machine could not run ${count(counts.fallback, "sample")}. To accept the judge's word for such samples, pass --allow-fallback.`
          : undefined,
      unfinished: askers.find(({ unfinished }) => unfinished)?.unfinished,
      files: this.hasKeptTests(weights)
        ? { [WRITTEN_TESTS_FILE]: () => jsonLines(this.keptRows(weights)) }
        : {},
    };
  }

  private count(evidence: Evidence): void {
    const { examiner, run } = this.parts;
    if (evidence.cause === "sandbox_error") return;
    if (!isInDoubt(evidence)) this.counts.settled++;
    else if (evidence.probability !== null) this.counts.open++;
    if (evidence.obstacle === "machine" && this.counts.fallback++ === 0 && examiner.obstacle === undefined)
      run.feedback.warn(`Samples that cannot run here go to the judge alone. ${evidence.reason}`);
  }

  private noteRecord(judge: string, { written, suites, bySample }: Opinions, samples: Evidence[]): void {
    const tally = this.tally(judge);
    if (written) tally.addTask({ isUsable: written.fault === undefined });
    for (const { kind, support } of suites) tally.addSuite(kind, support);
    const graded = [...bySample].filter(
      ([at, { grade }]) => grade !== undefined && samples[at]?.probability !== null,
    );
    this.reading.done += graded.length;
  }

  private async weighJudges(askers: Asker[], checks: Check[]): Promise<Map<string, JudgeWeights>> {
    const { grade, run } = this.parts;
    const progress = {
      label: "Trying the judge",
      done: 0,
      total: checks.length * askers.length,
      unit: "scores" as const,
    };
    const advance = (): void => {
      if (!run.isDry) run.feedback.progress({ ...progress, done: ++progress.done });
    };
    const weigh = async (asker: Asker): Promise<[string, JudgeWeights]> => {
      const readings = await Promise.all(checks.map(({ sample }) => grade(asker, sample).finally(advance)));
      const answered = checks.flatMap(({ probability }, at) => {
        const given = gradeIn(readings[at]?.score);
        return given === undefined ? [] : [{ grade: given, probability }];
      });
      const tests = this.tally(asker.judge.name).weigh();
      return [asker.judge.name, { grades: weighGrades(answered, tests), tests }];
    };
    return new Map(await Promise.all(askers.map(weigh)));
  }

  private tally(judge: string): TestsTally {
    if (!this.tallies.has(judge)) this.tallies.set(judge, new TestsTally());
    return this.tallies.get(judge) as TestsTally;
  }

  private *keptRows(weights: Map<string, JudgeWeights>): Generator<object> {
    for (const drafts of this.parts.run.kept?.all<Draft[]>() ?? []) {
      const row = finishRow(drafts, weights);
      if (row) yield row;
    }
  }

  private hasKeptTests(weights: Map<string, JudgeWeights>): boolean {
    const [first] = this.keptRows(weights);
    return first !== undefined;
  }

  /** What labels said of one judge says nothing of another. */
  private calibrationFor(judges: string[]): Calibration | undefined {
    const { calibration, options, run } = this.parts;
    if (!calibration?.judges.length || judges.length === 0) return undefined;
    if (calibration.judges.toSorted().join() === judges.toSorted().join()) return calibration;
    run.feedback.warn(
      `${options.calibration} was fitted to ${calibration.judges.join(", ")}, so only its part for evidence is used.`,
    );
    return undefined;
  }
}

/** Counts the samples that ran and have a grade, and those in doubt that no judge said anything about. */
function reviseAll(scored: Iterable<Scored>, weighing: Weighing): { graded: number; unheard: number } {
  const counts = { graded: 0, unheard: 0 };
  for (const task of byTask(scored)) {
    const floor = task.reduce(
      (most, { score: { value, opinions } }) =>
        !opinions && value !== null && value < 0.5 ? Math.max(most, value) : most,
      0,
    );
    for (const { score, revise } of task) {
      if (!score.opinions) continue;
      const decided = decide(score, weighing, floor);
      revise(decided);
      if (score.value === null) continue;
      const opinions = opinionsIn(decided);
      if (opinions.length === 0) counts.unheard++;
      if (opinions.some(([, { grade }]) => grade !== undefined)) counts.graded++;
    }
  }
  return counts;
}

function byTask(scored: Iterable<Scored>): Generator<Scored[]> {
  return adjacentGroups(scored, (item, [first]) => item.taskId === first.taskId);
}
