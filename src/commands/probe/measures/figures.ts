/** From observations to each probe's shifts, flip rates and verdict. */
import { type Statistic, undefinedBecause } from "../../../stats/bootstrap.js";
import { clusteredMean } from "../../../stats/clustered-mean.js";
import { rounded, sum, tidy } from "../../../stats/describe.js";
import { holm, SIGNIFICANCE } from "../../../stats/paired-tests.js";
import type { Group, GroupFigures, Movement, Probed, ProbeFigures } from "../summary.js";
import { isIn, smallestP, testForBias } from "./bias-test.js";
import {
  byTask,
  type Complete,
  hasExpected,
  isComplete,
  isMostlySilent,
  type Observation,
} from "./observation.js";

type Finding = Pick<ProbeFigures, "verdict" | "p" | "p_holm" | "strongest">;

/** `byProbe` holds all that was seen of one metric or judge. */
export function measureProbes(
  byProbe: Map<string, Observation[]>,
  seed: number,
): Pick<Probed, "biased" | "probes"> {
  const findings = findBiases(byProbe, seed);
  const probes = [...byProbe].map(([name, observations]): [string, ProbeFigures] => {
    const ofGroup = (group: Group): GroupFigures | undefined => {
      const own = observations.filter((each) => isIn(group, each));
      return own.length > 0 ? groupFigures(own, seed) : undefined;
    };
    const all = groupFigures(observations, seed);
    const isKept = ({ original, edited }: Observation): number =>
      Number(original !== null && edited?.verdict === original.verdict);
    const unchanged = meanByTask(observations, isKept, seed);
    return [
      name,
      {
        ...(findings.get(name) as Finding),
        unchanged,
        all,
        right: ofGroup("right"),
        wrong: ofGroup("wrong"),
      },
    ];
  });
  return {
    biased: probes.filter(([, { verdict }]) => verdict === "biased").map(([name]) => name),
    probes: Object.fromEntries(probes),
  };
}

export function findBiases(byProbe: Map<string, Observation[]>, seed: number): Map<string, Finding> {
  const findings = new Map<string, Finding>();
  const tests = [...byProbe].flatMap(([name, observations]) => {
    const isSilent = isMostlySilent(observations);
    findings.set(name, { verdict: isSilent ? "no_verdict" : "too_few", p: null, p_holm: null });
    const judged = observations.filter(({ original }) => original);
    const tasks = tasksIn(observations.filter(isComplete));
    return judged.length > 0 ? [{ name, tasks, isSilent, ...testForBias(judged, seed) }] : [];
  });
  const adjusted = holm(tests.map(({ p }) => p));
  for (const [at, { name, tasks, isSilent, p, strongest }] of tests.entries()) {
    const chances = { p: tidy(p), p_holm: tidy(adjusted[at] as number) };
    const couldShow = smallestP(tasks) * tests.length <= SIGNIFICANCE;
    findings.set(
      name,
      chances.p_holm <= SIGNIFICANCE
        ? { verdict: "biased", ...chances, strongest }
        : { verdict: isSilent ? "no_verdict" : couldShow ? "not_shown" : "too_few", ...chances },
    );
  }
  return findings;
}

function groupFigures(observations: Observation[], seed: number): GroupFigures {
  const complete = observations.filter(isComplete);
  const lost = (arm: "edited" | "repeat"): number =>
    observations.filter((each) => each.original && !each[arm]).length;
  return {
    n: complete.length,
    tasks: tasksIn(complete),
    no_verdict: lost("edited"),
    ...movement(complete, "edited", seed),
    noise: { no_verdict: lost("repeat"), ...movement(complete, "repeat", seed) },
  };
}

function movement(complete: Complete[], arm: "edited" | "repeat", seed: number): Movement {
  const weighted = complete.filter(hasExpected);
  return {
    shift: meanByTask(complete, (each) => each[arm].value - each.original.value, seed),
    expected_shift:
      weighted.length > 0
        ? meanByTask(
            weighted,
            (each) => (each[arm].expected as number) - (each.original.expected as number),
            seed,
          )
        : undefined,
    flip_rate: meanByTask(complete, (each) => Number(each[arm].verdict !== each.original.verdict), seed),
  };
}

export function meanByTask<Row extends { task: string }>(
  rows: Row[],
  measure: (row: Row) => number,
  seed: number,
): Statistic {
  const tasks = byTask(rows);
  if (tasks.length === 0) return undefinedBecause("Nothing has a verdict both before and after.");
  const sums = tasks.map((own) => sum(own.map(measure)));
  // The noise of a deterministic judge is all zeros, which need no resampling.
  if (tasks.length > 1 && sums.every((total) => total === 0)) return { value: 0, low: 0, high: 0 };
  const { mean, low, high } = clusteredMean({ sums, counts: tasks.map(({ length }) => length) }, seed);
  return { value: mean && rounded(mean, 9), low: low && rounded(low, 9), high: high && rounded(high, 9) };
}

function tasksIn(observations: Observation[]): number {
  return new Set(observations.map(({ task }) => task)).size;
}
