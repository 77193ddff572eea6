/** The tasks that moved most, each with a sample from both runs. */
import { groupBy } from "../../base/group-by.js";
import { type ComparedRuns, pickValues } from "./compare-runs.js";
import type { Match } from "./pairing.js";
import type { SideSample } from "./side.js";
import { difference, type TaskChange, type Values } from "./task-change.js";

const TASKS_PER_LIST = 20;
const DIRECTIONS = ["worse", "lost", "better"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Example extends TaskChange {
  /** Where several models are compared: the one whose change this is. */
  model?: string;
  samples: { before?: SideSample; after?: SideSample };
  /** Whether a run has further samples of the task. */
  hasOthers: boolean;
}

type Moved = Omit<Example, "samples" | "hasOthers">;

export interface ExampleList {
  metric: string;
  direction: Direction;
  total: number;
  /** How many larger changes come before these. */
  skipped: number;
  examples: Example[];
}

/** Largest changes first. `page` counts from 0. */
export async function exampleLists(runs: ComparedRuns, page = 0): Promise<ExampleList[]> {
  const skipped = page * TASKS_PER_LIST;
  const chosen = [...runs.changes].flatMap(([metric, changes]) =>
    DIRECTIONS.map((direction) => {
      const { models = {} } = runs.diff.metrics[metric] ?? {};
      // The model that the verdict is about comes before the others' noise.
      const isTelling = (model = ""): number => Number(models[model]?.change.verdict === direction);
      const moved = changes
        .flatMap((change) =>
          change.models
            ? Array.from(change.models, ([model, own]): Moved => ({ ...own, model }))
            : [change as Moved],
        )
        .map((change) => ({ change, size: measureMove(change, direction) }))
        .filter(({ size }) => size > 0)
        .sort((a, b) => isTelling(b.change.model) - isTelling(a.change.model) || b.size - a.size)
        .map(({ change }) => change);
      const ofTasks = Array.from(groupBy(moved, ({ task }) => task).values(), ([first]) => first as Moved);
      return {
        metric,
        direction,
        total: ofTasks.length,
        changes: ofTasks.slice(skipped, skipped + TASKS_PER_LIST),
      };
    }),
  );
  const wanted = new Set(chosen.flatMap(({ changes }) => changes.map(({ task }) => task)));
  const matches = new Map<string, Match[]>();
  for (const [task, ofTask] of runs.pairing.tasks()) if (wanted.has(task)) matches.set(task, ofTask);

  const lists: ExampleList[] = [];
  for (const { changes, ...list } of chosen.filter(({ changes }) => changes.length > 0)) {
    const values = pickValues(list.metric, runs.before, runs.after);
    const examples: Example[] = [];
    for (const change of changes) {
      const match = matches.get(change.task)?.find(({ model }) => model === (change.model ?? model)) as Match;
      const { before, after } = mostTelling(match, values, list.direction);
      const samples = {
        before: before === undefined ? undefined : await runs.before.sample(before),
        after: after === undefined ? undefined : await runs.after.sample(after),
      };
      const hasOthers = match.before.length > 1 || match.after.length > 1;
      examples.push({ ...change, samples, hasOthers });
    }
    lists.push({ ...list, skipped, examples });
  }
  return lists;
}

function measureMove({ before, after, hasLost }: TaskChange, direction: Direction): number {
  if (direction === "lost") return Number(hasLost);
  return after === null ? 0 : difference(before, after) * (direction === "better" ? 1 : -1);
}

/** The two samples that lie furthest apart in that direction. */
function mostTelling(
  match: Match,
  values: Values,
  direction: Direction,
): { before?: number; after?: number } {
  const sign = direction === "better" ? 1 : -1;
  return {
    before: highest(match.before, (position) => -sign * (values.before[position] as number)),
    after: highest(match.after, (position) => {
      const value = values.after[position] as number;
      return direction === "lost" ? Number(Number.isNaN(value)) : sign * value;
    }),
  };
}

/** NaN is lowest. */
function highest<T>(items: T[], worth: (item: T) => number): T | undefined {
  let best = { item: items[0], value: Number.NEGATIVE_INFINITY };
  for (const item of items) {
    const value = worth(item);
    if (value > best.value) best = { item, value };
  }
  return best.item;
}
