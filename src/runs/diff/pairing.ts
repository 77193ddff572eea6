/** Which samples of two runs stand against each other. */
import { AssizeError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { count, shorten } from "../../base/text.js";
import type { Scale } from "../scorer.js";
import { type ModelPair, pairModels } from "./model-pairs.js";
import type { Side } from "./side.js";

const MOST_NAMES = 5;

/** The positions of one task's samples by one model, in each run. */
export interface Match {
  /** Its name in the later run. */
  model: string;
  before: number[];
  after: number[];
}

export interface Pairing {
  /** Every task of the earlier run that the later one should have, with its matches. */
  tasks(): Generator<[string, Match[]]>;
  /** How many models are compared. */
  models: number;
  /** Whether a model of the earlier run is left out. */
  lacksModels: boolean;
  notes: string[];
}

/** The metrics that can be compared. It refuses runs that have none. */
export function sharedMetrics(before: Side, after: Map<string, { scale?: Scale }>): string[] {
  const shared = [...after.keys()].filter((name) => before.metrics.has(name));
  if (shared.length === 0)
    throw new AssizeError(
      `The runs share no metric: ${before.folder} has ${listed(before.metrics.keys())}, and the other has ${listed(after.keys())}. Score both with the same -m.`,
    );
  const range = (scale?: Scale): string => (scale ? `${scale.min} to ${scale.max}` : "none");
  for (const name of shared) {
    const [old, current] = [before.metrics, after].map((metrics) => range(metrics.get(name)?.scale));
    if (old !== current)
      throw new AssizeError(
        `The scale of ${name} is ${old} in ${before.folder}, and ${current} in the other run. Score both with the same version of it.`,
      );
  }
  return shared;
}

/** It refuses runs that have no task in common. */
export function checkSharedTasks(before: Side, afterHas: (task: string) => boolean): void {
  for (const task of before.tasks.keys()) if (afterHas(task)) return;
  throw new AssizeError(
    `The runs share no task, so nothing can be paired. Those of ${before.folder} are ${listed(before.tasks.keys())}. Give the samples of both the same task_id.`,
  );
}

export function pair(before: Side, after: Side): Pairing {
  checkSharedTasks(before, (task) => after.tasks.has(task));
  const pairs = pairModels(before, after);
  const unpaired = (side: Side, run: keyof ModelPair): Set<string> => {
    const paired = new Set(pairs.flatMap((each) => each[run]));
    return new Set(side.models.filter((model) => !paired.has(model)));
  };
  const models = { gone: unpaired(before, "before"), added: unpaired(after, "after") };
  const notes = pairs
    .filter((each) => each.before[0] !== each.after[0])
    .map((each) => `The samples of ${listed(each.after)} are compared with those of ${listed(each.before)}.`);
  if (hasSkipped(after) && models.gone.size > 0) {
    notes.push(
      `Missing from the later run, which skipped rows, so it counts against the gate: ${count(models.gone.size, "model")} (${listed(models.gone)}).`,
    );
    pairs.push(...[...models.gone].map((model) => ({ before: [model], after: [] })));
    models.gone.clear();
  }
  return {
    tasks: () => matchesByTask(before, after, pairs),
    models: pairs.length,
    lacksModels: models.gone.size > 0,
    notes: [...notes, ...leftOut("model", models), ...notesOn(before, after)],
  };
}

function* matchesByTask(before: Side, after: Side, pairs: ModelPair[]): Generator<[string, Match[]]> {
  const named = pairs.map((each) => ({ ...each, model: listed(each.after) || listed(each.before) }));
  const [ofBefore, ofAfter] = (["before", "after"] as const).map((run) =>
    groupBy(
      named.flatMap((each) => each[run].map((name) => ({ name, model: each.model }))),
      ({ name }) => name,
    ),
  );
  for (const [task, positions] of before.tasks) {
    const matches = new Map<string, Match>();
    for (const position of positions)
      for (const { model } of ofBefore?.get(before.models[position] as string) ?? []) {
        const match = matches.get(model) ?? { model, before: [], after: [] };
        matches.set(model, match);
        match.before.push(position);
      }
    for (const position of after.tasks.get(task) ?? [])
      for (const { model } of ofAfter?.get(after.models[position] as string) ?? [])
        matches.get(model)?.after.push(position);
    const expected = [...matches.values()].filter((match) => !isChoice(after) || match.after.length > 0);
    if (expected.length > 0) yield [task, expected];
  }
}

/** Whether the run may have fewer samples than before because some rows were invalid. */
export function hasSkipped(side: Side): boolean {
  return (side.summary.skipped?.length ?? 0) > 0 && !isChoice(side);
}

/** Whether the run was cut down on purpose, with `--sample` or `--limit`. */
function isChoice({ summary }: Side): boolean {
  return summary.settings?.sample !== undefined || summary.settings?.limit !== undefined;
}

function notesOn(before: Side, after: Side): string[] {
  const tasks = exclusive(before.tasks, after.tasks);
  const notes = leftOut("metric", exclusive(before.metrics, after.metrics));
  if (!isChoice(after) && tasks.gone.size > 0) {
    notes.push(
      `Missing from the later run, which counts against the gate: ${count(tasks.gone.size, "task")} (${listed(tasks.gone)}).`,
    );
    tasks.gone.clear();
  }
  notes.push(...leftOut("task", tasks));
  const [old, current] = [before, after].map(({ summary }) =>
    listed(Object.keys(summary.usage?.judges ?? {}).sort()),
  );
  if (old !== current)
    notes.push(
      `The judge changed from ${old || "none"} to ${current || "none"}, so a change may be the judge's and not the code's.`,
    );
  if (before.summary.status === "incomplete")
    notes.push("The earlier run is incomplete. Only what it scored is compared.");
  return notes;
}

interface Exclusive {
  gone: Set<string>;
  added: Set<string>;
}
type Names = Pick<ReadonlySet<string>, "has" | "keys">;

function exclusive(before: Names, after: Names): Exclusive {
  const only = (own: Names, other: Names): Set<string> =>
    new Set([...own.keys()].filter((name) => !other.has(name)));
  return { gone: only(before, after), added: only(after, before) };
}

function leftOut(noun: string, { gone, added }: Exclusive): string[] {
  return Object.entries({ earlier: gone, later: added })
    .filter(([, names]) => names.size > 0)
    .map(
      ([run, names]) =>
        `Only in the ${run} run, and not compared: ${count(names.size, noun)} (${listed(names)}).`,
    );
}

function listed(names: Iterable<string>): string {
  const all = [...names];
  const first = all.slice(0, MOST_NAMES).map((name) => shorten(name, 200));
  return [...first, ...(all.length > MOST_NAMES ? ["…"] : [])].join(", ");
}
