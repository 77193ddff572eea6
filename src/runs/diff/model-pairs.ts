/** Which model of the later run stands against which of the earlier one. */
import { sum } from "../../stats/describe.js";
import type { Side } from "./side.js";

/** More new names than this are not models, but something like ids. */
const MOST_RENAMED = 100;

/** Usually one model on each side. Several on a side are pooled. */
export interface ModelPair {
  before: string[];
  after: string[];
}

/** By name. Where both runs also have models of their own, those are taken to have been renamed. */
export function pairModels(before: Side, after: Side): ModelPair[] {
  const [old, current] = [new Set(before.models), new Set(after.models)];
  const kept = [...old].filter((model) => current.has(model));
  const gone = [...old].filter((model) => !current.has(model));
  const added = [...current].filter((model) => !old.has(model));
  const pairs = kept.map((model) => ({ before: [model], after: [model] }));
  if (gone.length === 0 || added.length === 0) return pairs;
  const isOneModel =
    Math.max(gone.length, added.length) > MOST_RENAMED || (areParts(gone, before) && areParts(added, after));
  return [...pairs, ...(isOneModel ? [{ before: gone, after: added }] : renamed(gone, added))];
}

/** Whether no two of these have a task in common, as with the files of one model's samples. */
function areParts(names: string[], { tasks, models }: Side): boolean {
  const wanted = new Set(names);
  return [...tasks.values()].every(
    (positions) =>
      new Set(positions.map((at) => models[at] as string).filter((name) => wanted.has(name))).size < 2,
  );
}

/** The most alike names first. Equally many that are left go in their order, and otherwise each new one meets all the old. */
function renamed(gone: string[], added: string[]): ModelPair[] {
  const [old, current] = [new Set(gone), new Set(added)];
  const likely = gone
    .flatMap((before) => added.map((after) => ({ before, after, likeness: measureLikeness(before, after) })))
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness);
  const pairs: ModelPair[] = [];
  for (const { before, after } of likely) {
    if (!old.has(before) || !current.has(after)) continue;
    pairs.push({ before: [before], after: [after] });
    old.delete(before);
    current.delete(after);
  }
  const left = [...old];
  if (left.length === 0) return pairs;
  const rest = [...current].map((after, at) => ({
    before: left.length === current.size ? left.slice(at, at + 1) : left,
    after: [after],
  }));
  return [...pairs, ...rest];
}

/** The length of the words that both names have. Numbers are often versions, so they only break ties. */
function measureLikeness(one: string, other: string): number {
  const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  const words = new Set(wordsOf(other));
  const shared = [...new Set(wordsOf(one))].filter((word) => words.has(word));
  return sum(shared.map((word) => (/\d/.test(word) ? 0.1 : word.length)));
}
