/**
 * What a cohort's samples show together: who meets the examples, which inputs are valid, and who behaves alike.
 * In every count, a model's copies of a program are one sample. Another model that wrote the same is a second opinion.
 */

import { countsOf, numbering } from "../../base/lists.js";
import type { Conduct, Questions } from "./observations.js";
import { type Corrections, correctionsOf, missedBy } from "./trust.js";
import { type Votes, votesOn } from "./votes.js";

export interface Field {
  questions: Questions;
  /** The number of samples, and those of them that load and meet the trusted examples. */
  size: number;
  contenders: Conduct[];
  corrections: Corrections;
  /** The examples that some sample meets. */
  reached: Set<number>;
  /** By probe: of the contenders, and of all that load. */
  votes: Votes[];
  allVotes: Votes[];
  /** The probes with no stated result on which most contenders do not fail. */
  valid: number[];
  /** Contenders with the same number gave the same answers on all of those. */
  behaviours: Map<Conduct, number>;
  /** How many samples have each behaviour. */
  sizes: Map<number, number>;
  /** The behaviours that each sample is compared with. There are few, so that time grows linearly. */
  commonest: { example: Conduct; size: number }[];
}

const MOST_COMPARED = 40;

export function fieldOf(questions: Questions, conducts: Conduct[], models: string[]): Field {
  const { probes } = questions;
  const originals = withoutCopies(conducts, models);
  const loaded = originals.filter(({ problem }) => problem === undefined);
  // To overrule the statement takes different programs, whoever wrote them.
  const corrections = correctionsOf(questions, withoutCopies(loaded));
  const contends = (conduct: Conduct): boolean =>
    conduct.problem === undefined && missedBy(conduct, questions, corrections).length === 0;
  const contenders = loaded.filter(contends);
  const votes = probes.map((_, at) => votesOn(at, contenders));
  const valid = [...probes.keys()].filter((at) => {
    const { total, failures } = votes[at] as Votes;
    return probes[at]?.kind === "given" || (!probes[at]?.expected && total > 0 && 2 * failures <= total);
  });
  const numberOf = numbering<string>();
  const behaviours = new Map<Conduct, number>();
  for (const conduct of new Set(conducts.filter(contends))) {
    const key = JSON.stringify(valid.map((at) => conduct.answers[at]?.identity));
    behaviours.set(conduct, numberOf(key));
  }
  const sizes = countsOf(contenders.map((conduct) => behaviours.get(conduct) as number));
  const examples = new Map([...behaviours].map(([conduct, behaviour]) => [behaviour, conduct]));
  return {
    questions,
    size: originals.length,
    contenders,
    corrections,
    reached: new Set(
      [...probes.keys()].filter((at) => probes[at]?.expected && loaded.some(({ met }) => met[at])),
    ),
    votes,
    allVotes: probes.map((_, at) => votesOn(at, loaded)),
    valid,
    behaviours,
    sizes,
    commonest: [...examples]
      .map(([behaviour, example]) => ({ example, size: sizes.get(behaviour) as number }))
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST_COMPARED),
  };
}

/** Copies are built alike and behave alike. The second tells `min` from `max`, which are both mere names. */
function withoutCopies(conducts: Conduct[], models: string[] = []): Conduct[] {
  const numberOf = numbering<string>();
  const programs = new Map(
    [...new Set(conducts)].map((conduct) => {
      const { inspection, problem, answers } = conduct;
      const seen = [inspection.skeleton, problem === undefined, answers.map(({ identity }) => identity)];
      return [conduct, numberOf(JSON.stringify(seen))];
    }),
  );
  return [...new Map(conducts.map((each, at) => [`${programs.get(each)} ${models[at]}`, each])).values()];
}

/** How many other samples have this contender's behaviour. */
export function alikeWith(conduct: Conduct, { behaviours, sizes }: Field): number {
  return (sizes.get(behaviours.get(conduct) as number) as number) - 1;
}
