/** The `evidence` metric. */

import { AssizeError } from "../../base/errors.js";
import { workersOf } from "../../execution/context.js";
import { type Score, unscored } from "../../records/score.js";
import type { TaskScorer } from "../../runs/scorer.js";
import type { TestsOptions } from "../tests/options.js";
import { calibrated, loadCalibration } from "../verdict/calibration.js";
import type { VerdictOptions } from "../verdict/options.js";
import { type Examiner, openEvidence } from "./examine.js";
import type { Evidence, TaskEvidence } from "./findings.js";
import { signsOf } from "./signs.js";

/** A task with one sample keeps only one worker busy. */
const TASKS_PER_WORKER = 2;
const SCALE = { min: 0, max: 1 };

export async function evidenceScorer(options: VerdictOptions): Promise<TaskScorer<Examiner>> {
  const calibration = await loadCalibration(options.calibration);
  return {
    ...evidenceTraits(options),
    name: "evidence",
    description:
      "The probability that the code is correct, from its statement's examples and the task's other samples.",
    runsCode: true,
    async setUp(run) {
      const examiner = await openEvidence(options, run);
      if (examiner.obstacle === undefined) return examiner;
      throw new AssizeError(examiner.obstacle);
    },
    async scoreTask(samples, { state: examiner }) {
      const found = await examiner.examine(samples);
      return found.samples.map((evidence) => calibrated(scoreOfEvidence(evidence, found), calibration));
    },
  };
}

/** What `evidence` shares with a scorer that builds on it. */
export function evidenceTraits(
  options: TestsOptions,
): Pick<TaskScorer, "scale" | "concurrency" | "setsUpEveryRun" | "certainty"> {
  return {
    scale: SCALE,
    concurrency: TASKS_PER_WORKER * workersOf(options),
    setsUpEveryRun: true,
    certainty: ({ stage, evidence }) => ({
      hasFailed: stage === "code" || stage === "examples" || stage === "large inputs",
      // The sample could not be run, and a run could have shown anything.
      ...(evidence === null && { least: SCALE.min, most: SCALE.max }),
    }),
  };
}

export function scoreOfEvidence(evidence: Evidence, { unread }: Pick<TaskEvidence, "unread">): Score {
  const { probability, stage, reason, patch, cause = "environment" } = evidence;
  const facts = evidence.facts.filter((fact) => !reason.includes(fact) && !evidence.retold?.includes(fact));
  return {
    ...(probability === null ? unscored(cause, reason) : { value: probability, reason }),
    stage,
    ...signsOf(evidence),
    ...(facts.length > 0 && { facts }),
    ...(unread && { unread_examples: unread }),
    ...(patch && { patch }),
  };
}
