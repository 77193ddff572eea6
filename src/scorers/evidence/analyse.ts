/** From what was seen to each sample's evidence. It runs nothing. */

import { rounded } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import { contenderFeatures, type Features, refutedFeatures } from "./features.js";
import type { Field } from "./field.js";
import type { Evidence } from "./findings.js";
import type { Conduct } from "./observations.js";
import { missedBy } from "./trust.js";
import { WEIGHTS } from "./weights.js";
import { aboutContender, aboutMisses, aboutProblem } from "./wording.js";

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
  const features = contenderFeatures(conduct, field);
  return {
    probability: weigh(features, WEIGHTS.contender),
    isRefuted: false,
    ...aboutContender(conduct, field),
    behaviour: field.behaviours.get(conduct),
    features,
  };
}

function weigh(features: Features, weights: Features): number {
  const terms = Object.entries({ intercept: 1, ...features });
  const logOdds = terms.reduce((total, [name, value]) => total + value * (weights[name] ?? 0), 0);
  return rounded(sigmoid(logOdds), 6);
}
