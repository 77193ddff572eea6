/** What a user should know of a reduction, beyond its figures. */

import { groupBy } from "../../base/group-by.js";
import { count, shorten } from "../../base/text.js";
import { slipsPastBase } from "./matrix/matrix.js";
import type { ReduceOptions } from "./options.js";
import { isReduced, type Reduction } from "./reduce-all.js";
import type { Policy } from "./selection/select.js";

const MOST_NAMED = 3;
const MOST_REASONS = 5;

export function noticesOn(
  { tasks: all }: Reduction,
  { by, budget, isShared }: Policy,
  { grow }: Pick<ReduceOptions, "grow">,
): string[] {
  const tasks = all.filter(isReduced);
  const notices: string[] = [];
  const note = (some: { taskId: string }[], say: (these: string) => string): void => {
    const names = some
      .slice(0, MOST_NAMED + 1)
      .map(({ taskId }, at) => (at < MOST_NAMED ? shorten(taskId, 80) : "…"));
    if (some.length > 0) notices.push(say(`${count(some.length, "task")} (${names.join(", ")})`));
  };

  const byReason = [
    ...groupBy(
      all.flatMap((task) => (isReduced(task) ? [] : task)),
      ({ reason }) => reason,
    ),
  ];
  for (const [reason, some] of byReason.slice(0, MOST_REASONS))
    note(some, (these) => `Left whole: ${these}. ${reason}`);
  note(
    byReason.slice(MOST_REASONS).flatMap(([, some]) => some),
    (these) => `Left whole: ${these}. summary.json says why.`,
  );

  if (by.includes("branches"))
    note(
      tasks.filter(({ matrix }) => matrix.branches.length === 0),
      (these) =>
        `No branches were measured in ${these}: the reference is missing, has none, is in a language without counters, or does not run with counters in it.`,
    );
  if (by.includes("mutants"))
    note(
      tasks.filter(({ matrix }) => matrix.mutants.length === 0),
      (these) =>
        `There are no mutants of ${these}: the reference is missing, is in a language without edits, or has nothing to change.`,
    );
  if (grow)
    note(
      tasks.filter(({ grown }) => grown === 0),
      (these) => `No input was added to ${these}: the reference is missing, or no new input was valid.`,
    );

  const cover = tasks.reduce((total, { withAll }) => total + withAll.cover.tests.length, 0);
  if (budget > 0 && isShared && cover > budget * tasks.length)
    notices.push(`The requirements need ${count(cover, "test")}, which is over the budget. They all stay.`);
  if (budget > 0 && !isShared)
    note(
      tasks.filter(({ withAll }) => withAll.cover.tests.length > budget),
      (these) => `The requirements of ${these} need more tests than the budget. They all stay.`,
    );
  if (by.includes("samples"))
    note(
      tasks.filter(({ matrix, verdicts }) =>
        matrix.samples.some((row) => slipsPastBase(row) && verdicts.get(row.seq)?.reduced.value === 1),
      ),
      (these) =>
        `A wrong sample of ${these} passes the reduced suite. No single test fails it: it ran out of the whole suite's time, or its results vary.`,
    );
  return notices;
}
