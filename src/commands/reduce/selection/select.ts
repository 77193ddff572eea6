/** From the matrices to the tests that stay: once with every model, and once without each. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { sum } from "../../../stats/describe.js";
import { type Kind, listRequirements, type Matrix } from "../matrix/matrix.js";
import { testsIn } from "../matrix/test-set.js";
import { type Cover, findCover } from "./cover.js";
import { chooseSpare, type Spare } from "./spare.js";

/** Of a shared budget, one task may get this many times its equal share. */
const MOST_SHARES = 4;

export interface Policy {
  by: readonly Kind[];
  /** Tests beyond the base tests, for a task. */
  budget: number;
  /** The budget is a mean, and tasks get more or less by their promise. */
  isShared: boolean;
  /** A shared budget is at most this share of the tests beyond the base tests. */
  mostKept?: number;
  isGreedy: boolean;
}

export interface Choice {
  cover: Cover;
  /** The best first. */
  spare: Spare[];
}

export interface Choices {
  withAll: Choice;
  /** By model, for those that have a wrong sample of the task. The others change nothing. */
  without: Map<string, Choice>;
}

export async function choicesFor(matrix: Matrix, policy: Policy): Promise<Choices> {
  const covers = new Map<string, Cover>();
  const choose = async (known: Matrix): Promise<Choice> => {
    // Nothing here waits, which would starve Ctrl-C and the sandbox's pipes.
    await nextTurn();
    const requirements = listRequirements(known, policy.by);
    // A task cannot be left with no test at all.
    if (requirements.length === 0 && known.base === 0n)
      requirements.push((1n << BigInt(known.costs.length)) - 1n);
    const key = requirements.map((tests) => tests.toString(32)).join();
    const cover = covers.get(key) ?? (await findCover(requirements, known.costs, policy.isGreedy));
    covers.set(key, cover);
    const most = Math.ceil(policy.budget * (policy.isShared ? MOST_SHARES : 1)) - cover.tests.length;
    return { cover, spare: chooseSpare(known, policy.by, cover.tests, most) };
  };
  const without = new Map<string, Choice>();
  for (const { model, score } of matrix.samples) {
    if (score.value !== 0 || without.has(model)) continue;
    without.set(
      model,
      await choose({ ...matrix, samples: matrix.samples.filter((row) => row.model !== model) }),
    );
  }
  return { withAll: await choose(matrix), without };
}

/** The budget for suites of this size. */
export function budgetFor(matrices: Matrix[], { budget, mostKept }: Policy): number {
  if (mostKept === undefined || matrices.length === 0) return budget;
  const extra = sum(matrices.map(({ costs, base }) => costs.length - testsIn(base).length));
  return Math.min(budget, (mostKept * extra) / matrices.length);
}

/** Each task's choice, cut down to the budget. A cover is never cut. */
export function withinBudget(choices: Choice[], { budget, isShared }: Policy): Choice[] {
  if (!isShared) return choices;
  const left = choices.reduce(
    (room, { cover }) => room - cover.tests.length,
    Math.floor(budget * choices.length),
  );
  const offered = choices.flatMap(({ spare }) => spare).sort((a, b) => b.promise - a.promise);
  const taken = new Set(offered.slice(0, Math.max(0, left)));
  return choices.map(({ cover, spare }) => ({ cover, spare: spare.filter((each) => taken.has(each)) }));
}

/** With the base tests, in the task's own order. */
export function chosenTests({ cover, spare }: Choice, { base }: Matrix): number[] {
  return [...testsIn(base), ...cover.tests, ...spare.map(({ test }) => test)].sort((a, b) => a - b);
}
