/** The fewest tests that meet every requirement, and of those the cheapest. */
import type { Highs } from "highs";
import { overlap, type TestSet, testsIn, toTestSet } from "../matrix/test-set.js";

/** The solver is bounded by counts and not by time, so that it gives the same cover on every machine. */
const MOST_CELLS = 20_000;
const MOST_NODES = 200;
const MOST_REQUIREMENTS_TO_COMPARE = 3000;

export interface Cover {
  tests: number[];
  /** No cover has fewer tests. */
  isExact: boolean;
}

/** A test, and the requirements that it meets. */
interface Candidate {
  test: number;
  meets: number[];
}

let solver: Promise<Highs> | undefined;

export async function findCover(given: TestSet[], costs: number[], isGreedy = false): Promise<Cover> {
  const requirements = withoutImplied(given);
  const candidates = candidatesFor(requirements, costs);
  const greedy = greedyCover(requirements, candidates);
  if (greedy.length <= 1) return { tests: greedy, isExact: true };
  const cells = candidates.reduce((total, { meets }) => total + meets.length, 0);
  const exact =
    isGreedy || cells > MOST_CELLS ? undefined : await exactCover(requirements.length, candidates, costs);
  return { tests: exact ?? greedy, isExact: exact !== undefined };
}

/** Whatever meets a requirement also meets any that has all its tests and more. */
function withoutImplied(requirements: TestSet[]): TestSet[] {
  if (requirements.length > MOST_REQUIREMENTS_TO_COMPARE) return requirements;
  const kept: TestSet[] = [];
  // A set is never a larger number than one that holds it.
  for (const tests of requirements.toSorted((a, b) => (a < b ? -1 : 1)))
    if (!kept.some((other) => (other & tests) === other)) kept.push(tests);
  return kept;
}

/** The cheapest first. Of tests that meet the same requirements, only the cheapest. */
function candidatesFor(requirements: TestSet[], costs: number[]): Candidate[] {
  const all = costs.map((_, test): Candidate => ({ test, meets: [] }));
  for (const [requirement, tests] of requirements.entries())
    for (const test of testsIn(tests)) all[test]?.meets.push(requirement);
  const distinct = new Map<string, Candidate>();
  for (const candidate of all.sort((a, b) => (costs[a.test] as number) - (costs[b.test] as number))) {
    const key = String(candidate.meets);
    if (key !== "" && !distinct.has(key)) distinct.set(key, candidate);
  }
  return [...distinct.values()];
}

function greedyCover(requirements: TestSet[], candidates: Candidate[]): number[] {
  const unmet = new Set(requirements.keys());
  let chosen: number[] = [];
  while (unmet.size > 0) {
    const gains = candidates.map(({ meets }) => meets.filter((each) => unmet.has(each)).length);
    const best = candidates[gains.indexOf(gains.reduce((a, b) => Math.max(a, b)))] as Candidate;
    chosen.push(best.test);
    for (const requirement of best.meets) unmet.delete(requirement);
  }
  // Later picks may have made an early one needless.
  for (const test of [...chosen]) {
    const others = chosen.filter((other) => other !== test);
    const set = toTestSet(others);
    if (requirements.every((tests) => overlap(tests, set))) chosen = others;
  }
  return chosen;
}

async function exactCover(
  requirements: number,
  candidates: Candidate[],
  costs: number[],
): Promise<number[] | undefined> {
  solver ??= import("highs").then(({ default: load }) => (load as unknown as () => Promise<Highs>)());
  const name = ({ test }: Candidate): string => `t${test}`;
  const rows = Array.from({ length: requirements }, (): string[] => []);
  for (const candidate of candidates)
    for (const requirement of candidate.meets) rows[requirement]?.push(name(candidate));
  // One test more outweighs any saving in cost.
  const costOf = ({ test }: Candidate): number => Math.round(4 * Math.log2(1 + (costs[test] as number)));
  const perTest = 1 + requirements * costOf(candidates.at(-1) as Candidate);
  const problem = [
    "Minimize",
    candidates.map((candidate) => `${perTest + costOf(candidate)} ${name(candidate)}`).join("\n+ "),
    "Subject To",
    ...rows.map((names) => `${names.join("\n+ ")} >= 1`),
    "Binary",
    ...candidates.map(name),
    "End",
  ].join("\n");
  const solution = (await solver).solve(problem, {
    output_flag: false,
    mip_rel_gap: 0,
    mip_max_nodes: MOST_NODES,
  });
  if (solution.Status !== "Optimal") return undefined;
  return candidates
    .filter((each) => (solution.Columns[name(each)]?.Primal ?? 0) > 0.5)
    .map(({ test }) => test);
}
