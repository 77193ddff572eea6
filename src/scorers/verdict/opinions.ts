/** Everything that one judge is asked about one task. */

import { addToGroup } from "../../base/group-by.js";
import { shorten } from "../../base/text.js";
import type { Sample } from "../../records/sample.js";
import type { Opinion, Score } from "../../records/score.js";
import { mean, rounded, tidy } from "../../stats/describe.js";
import { lotOf, shuffled } from "../../stats/random.js";
import type { Asker } from "../asker.js";
import type { Evidence, TaskEvidence } from "../evidence/findings.js";
import { findDispute, likeliestOption, type Ruling, ruleOn, voteOn } from "./disputes.js";
import type { Grader } from "./grading.js";
import { checkAgainst, proposeAndTry, type TestsResult, type TriedProposal } from "./proposals.js";

/** Of samples that behave alike, this many are read, and the rest share their grades. */
const MOST_READ_ALIKE = 4;
const MOST_DISPUTES = 2;
const LONGEST_REASON = 600;

export interface OpenTask {
  /** Without their tests, references and labels. */
  samples: Sample[];
  task: TaskEvidence;
  /** The positions of the samples that evidence has not settled. */
  open: number[];
}

export interface Opinions {
  /** By position. */
  bySample: Map<number, Opinion>;
  rulings: Ruling[];
}

export async function gatherOpinions(
  asker: Asker,
  given: OpenTask,
  grade: Grader,
  seed: number,
): Promise<Opinions> {
  const { samples, task, open } = given;
  const running = open.filter((at) => task.samples[at]?.obstacle === undefined);
  const problem = samples[running[0] ?? -1]?.problem;
  const [rulings, tried] =
    problem === undefined
      ? [[], []]
      : await Promise.all([
          settleDisputes(asker, problem, given, seed),
          proposeIfWorthIt(asker, problem, given),
        ]);

  const bySample = new Map<number, Opinion>();
  const readGroup = async (group: number[]): Promise<void> => {
    const codeOf = (at: number): string => (samples[at] as Sample).code;
    const programs = shuffled([...new Set(group.map(codeOf))], (code) => lotOf(seed, code));
    const read = async (code: string): Promise<[string, Score | undefined]> => {
      const at = group.find((member) => codeOf(member) === code) as number;
      const found = [checkAgainst(tried, at)?.fact ?? [], (task.samples[at] as Evidence).facts].flat();
      return [code, await grade(asker, samples[at] as Sample, found)];
    };
    const grades = new Map(await Promise.all(programs.slice(0, MOST_READ_ALIKE).map(read)));
    for (const at of group) {
      const alike = [...grades].flatMap(([code, score]) =>
        code === codeOf(at) ? [] : (gradeIn(score) ?? []),
      );
      bySample.set(at, formOpinion(at, grades.get(codeOf(at)), alike, rulings, checkAgainst(tried, at)));
    }
  };
  await Promise.all(groupByBehaviour(given, tried).map(readGroup));
  return { bySample, rulings };
}

/** From 0 to 4. Token probabilities say more than the one number that was written. */
export function gradeIn(score: Score | undefined): number | undefined {
  return score?.expected ?? score?.value ?? undefined;
}

function groupByBehaviour({ samples, task, open }: OpenTask, tried: TriedProposal[]): number[][] {
  const groups = new Map<string, number[]>();
  for (const at of open) {
    const { language, problem } = samples[at] as Sample;
    const { stage, behaviour } = task.samples[at] as Evidence;
    // Samples that were never compared on a new input are not known to be alike.
    const likeness = stage === "new inputs" ? behaviour : undefined;
    const key = JSON.stringify([language, problem, likeness ?? `only ${at}`, checkAgainst(tried, at)?.fact]);
    addToGroup(groups, key, at);
  }
  return [...groups.values()];
}

async function settleDisputes(
  asker: Asker,
  problem: string,
  { task, open }: OpenTask,
  seed: number,
): Promise<Ruling[]> {
  const isOpen = new Set(open);
  const disputes = task.disputes
    .flatMap((trial) => findDispute(trial, seed) ?? [])
    .filter(({ options }) => options.some(({ samples }) => samples.some((at) => isOpen.has(at))))
    .slice(0, MOST_DISPUTES);
  const rulings = await Promise.all(disputes.map((dispute) => ruleOn(asker, problem, dispute)));
  return rulings.filter((ruling) => ruling !== undefined);
}

/** Where examples and other samples both exist, they are the better tests. */
async function proposeIfWorthIt(asker: Asker, problem: string, { task }: OpenTask): Promise<TriedProposal[]> {
  const { specification } = task;
  const hasExamples =
    specification.form !== "none" &&
    specification.examples.some(
      (example) => ("args" in example ? example.expected : example.output) !== undefined,
    );
  return hasExamples && task.programs > 1 ? [] : proposeAndTry(asker, problem, task);
}

function formOpinion(
  at: number,
  own: Score | undefined,
  alike: number[],
  rulings: Ruling[],
  tests: TestsResult | undefined,
): Opinion {
  const votes = rulings.flatMap((ruling) => {
    const vote = voteOn(ruling, at);
    return vote === undefined ? [] : [{ ruling, vote }];
  });
  // One wrong result makes a program wrong, however many others are right.
  const [worst] = votes.sort((a, b) => a.vote - b.vote);
  const remarks = [worst && aboutRuling(worst.ruling, at), tests?.fact, aboutGrade(own, alike)];
  return {
    grade: gradeIn(own),
    cause: own?.cause,
    repeats: own?.repeats,
    alike: alike.length > 0 ? alike : undefined,
    outputs: worst && tidy(worst.vote),
    tests: tests?.vote,
    reason: remarks.filter(Boolean).join(" "),
  };
}

function aboutRuling(ruling: Ruling, at: number): string {
  const { trial, options } = ruling;
  const own = options.find(({ samples }) => samples.includes(at));
  const chosen = options[likeliestOption(ruling)];
  if (chosen === own) return `For \`${trial.shown}\` the judge expects ${own?.shown}, which it gives.`;
  return `For \`${trial.shown}\` it gives ${own?.shown}, but the judge expects ${chosen?.shown ?? "something else"}.`;
}

function aboutGrade(own: Score | undefined, alike: number[]): string | undefined {
  const reason = shorten(own?.reason ?? "", LONGEST_REASON);
  if (own && own.value !== null) return `Graded ${rounded(own.value, 1)} of 4: ${reason}`;
  if (alike.length > 0)
    return `The judge grades samples that behave like it ${rounded(mean(alike), 1)} of 4.`;
  return own && `The judge gave no grade: ${reason}`;
}
