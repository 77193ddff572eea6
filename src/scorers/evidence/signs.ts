/** What each sign that was seen in a sample's runs is worth. `listMoves` tells them in words. */
import type { Score } from "../../records/score.js";
import { OTHER_SIGNS, SUM_ERROR } from "../../records/signs.js";
import { rounded, sum } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import type { Evidence } from "./findings.js";

const DECIMALS = 4;

/** There are none where one finding decided, since the reason then says it all. */
export function signsOf({ probability, features, weighing }: Evidence): Pick<Score, "signs" | "moves"> {
  if (probability === null || !weighing) return {};
  const { weights, wording, lastWord } = weighing;
  const { name, ofTask = [], topics } = wording;
  const worthOf = (names: string[]): number =>
    sum(names.map((feature) => (features[feature] ?? 0) * (weights[feature] ?? 0)));
  const worded = new Set([...ofTask, ...topics.flatMap(([names]) => names)]);
  const start = rounded((weights.intercept ?? 0) + worthOf(ofTask), DECIMALS);
  const terms = [
    ...topics.map(([names]) => [names[0], worthOf(names)] as const),
    [OTHER_SIGNS, worthOf(Object.keys(features).filter((feature) => !worded.has(feature)))] as const,
  ]
    .map(([sign, worth]) => [sign, rounded(worth, DECIMALS)] as const)
    .filter(([, worth]) => worth !== 0);
  const signs: Record<string, number> = Object.fromEntries([[name, start], ...terms]);

  const rise = probability - sigmoid(sum(Object.values(signs)));
  if (Math.abs(rise) < SUM_ERROR) return terms.length === 0 ? {} : { signs };
  const { up = "Nothing proves it wrong, so it keeps some chance.", down = "A run proves it wrong." } =
    lastWord ?? {};
  return { signs, moves: [{ by: "evidence", text: rise > 0 ? up : down, value: probability }] };
}
