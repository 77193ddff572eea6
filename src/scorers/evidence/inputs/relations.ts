/** What ties one argument to another in every example: equal lengths, an index, an order. */

import type { Chance } from "../../../stats/chance.js";
import type { Value } from "../../../values/value.js";
import { type Domain, type Fit, rangeOf } from "./domain.js";
import { resized } from "./draw.js";
import type { Hints } from "./hints.js";
import { lengthOf } from "./traits.js";

export interface Relation {
  holds(args: Value[]): boolean;
  restore(args: Value[], chance: Chance): Value[];
  /** What an input is when this does not hold. */
  otherwise: Fit;
}

export interface Parameter {
  name: string;
  domain: Domain;
}

type Side = Parameter & { at: number };

export function inferRelations(parameters: Parameter[], examples: Value[][], hints: Hints): Relation[] {
  const sides = parameters.map((parameter, at) => ({ ...parameter, at }));
  const isMet = (relation: Relation): boolean => examples.every(relation.holds);
  return sides.flatMap((a) =>
    sides.flatMap((b) => (a === b ? [] : (candidates(a, b, examples, hints).find(isMet) ?? []))),
  );
}

/** The strongest first. Each changes `b` to suit `a`. */
function candidates(a: Side, b: Side, examples: Value[][], { prose, orders }: Hints): Relation[] {
  const isSized = ({ domain }: Side): boolean => domain.kind === "list" || domain.kind === "text";
  const isInteger = ({ domain }: Side): boolean => domain.kind === "number" && domain.isWhole;
  const isStated = (small: string, large: string): boolean =>
    orders.some((order) => order.small === small.toLowerCase() && order.large === large.toLowerCase());
  const size = (args: Value[], { at }: Side): number => lengthOf(args[at]) ?? 0;
  const number = (args: Value[], { at }: Side): number =>
    Number(typeof args[at] === "object" ? Number.NaN : args[at]);
  const variety = new Set(examples.map((args) => size(args, a))).size;

  if (isSized(a) && a.domain.kind === b.domain.kind && a.at < b.at) {
    const isSaid = /\b(?:same|equal) (?:length|size)|length of [^.]{1,40} equal/i.test(prose);
    if (!isSaid && examples.length === 0) return [];
    const isText = a.domain.kind === "text" && !("alphabet" in a.domain && a.domain.alphabet.near === "01");
    return (isSaid || variety > 2 ? [0, 1, -1] : [0]).map((more) => ({
      holds: (args) => size(args, b) === size(args, a) + more,
      restore: (args, chance) =>
        args.with(b.at, resized(args[b.at] as Value, b.domain, Math.max(0, size(args, a) + more), chance)),
      otherwise: isSaid ? "invalid" : isText && variety < 3 ? "edge" : "far",
    }));
  }
  if (isSized(a) && isInteger(b)) {
    const isSizeName = /^(?:n|m|l|size|len|length|\w+_(?:size|len))\d?$/i.test(b.name);
    const isIndexName = /^(?:[ijklmnr]|\w*(?:index|idx|pos|position)|start|end|left|right)$/i.test(b.name);
    const isSaid = isStated(b.name, `len(${a.name})`);
    const isBelow = orders.some(
      ({ small, large, isStrict }) =>
        isStrict && `${small} ${large}` === `${b.name} len(${a.name})`.toLowerCase(),
    );
    const least = Math.min(1, rangeOf(examples.map((args) => number(args, b))).low);
    const isLength: Relation = {
      holds: (args) => number(args, b) === size(args, a),
      restore: (args) => args.with(b.at, BigInt(size(args, a))),
      otherwise: "invalid",
    };
    const isWithin = (spare: number): Relation => ({
      holds: (args) => number(args, b) <= size(args, a) - spare,
      restore: (args, chance) =>
        args.with(b.at, BigInt(chance.between(Math.max(0, least), size(args, a) - spare))),
      otherwise: isSaid ? "invalid" : "far",
    });
    return [
      ...(isStated(`len(${a.name})`, b.name) ||
      (examples.length > 0 && !isSaid && (isSizeName || variety > 1))
        ? [isLength]
        : []),
      ...(isBelow || (/^[ij]$|index|idx/i.test(b.name) && !isSaid) ? [isWithin(1)] : []),
      ...(isSaid || (isIndexName && examples.length > 0) ? [isWithin(0)] : []),
    ];
  }
  if (isInteger(a) && isInteger(b)) {
    const isSaid = isStated(a.name, b.name);
    const isPair =
      /^(?:lo\w* hi\w*|l\w* r\w*|start\w* (?:end|stop)\w*|min\w* max\w*|lower\w* upper\w*|[kr] n)$/i.test(
        `${a.name} ${b.name}`,
      );
    if (!isSaid && !isPair) return [];
    const restore = (args: Value[]): Value[] =>
      args.with(a.at, args[b.at] as Value).with(b.at, args[a.at] as Value);
    return [
      { holds: (args) => number(args, a) <= number(args, b), restore, otherwise: isSaid ? "invalid" : "far" },
    ];
  }
  return [];
}
