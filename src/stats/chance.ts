/** Seeded choices. */
import { sha256 } from "../base/text.js";
import { pick, seededRandom, shuffled } from "./random.js";

export interface Chance {
  /** Both ends are included. */
  between(low: number, high: number): number;
  /** Like `between`, but each order of magnitude above `low` is about as likely as the next. */
  skewed(low: number, high: number): number;
  odds(probability: number): boolean;
  /** The list must not be empty. */
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

export function chanceFrom(seed: string): Chance {
  const random = seededRandom(Number.parseInt(sha256(seed).slice(0, 8), 16));
  const between = (low: number, high: number): number =>
    low + Math.floor(random() * (Math.max(0, high - low) + 1));
  return {
    between,
    skewed: (low, high) => low + Math.floor(3 * ((Math.max(0, high - low) + 4) / 3) ** random()) - 3,
    odds: (probability) => random() < probability,
    pick: (items) => pick(items, random),
    shuffled: (items) => shuffled(items, random),
  };
}
