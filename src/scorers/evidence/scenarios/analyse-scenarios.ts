/** From what was seen in scenarios to each program's evidence. It runs nothing. */
import { groupBy } from "../../../base/group-by.js";
import { numbering } from "../../../base/lists.js";
import { OF_SCENARIOS } from "../../../records/signs.js";
import { LEAST_UNPROVED, unproved, weigh } from "../analyse.js";
import type { Features } from "../features.js";
import type { Evidence } from "../findings.js";
import { aboutProblem } from "../wording.js";
import { breachesOf } from "./breaches.js";
import { compareWithOriginal } from "./changes.js";
import { type Standing, standingsOf, type Voter } from "./disputes.js";
import { type Case, featuresOf } from "./features.js";
import { habitsOf, hasRun } from "./habits.js";
import { examplesOf, meetingWith, missesOf } from "./misses.js";
import { aboutCase, aboutNothing } from "./reasons.js";
import type { Run, Seen } from "./seen.js";
import { NO_TRACE } from "./shapes.js";
import { WEIGHTS } from "./weights.js";

/** The weight of a vote by a program that is known to be wrong somewhere. */
const DISCREDITED = 0.45;
/** Each program is held against no more than so many, so that time grows linearly. */
const MOST_COMPARED = 20;

interface Program {
  run: Run;
  copies: Run[];
  samples: number;
}

export function analyseScenarios(seen: Seen): Map<Run, Evidence> {
  const programs = programsOf(seen);
  const cases = casesOf(programs, seen);
  const features = featuresOf(cases, seen);
  const found = new Map<Run, Evidence>();
  const numberOf = numbering<Run>();
  for (const [at, own] of cases.entries()) {
    const like = cases.find(({ run }) => !own.standing.differences.has(run)) ?? own;
    const evidence = {
      ...evidenceOf(own, cases, features[at] as Features, seen),
      behaviour: numberOf(like.run),
    };
    for (const run of programs[at]?.copies ?? []) found.set(run, evidence);
  }
  for (const run of seen.runs) {
    const words = run.breach
      ? { reason: run.breach, facts: [run.breach] }
      : run.problem && aboutProblem(run.problem);
    if (words) found.set(run, { probability: 0, stage: "code", isRefuted: true, ...words, features: {} });
  }
  return found;
}

/** Those that load. Copies are built alike and behave alike, and each model's copies are one sample. */
function programsOf({ runs, models }: Seen): Program[] {
  const keys = new Map(
    [...new Set(runs)].map((run) => [run, JSON.stringify([run.inspection.skeleton, run.breach, run.lines])]),
  );
  const loaded = [...runs.keys()].filter((at) => runs[at]?.problem === undefined);
  // Their order is the same however the samples came.
  const copies = [...groupBy(loaded, (at) => keys.get(runs[at] as Run) as string)].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  return copies.map(([, positions]) => ({
    run: runs[positions[0] as number] as Run,
    copies: positions.map((at) => runs[at] as Run),
    samples: new Set(positions.map((at) => models[at])).size,
  }));
}

function casesOf(programs: Program[], seen: Seen): Case[] {
  const examples = examplesOf(seen);
  const metBy = (run: Run): number =>
    examples.filter((example) => meetingWith(example, run, seen) === "met").length;
  const met = new Map(programs.map(({ run }) => [run, metBy(run)]));
  const best = [...met].sort(([, a], [, b]) => b - a).map(([run]) => run);
  const departuresOf = compareWithOriginal(best, seen);
  const known = programs.map(({ run, samples }) => {
    const others = best.filter((other) => other !== run).slice(0, MOST_COMPARED);
    const faults = [
      ...missesOf(run, others, examples, seen),
      ...breachesOf(run, others, seen),
      ...departuresOf(run),
    ];
    const isFaulty = faults.some(
      ({ isProof, name }) => isProof || (name !== "missedByAll" && name !== "neverRaises"),
    );
    return {
      run,
      samples,
      faults: faults.sort((a, b) => Number(b.isProof) - Number(a.isProof)),
      isDiscredited: isFaulty || run.breach !== undefined || run.inspection.isHollow,
      met: met.get(run) as number,
      tried: examples.filter((example) => meetingWith(example, run, seen)).length,
      habits: habitsOf(run, seen),
    };
  });
  const voters = known.map(
    ({ run, samples, isDiscredited }): Voter => ({
      run,
      samples,
      weight: samples * (isDiscredited ? DISCREDITED : 1),
    }),
  );

  const before =
    seen.original && seen.demands.change === "refactoring"
      ? [{ run: seen.original, samples: 1, weight: 1 }]
      : [];
  const standings = standingsOf([...voters, ...before], seen);
  return known.map((each) => ({ ...each, standing: standings.get(each.run) as Standing }));
}

function evidenceOf(own: Case, cases: Case[], features: Features, seen: Seen): Evidence {
  const { run, faults, met, standing } = own;
  const isRefuted = faults.some(({ isProof }) => isProof);
  const words = { ...aboutCase(own, cases, seen), isRefuted };
  const runs = hasRun(run, seen);
  const hasFlaw = run.inspection.isHollow || (run.inspection.undefinedNames.length > 0 && !runs);
  // Starter code leaves no doubt about how it is called, but its examples may be slow.
  const failsOwnExample =
    seen.hasStarter && !run.lines.flat().some(({ raised }) => raised?.types[0] === NO_TRACE.timeout);
  const isFaulted = faults.some(
    ({ name }) => name !== "missedByAll" || (runs && !seen.takesObjects) || failsOwnExample,
  );
  if (!(isRefuted || met > 0 || isFaulted || hasFlaw || standing.compared.length > 0))
    return {
      ...words,
      probability: null,
      cause: "no_evidence",
      stage: "none",
      reason: aboutNothing(run, runs, seen),
      features: {},
    };
  const weighing = { weights: WEIGHTS, wording: OF_SCENARIOS };
  return { ...words, probability: probabilityOf({ features, isRefuted }, WEIGHTS), features, weighing };
}

export function probabilityOf(
  { features, isRefuted }: Pick<Evidence, "features" | "isRefuted">,
  weights: Features,
): number {
  const probability = weigh(features, weights);
  if (isRefuted) return Math.min(probability, LEAST_UNPROVED / 4);
  return features.hollow === 1 ? probability : unproved(probability);
}
