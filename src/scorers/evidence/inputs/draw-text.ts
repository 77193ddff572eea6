/** Random numbers and texts of a domain. */

import { times } from "../../../base/lists.js";
import type { Chance } from "../../../stats/chance.js";
import type { Distance, NumberDomain, Range, TextDomain } from "./domain.js";

export function drawNumber(
  { extent, isWhole, notable }: NumberDomain,
  distance: Distance,
  chance: Chance,
  oddsOfNotable = 0.25,
): number {
  const { low, high } = extent[distance];
  const clamp = (value: number): number => Math.min(high, Math.max(low, value));
  const inside = notable.filter((each) => each >= low && each <= high);
  if (inside.length > 0 && chance.odds(oddsOfNotable))
    return clamp(chance.pick(inside) + chance.pick([0, 0, 1, -1]) * (isWhole ? 1 : 0.5));
  // Perfect powers are where loops over divisors end one step early.
  const power = chance.between(2, 13) ** chance.pick([2, 2, 3, 4]);
  if (isWhole && power <= high && chance.odds(0.15)) return clamp(power);
  const isNegative = low < 0 && (high <= 0 || chance.odds(0.4));
  const [from, to] = isNegative ? [Math.max(0, -high), -low] : [Math.max(0, low), high];
  const whole = chance.skewed(Math.floor(from), Math.floor(to));
  // Quarters are exact in binary, so that right programs do not differ by rounding.
  const size = isWhole ? whole : whole + chance.pick([0, 0, 0.5, 0.5, 0.25, 0.75]);
  return clamp(isNegative ? 0 - size : size);
}

/** Mostly short, but seldom the shortest. */
export function drawSize({ low, high }: Range, chance: Chance): number {
  const from = Math.min(high, Math.max(low, chance.pick([1, 2, 3, 3])));
  return chance.between(from, Math.min(high, from + (chance.odds(0.8) ? 6 : 14)));
}

export function drawText(domain: TextDomain, distance: Distance, chance: Chance, size?: number): string {
  switch (domain.form) {
    case "choice":
      return chance.pick(domain.choices);
    case "fields":
      return domain.pieces
        .map((piece, index) => {
          const field = domain.fields[index];
          return field
            ? piece +
                String(drawNumber(field.domain, distance, chance, domain.isLoose ? 0.8 : 0.25)).padStart(
                  field.width,
                  "0",
                )
            : piece;
        })
        .join("");
    case "brackets": {
      const groups = times(domain.separator ? chance.between(1, 4) : 1, () => {
        if (!domain.isBalanced && chance.odds(0.5))
          return times(chance.between(1, 8), () => chance.pick([...domain.pairs.join("")])).join("");
        return balanced(domain.pairs, chance.between(1, 5), domain.separator !== "", chance);
      });
      return groups.join(domain.separator);
    }
    case "words": {
      const { word, separator } = domain;
      const isLoose = domain.gaps === "near" || domain.gaps === distance;
      const words: string[] = [];
      for (let left = drawSize(domain.count, chance); left > 0; left--) {
        const known = chance.odds(0.15) ? words : chance.odds(0.45) ? word.seen : [];
        words.push(known.length > 0 ? chance.pick(known) : drawText(word, distance, chance));
      }
      const gaps = (): string[] => (isLoose && chance.odds(0.3) ? times(chance.between(1, 3), () => "") : []);
      return [...gaps(), ...words.flatMap((each) => [each, ...gaps()])].join(separator);
    }
    case "letters": {
      const length = size ?? drawSize(domain.size[distance], chance);
      const draw = (): string => drawLetter(domain, distance, chance);
      // Few letters make repeats, runs and overlaps likely.
      const few = chance.odds(0.4) ? times(chance.between(2, 3), draw) : undefined;
      const letters = times(length, () => (few ? chance.pick(few) : draw()));
      const ending =
        domain.endings && size === undefined && chance.odds(0.3) ? chance.pick([...domain.endings]) : "";
      return (chance.odds(0.12) ? mirrored(letters) : letters).join("") + ending;
    }
  }
}

export function drawLetter(domain: TextDomain, distance: Distance, chance: Chance): string {
  const seen = domain.seen.length > 0 ? chance.pick(domain.seen) : "";
  if (domain.form !== "letters") return chance.pick([...(seen || "a")]);
  const alphabet = domain.alphabet[distance];
  const nonLetters = alphabet.replace(/[a-z]+/gi, "");
  const favoured = chance.pick([seen, "aeiouAEIOU", domain.notable.join(""), nonLetters, "", ""]);
  const allowed = [...favoured].filter((char) => alphabet.includes(char));
  return chance.pick(allowed.length > 0 ? allowed : [...alphabet]);
}

/** The second half becomes the first half, backwards. */
export function mirrored<T>(items: T[]): T[] {
  return items.map((_, index) => items[Math.min(index, items.length - 1 - index)] as T);
}

function balanced(pairs: string[], count: number, isOneGroup: boolean, chance: Chance): string {
  if (count === 0) return "";
  const inside = isOneGroup ? count - 1 : chance.between(0, count - 1);
  const [open, close] = chance.pick(pairs);
  return `${open}${balanced(pairs, inside, false, chance)}${close}${balanced(pairs, count - 1 - inside, false, chance)}`;
}
