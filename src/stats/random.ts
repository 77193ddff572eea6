import { sha256 } from "../base/text.js";

/** Gives a number in [0, 1). */
export type Random = () => number;

/** A seeded generator: a Weyl sequence through a 32-bit mixer. */
export function seededRandom(seed: number): Random {
  let state = mix(seed);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state) / 2 ** 32;
  };
}

/** In the order of a lot that each item draws once, first to last. */
export function shuffled<T>(items: readonly T[], lot: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, lot: lot(item) }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function pick<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)] as T;
}

/** A random number that depends only on the seed and on what it is drawn for, so never on the order of work. */
export function lotOf(seed: number, ...names: string[]): number {
  return Number.parseInt(sha256(JSON.stringify([seed, ...names])).slice(0, 12), 16);
}
