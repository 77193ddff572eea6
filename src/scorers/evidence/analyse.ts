/** From what was seen to each sample's evidence. It runs nothing. */

import { OF_CALLS, OF_MISSES } from "../../records/signs.js";
import { rounded } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import { contenderFeatures, type Features, refutedFeatures } from "./features.js";
import type { Evidence, Stage } from "./findings.js";
import { findOnLarge } from "./large-findings.js";
import type { ProgramRun } from "./observations.js";
import type { Peers } from "./peers.js";
import { missedBy } from "./trust.js";
import { WEIGHTS } from "./weights.js";
import { aboutContender, aboutMisses, aboutNothing, aboutProblem } from "./wording.js";

/** Less takes a proof that the sample is at fault. */
export const LEAST_UNPROVED = 0.1;

export function analyse(run: ProgramRun, peers: Peers): Evidence {
  if (run.problem !== undefined)
    return { probability: 0, stage: "code", isRefuted: true, ...aboutProblem(run.problem), features: {} };
  const missed = missedBy(run, peers.questions, peers.corrections);
  if (missed.length > 0) {
    const features = refutedFeatures(run, missed, peers);
    return {
      probability: weigh(features, WEIGHTS.refuted),
      stage: "examples",
      isRefuted: true,
      ...aboutMisses(run, missed, peers),
      features,
      weighing: { weights: WEIGHTS.refuted, wording: OF_MISSES },
    };
  }
  const found = {
    isRefuted: findOnLarge(run, peers).isProved,
    ...aboutContender(run, peers),
    behaviour: peers.behaviours.get(run),
    weighing: { weights: WEIGHTS.contender, wording: OF_CALLS },
  };
  const features = contenderFeatures(run, peers);
  if (!isChecked(run, found.stage, peers))
    return {
      ...found,
      probability: null,
      cause: "no_evidence",
      stage: "none",
      reason: aboutNothing(run, peers),
      features: {},
    };
  const probability = weigh(features, WEIGHTS.contender);
  if (found.isRefuted) return { ...found, probability: Math.min(probability, LEAST_UNPROVED / 2), features };
  return { ...found, probability: features.hollow === 1 ? probability : unproved(probability), features };
}

function isChecked({ answers, met }: ProgramRun, stage: Stage, { questions }: Peers): boolean {
  if (stage === "none") return false;
  // Code that takes none of the inputs whose very types were guessed may simply want others.
  return (
    stage === "code" || met.length > 0 || !questions.areGuessed || answers.some(({ failure }) => !failure)
  );
}

/** Other samples can be wrong together, and made-up inputs invalid. The order of the scores is kept. */
export function unproved(probability: number): number {
  return rounded(Math.max(probability, LEAST_UNPROVED + probability / 3), 6);
}

export function weigh(features: Features, weights: Features): number {
  const terms = Object.entries({ intercept: 1, ...features });
  const logOdds = terms.reduce((total, [name, value]) => total + value * (weights[name] ?? 0), 0);
  return rounded(sigmoid(logOdds), 6);
}
