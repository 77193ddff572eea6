/** How the evidence on a sample came to its probability, step by step. */
import type { Move } from "../../records/score.js";
import { rounded, sum } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import type { Evidence } from "./findings.js";
import type { Topic } from "./topics.js";

const DECIMALS = 6;

/** The weightiest come first. There are none where one finding decided, since the reason then says it all. */
export function movesOf({ probability, features, weighing }: Evidence): Move[] | undefined {
  if (probability === null || !weighing) return undefined;
  const { weights, wording, lastWord } = weighing;
  const { start, ofTask = [], topics } = wording;
  const worthOf = (names: string[]): number =>
    sum(names.map((name) => (features[name] ?? 0) * (weights[name] ?? 0)));
  const worded = new Set([...ofTask, ...topics.flatMap(([names]) => names)]);
  const rest: Topic = [
    Object.keys(features).filter((name) => !worded.has(name)),
    "Further signs in its runs.",
  ];
  const terms = [...topics, rest]
    .map(([names, raises, lowers = raises]) => ({ worth: worthOf(names), raises, lowers }))
    .filter(({ worth }) => worth !== 0)
    .sort((a, b) => Math.abs(b.worth) - Math.abs(a.worth));

  let odds = (weights.intercept ?? 0) + worthOf(ofTask);
  const move = (text: string, value = sigmoid(odds)): Move => ({
    by: "evidence",
    text,
    value: rounded(value, DECIMALS),
  });
  const moves = [move(start)];
  for (const { worth, raises, lowers } of terms) {
    odds += worth;
    moves.push(move(worth > 0 ? raises : lowers));
  }
  const rise = probability - sigmoid(odds);
  if (Math.abs(rise) < 10 ** -DECIMALS)
    return terms.length === 0 ? undefined : moves.with(-1, { ...(moves.at(-1) as Move), value: probability });
  const { up = "Nothing proves it wrong, so it keeps some chance.", down = "A run proves it wrong." } =
    lastWord ?? {};
  return [...moves, move(rise > 0 ? up : down, probability)];
}
