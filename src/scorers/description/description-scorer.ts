/** The `description` metric: a rubric that is shown a sample's specification of a diagram in place of its code. */

import { packagePath } from "../../base/paths.js";
import { guessLanguage } from "../../languages/guess.js";
import { referenceDescriptionOf } from "../../records/description.js";
import type { Sample } from "../../records/sample.js";
import { unscored } from "../../records/score.js";
import { columnOf } from "../../records/tests/test-columns.js";
import { finalAnswer } from "../../replies/chat/final-answer.js";
import { CHOICE } from "../../runs/options.js";
import type { SampleScorer } from "../../runs/scorer.js";
import { loadRubricScorer, type RubricOptions } from "../rubric/rubric-scorer.js";
import { measureSeparation } from "./separation.js";

export async function descriptionScorer(options: RubricOptions & { seed?: number }): Promise<SampleScorer> {
  const rubric = await loadRubricScorer(packagePath("rubrics", "description.yaml"), options);
  return {
    ...rubric,
    needs: [],
    lacks: (sample) => (findReference(sample) === undefined ? "reference_description" : undefined),
    score(sample, context) {
      const code = findDescription(sample);
      if (code === undefined)
        return unscored("missing_field", "This sample's pipeline writes no description.");
      const reference = [findReference(sample) as string];
      return rubric.score({ ...sample, code, reference, language: undefined, patch: undefined }, context);
    },
    finish: (scored) => measureSeparation(scored(), options.seed ?? CHOICE.seed.default),
  };
}

/** A sample with no description beside its code is taken to be one, unless `generate` says that it is code. */
function findDescription(sample: Sample): string | undefined {
  const stated = sample.columns.diagram_description ?? columnOf(sample, ["diagram_description"]);
  if (typeof stated === "string") return stated;
  return sample.columns.pipeline === undefined ? finalAnswer(sample.raw) : undefined;
}

/** `reference` serves too, where it is prose and not the task's solution. */
function findReference(sample: Sample): string | undefined {
  const isProse = (text: string): boolean => guessLanguage(text) === undefined;
  return referenceDescriptionOf(sample) ?? sample.reference?.find(isProse);
}
