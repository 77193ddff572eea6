/** The `verdict` metric: evidence, and then the judge for what is still open. */
import { AssizeError } from "../../base/errors.js";
import type { TaskScorer } from "../../runs/scorer.js";
import { evidenceTraits } from "../evidence/evidence-scorer.js";
import { openEvidence } from "../evidence/examine.js";
import { loadCalibration } from "./calibration.js";
import { loadGrader } from "./grading.js";
import type { VerdictOptions } from "./options.js";
import { VerdictRun } from "./verdict-run.js";

export async function verdictScorer(options: VerdictOptions): Promise<TaskScorer<VerdictRun>> {
  const [calibration, grade] = await Promise.all([
    loadCalibration(options.calibration),
    loadGrader(options.steps),
  ]);
  return {
    ...evidenceTraits(options),
    name: "verdict",
    description:
      "The probability that the code is correct: evidence from running it, then a judge for what is still open.",
    usesJudge: "optional",
    async setUp(run) {
      const examiner = await openEvidence(options, run);
      if (examiner.obstacle !== undefined) {
        if (!run.hasJudge) throw new AssizeError(examiner.obstacle);
        run.feedback.warn(`Samples that cannot run here go to the judge alone. ${examiner.obstacle}`);
      }
      return new VerdictRun({ options, run, examiner, grade, calibration });
    },
    scoreTask: (samples, context) => context.state.scoreTask(samples, context),
    finish: (scored, context) => context.state.finish(scored, context),
  };
}
