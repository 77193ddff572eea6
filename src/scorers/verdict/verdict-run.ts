/** One run of `verdict`: it gathers opinions task by task, and weighs them at the end. */

import { adjacentGroups } from "../../base/group-by.js";
import { count } from "../../base/text.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import { CHOICE } from "../../runs/options.js";
import type { Conclusion, Judging, RunStart, Scored } from "../../runs/scorer.js";
import { Asker } from "../asker.js";
import { blind } from "../evidence/blind.js";
import { scoreOfEvidence } from "../evidence/evidence-scorer.js";
import type { Examiner } from "../evidence/examine.js";
import { type Calibration, calibrated, opinionsIn } from "./calibration.js";
import { Checks } from "./checks.js";
import { decide, type Weighing } from "./decide.js";
import type { Grader } from "./grading.js";
import { notesOnJudge } from "./notes.js";
import { gatherOpinions, gradeIn } from "./opinions.js";
import type { VerdictOptions } from "./options.js";
import { isSettled } from "./settled.js";
import { type JudgeWeights, OutputTally, weighGrades, weighJudge } from "./weights.js";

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
  private readonly outputs = new Map<string, OutputTally>();
  /** Samples that evidence settled, that ran and stayed open, and that this machine cannot run. */
  private readonly counts = { settled: 0, open: 0, fallback: 0 };

  constructor(private readonly parts: Parts) {
    this.seed = parts.options.seed ?? CHOICE.seed.default;
    this.checks = new Checks(this.seed);
  }

  /** The scores of evidence, with the opinions that `finish` will weigh. */
  async scoreTask(given: Sample[], { judges, repeat }: Judging): Promise<Score[]> {
    const { examiner, grade, calibration, run } = this.parts;
    const samples = given.map(blind);
    const task = await examiner.examine(samples);
    const open: number[] = [];
    const scores = task.samples.map((evidence, at) => {
      const score = calibrated(scoreOfEvidence(evidence), calibration);
      // A sandbox that failed once may work when the run is resumed.
      if (score.cause === "sandbox_error") return score;
      if (isSettled(evidence)) this.counts.settled++;
      else open.push(at);
      if (!isSettled(evidence) && score.value !== null) this.counts.open++;
      if (evidence.obstacle === "machine" && this.counts.fallback++ === 0 && examiner.obstacle === undefined)
        run.feedback.warn(`Samples that cannot run here go to the judge alone. ${evidence.reason}`);
      return score;
    });
    if (judges.length === 0) return scores;
    this.checks.offer(samples, task.samples);
    if (open.length === 0) return scores;

    const heard = await Promise.all(
      judges.map(async (judge) => {
        const asker = new Asker(judge, repeat);
        return {
          asker,
          ...(await gatherOpinions(asker, { samples, task, open }, grade, this.seed)),
        };
      }),
    );
    for (const { asker, rulings } of heard)
      for (const ruling of rulings) this.outputTally(asker.judge.name).add(ruling, task.samples);
    const unfinished = heard.find(({ asker }) => asker.unfinished)?.asker.unfinished;
    for (const at of open) {
      const opinions = heard.map(({ asker, bySample }) => [asker.judge.name, bySample.get(at)]);
      scores[at] = { ...(scores[at] as Score), opinions: Object.fromEntries(opinions), unfinished };
    }
    return scores;
  }

  async finish(scored: () => Iterable<Scored>, { judges, repeat }: Judging): Promise<Conclusion> {
    const { counts, parts } = this;
    const calibration = this.calibrationFor(judges.map(({ name }) => name));
    const askers = judges.map((judge) => new Asker(judge, repeat));
    const checks = calibration?.judged ? [] : this.checks.chosen(counts.open);
    const progress = {
      label: "Trying the judge",
      done: 0,
      total: checks.length * judges.length,
      unit: "scores" as const,
    };
    const advance = (): void => {
      if (!parts.run.isDry) parts.run.feedback.progress({ ...progress, done: ++progress.done });
    };
    const weigh = async (asker: Asker): Promise<[string, JudgeWeights]> => {
      const grades = await Promise.all(
        checks.map(({ sample }) => parts.grade(asker, sample, []).finally(advance)),
      );
      const answered = checks.flatMap(({ probability }, at) => {
        const grade = gradeIn(grades[at]);
        return grade === undefined ? [] : [{ grade, probability }];
      });
      return [asker.judge.name, weighJudge(weighGrades(answered), this.outputTally(asker.judge.name))];
    };
    const weights = new Map(await Promise.all(askers.map(weigh)));
    const { heard, unheard } =
      judges.length > 0 ? reviseAll(scored(), { weights, calibration }) : { heard: 0, unheard: counts.open };
    const isWeighed = heard > 0 && !calibration?.judged;
    return {
      details: { ...counts, judges: isWeighed ? Object.fromEntries(weights) : undefined },
      notes: [
        ...(isWeighed ? [...weights].flatMap(([judge, own]) => notesOnJudge(judge, own)) : []),
        ...(heard > 0 && !isWeighed
          ? [`The judge is weighed by the labels behind ${parts.options.calibration}.`]
          : []),
        ...(unheard > 0
          ? [`No judge gave an opinion on ${count(unheard, "sample")} that evidence leaves open.`]
          : []),
      ],
      failsGate:
        counts.fallback > 0 && !parts.options.allowFallback
          ? `this machine could not run ${count(counts.fallback, "sample")}. To accept the judge's word for such samples, pass --allow-fallback.`
          : undefined,
      unfinished: askers.find(({ unfinished }) => unfinished)?.unfinished,
    };
  }

  private outputTally(judge: string): OutputTally {
    if (!this.outputs.has(judge)) this.outputs.set(judge, new OutputTally());
    return this.outputs.get(judge) as OutputTally;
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

/** Counts the open samples with and without an opinion. */
function reviseAll(scored: Iterable<Scored>, weighing: Weighing): { heard: number; unheard: number } {
  const counts = { heard: 0, unheard: 0 };
  for (const task of byTask(scored)) {
    const floor = task.reduce(
      (most, { score: { value, opinions } }) =>
        !opinions && value !== null && value < 0.5 ? Math.max(most, value) : most,
      0,
    );
    for (const { score, revise } of task) {
      if (!score.opinions) continue;
      if (score.value !== null) counts[opinionsIn(score).length > 0 ? "heard" : "unheard"]++;
      revise(decide(score, weighing, floor));
    }
  }
  return counts;
}

function byTask(scored: Iterable<Scored>): Generator<Scored[]> {
  return adjacentGroups(scored, (item, [first]) => item.taskId === first.taskId);
}
