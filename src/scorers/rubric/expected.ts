import type { Odds } from "../../models/model.js";
import { bareToken, LEAST_MASS_ON_OPTIONS } from "../../models/odds.js";
import { sum } from "../../stats/describe.js";
import type { Aspect } from "./rubric.js";
import { listPoints } from "./scale.js";

const NEGLIGIBLE = 0.01;

export interface Chance {
  answer: string;
  value: number;
  chance: number;
}

/** The chance of each point of the scale, at the token where the judge wrote `value`. They sum to 1. */
export function readChances(
  odds: Odds[],
  { key, scale, isDimension }: Pick<Aspect, "key" | "scale"> & { isDimension?: boolean },
  value: number,
): Chance[] | undefined {
  const points = (listPoints(scale) ?? []).map(([answer, worth]) => ({
    answer: String(answer),
    value: worth,
  }));
  const pointsStarted = (token: string): typeof points =>
    bareToken(token) ? points.filter(({ answer }) => answer.toLowerCase().startsWith(bareToken(token))) : [];
  const findPoint = (token: string): (typeof points)[number] | undefined => {
    const started = pointsStarted(token);
    return (
      started.find(({ answer }) => answer.toLowerCase() === bareToken(token)) ??
      (scale.labels && started.length === 1 ? started[0] : undefined)
    );
  };
  const candidates = odds.filter(({ token }) => findPoint(token)?.value === value);
  const isNamed = ({ before }: Odds): boolean =>
    before
      .toLowerCase()
      .replace(/[^\p{L}\d]+$/u, "")
      .endsWith(key.toLowerCase());
  const place =
    candidates.findLast(isNamed) ??
    (isDimension ? undefined : (candidates.find(({ before }) => before.trim() === "") ?? candidates.at(-1)));
  if (!place) return undefined;

  const top = Object.entries(place.top);
  // Where digits come one at a time, the token "1" may be the start of 10, and "0" of 0.5.
  const numbersComeWhole = top.some(([token]) => /^\d\d/.test(bareToken(token)) && findPoint(token));
  if (
    !numbersComeWhole &&
    top.some(([token, chance]) => chance > NEGLIGIBLE && pointsStarted(token).length > 1)
  )
    return undefined;
  const chances = points.map((point) => ({
    ...point,
    chance: sum(top.filter(([token]) => findPoint(token) === point).map(([, chance]) => chance)),
  }));
  const mass = sum(chances.map(({ chance }) => chance));
  return mass >= LEAST_MASS_ON_OPTIONS
    ? chances.map((point) => ({ ...point, chance: point.chance / mass }))
    : undefined;
}

export function expectedValue(chances: Chance[]): number {
  return Number(sum(chances.map(({ value, chance }) => value * chance)).toFixed(6));
}

export function describeChances(chances: Chance[]): string {
  const likely = chances.filter(({ chance }) => chance >= NEGLIGIBLE).sort((a, b) => b.chance - a.chance);
  return `The judge's token probabilities: ${likely.map(({ answer, chance }) => `${answer} (${Math.round(chance * 100)}%)`).join(", ")}.`;
}
