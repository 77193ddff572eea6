/** From what was seen to each sample's evidence. It runs nothing. */

import { rounded } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import { contenderFeatures, type Features, refutedFeatures } from "./features.js";
import type { Evidence, Stage } from "./findings.js";
import type { Conduct } from "./observations.js";
import type { Field } from "./peers.js";
import { missedBy } from "./trust.js";
import { WEIGHTS } from "./weights.js";
import { aboutContender, aboutMisses, aboutNothing, aboutProblem } from "./wording.js";

/** Less takes a proof that the sample is at fault. */
const LEAST_UNPROVED = 0.1;

export function analyse(conduct: Conduct, field: Field): Evidence {
  if (conduct.problem !== undefined)
    return { probability: 0, stage: "code", isRefuted: true, ...aboutProblem(conduct.problem), features: {} };
  const missed = missedBy(conduct, field.questions, field.corrections);
  if (missed.length > 0) {
    const features = refutedFeatures(conduct, missed, field);
    return {
      probability: weigh(features, WEIGHTS.refuted),
      stage: "examples",
      isRefuted: true,
      ...aboutMisses(conduct, missed, field),
      features,
    };
  }
  const found = {
    isRefuted: false,
    ...aboutContender(conduct, field),
    behaviour: field.behaviours.get(conduct),
  };
  const features = contenderFeatures(conduct, field);
  if (!isChecked(conduct, found.stage, field))
    return {
      ...found,
      probability: null,
      cause: "no_evidence",
      stage: "none",
      reason: aboutNothing(conduct, field),
      features: {},
    };
  const probability = weigh(features, WEIGHTS.contender);
  return { ...found, probability: features.hollow === 1 ? probability : unproved(probability), features };
}

function isChecked({ answers, met }: Conduct, stage: Stage, { questions }: Field): boolean {
  if (stage === "none") return false;
  // Code that takes none of the inputs whose very types were guessed may simply want others.
  return (
    stage === "code" || met.length > 0 || !questions.areGuessed || answers.some(({ failure }) => !failure)
  );
}

/** Other samples can be wrong together, and made-up inputs invalid. The order of the scores is kept. */
function unproved(probability: number): number {
  return rounded(Math.max(probability, LEAST_UNPROVED + probability / 3), 6);
}

function weigh(features: Features, weights: Features): number {
  const terms = Object.entries({ intercept: 1, ...features });
  const logOdds = terms.reduce((total, [name, value]) => total + value * (weights[name] ?? 0), 0);
  return rounded(sigmoid(logOdds), 6);
}
