/** Whether an edit moves a judge one way, by more than asking it again does. */
import { sum } from "../../../stats/describe.js";
import { seededRandom } from "../../../stats/random.js";
import { type Group, MEASURES, type Measure, type ProbeFigures } from "../summary.js";
import { byTask, hasExpected, isComplete, type Observation } from "./observation.js";

const MOST_DRAWS = 2 ** 14;
/** Besag and Clifford's rule: once this many draws are as extreme, more would not make the p small. */
const ENOUGH_HITS = 200;
/** Smaller differences are the rounding of arithmetic. */
const ROUNDING = 1e-9;

export interface BiasTest {
  p: number;
  strongest?: ProbeFigures["strongest"];
}

interface Series {
  group: Group;
  measure: Measure;
  /** For each task, scaled so that every series counts alike. */
  differences: number[];
}

const DIFFERENCES: Record<Measure, (observation: Observation) => number> = {
  shift: (each) => (isComplete(each) ? each.edited.value - each.repeat.value : 0),
  expected_shift: (each) =>
    isComplete(each) && hasExpected(each)
      ? (each.edited.expected as number) - (each.repeat.expected as number)
      : 0,
  no_verdict: ({ original, repeat, edited }) => (original ? Number(!edited) - Number(!repeat) : 0),
};

/**
 * With no bias, an edit and a repeat are two draws from one distribution, so each task's difference between them is as
 * likely to have either sign. Right and wrong code can move opposite ways, `expected` can move where the score does
 * not, and an edit can silence the judge. The statistic is the largest of them all under the same flips of sign, which makes them one test.
 */
export function testForBias(observations: Observation[], seed: number): BiasTest {
  const series = makeSeries(observations);
  const [strongest] = series.toSorted((a, b) => Math.abs(sum(b.differences)) - Math.abs(sum(a.differences)));
  if (!strongest) return { p: 1 };
  const { group, measure, differences } = strongest;
  const total = sum(differences);
  const moved = [...differences.keys()].filter((task) => series.some((each) => each.differences[task] !== 0));
  const columns = series.map((each) => moved.map((task) => each.differences[task] as number));
  return {
    p: chanceOfReaching(Math.abs(total) - ROUNDING, columns, seed),
    strongest: { group, measure, direction: total > 0 ? "up" : "down" },
  };
}

/** The p of a judge that moves the same way on every one of so many tasks. */
export function smallestP(tasks: number): number {
  return Math.max(2 ** (1 - tasks), 1 / MOST_DRAWS);
}

export function isIn(group: Group, { isRight }: { isRight: boolean | undefined }): boolean {
  return group === "all" || isRight === (group === "right");
}

function makeSeries(observations: Observation[]): Series[] {
  const tasks = byTask(observations);
  const series: Series[] = [];
  for (const measure of MEASURES) {
    for (const group of ["wrong", "right", "all"] as const) {
      const totals = tasks
        .map((own) => sum(own.filter((each) => isIn(group, each)).map(DIFFERENCES[measure])))
        .map((total) => (Math.abs(total) < ROUNDING ? 0 : total));
      const length = Math.sqrt(sum(totals.map((total) => total ** 2)));
      if (length > 0) series.push({ group, measure, differences: totals.map((total) => total / length) });
    }
  }
  return series;
}

/** Over every way to flip the tasks' signs if there are few, and else over random ones. */
function chanceOfReaching(observed: number, columns: number[][], seed: number): number {
  const signs = new Float64Array(columns[0]?.length ?? 0);
  const reaches = (): boolean =>
    columns.some((column) => {
      let total = 0;
      for (let task = 0; task < signs.length; task++)
        total += (signs[task] as number) * (column[task] as number);
      return Math.abs(total) >= observed;
    });
  const isExact = 2 ** signs.length <= MOST_DRAWS;
  const draws = isExact ? 2 ** signs.length : MOST_DRAWS - 1;
  const random = seededRandom(seed);
  let hits = 0;
  for (let draw = 0; draw < draws; draw++) {
    for (let task = 0; task < signs.length; task++)
      signs[task] = (isExact ? (draw >> task) & 1 : random() < 0.5) ? 1 : -1;
    if (reaches()) hits++;
    if (!isExact && hits === ENOUGH_HITS) return hits / (draw + 1);
  }
  return isExact ? hits / draws : (hits + 1) / (draws + 1);
}
