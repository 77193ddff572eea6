/** What a rule, or a part of one, was read as. */
import type { Wording } from "../../../languages/parts/checks.js";
import type { Topic } from "../../../languages/parts/house-rules.js";
import { type Demand, isOffence, joined, rulesOf, withProviso } from "../demand.js";

export interface Reading {
  demand: Demand;
  topic?: Topic;
  /** Some of its words are unknown. */
  isLoose?: boolean;
}

/** What the readers of a rule's larger forms need for its parts. */
export interface PartReader {
  wording: Wording;
  /** In any way. */
  read(text: string): Reading | undefined;
  /** As one sentence, with no proviso or unknown word. */
  whole(text: string): Reading | undefined;
  topic(text: string): Reading | undefined;
  loose(text: string): Reading | undefined;
}

export const isBan = (reading: Reading | undefined): reading is Reading =>
  reading !== undefined && rulesOf(reading.demand).every(isOffence);

export function under({ demand, topic }: Reading, proviso: string): Reading | undefined {
  const narrowed = withProviso(demand, proviso);
  return narrowed && { demand: narrowed, topic };
}

export function both(parts: (Demand | undefined)[], topic?: Reading["topic"]): Reading | undefined {
  const demand = joined("all", parts);
  return demand && { demand, topic };
}
