/** All that moved a score, in words and in order. A user's scorer may have put anything in its fields. */
import { isRecord } from "../base/text.js";
import { logit, sigmoid } from "../stats/logistic.js";
import type { Move, Score } from "./score.js";
import { OTHER_SIGNS, SUM_ERROR, WORDINGS } from "./signs.js";

const LEAST_CHANCE = 1e-6;
const START = "start";

export interface WeighedMove extends Move {
  /** The same in two scores that one thing moved, whichever way. */
  topic: string;
  /** In log odds, which add up whatever the order. */
  worth: number;
}

/** The first is where the score starts. There are none if the reason alone decided. */
export function listMoves(score: Score): WeighedMove[] {
  const later = Array.isArray(score.moves)
    ? score.moves.filter((each) => isRecord(each) && typeof each.value === "number")
    : [];
  const moves = movesOfSigns(score) ?? (later.length > 0 ? [startWithoutSigns(score)] : []);
  for (const move of later) {
    const before = moves.at(-1) as WeighedMove;
    moves.push({ ...move, topic: move.by, worth: oddsOf(move.value) - oddsOf(before.value) });
  }
  return moves;
}

/** The weightiest come first. */
function movesOfSigns({ signs, evidence, value }: Score): WeighedMove[] | undefined {
  const worths = Object.entries(isRecord(signs) ? signs : {}).filter(([, worth]) => Number.isFinite(worth));
  const wording = WORDINGS.find(({ name }) => worths.some(([sign]) => sign === name));
  if (!wording) return undefined;
  const size = ([sign, worth]: [string, number]): number =>
    sign === wording.name ? Number.MAX_VALUE : Math.abs(worth);
  let odds = 0;
  const moves = worths
    .sort((a, b) => size(b) - size(a))
    .map(([sign, worth], at): WeighedMove => {
      odds += worth;
      const [[topic], raises, lowers = raises] = wording.topics.find(([names]) => names.includes(sign)) ?? [
        [OTHER_SIGNS],
        "Further signs in its runs.",
      ];
      const words =
        at === 0 ? { topic: START, text: wording.start } : { topic, text: worth > 0 ? raises : lowers };
      return { by: "evidence", ...words, worth, value: sigmoid(odds) };
    });
  const [last, reached] = [moves.at(-1) as WeighedMove, evidence ?? value];
  if (reached !== null && Math.abs(last.value - reached) < SUM_ERROR) last.value = reached;
  return moves;
}

function startWithoutSigns({ evidence, value }: Score): WeighedMove {
  const start = evidence === undefined ? value : evidence;
  const text =
    start === null ? "Running it decided nothing, so it starts at even odds." : "What running it showed.";
  return { by: "evidence", topic: START, text, value: start ?? 0.5, worth: oddsOf(start ?? 0.5) };
}

function oddsOf(chance: number): number {
  return logit(Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, chance)));
}
