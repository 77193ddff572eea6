/** Why a pick of `rank` won, in words. */

import { count, shorten } from "../base/text.js";
import type { Decided, Move, Score } from "../records/score.js";
import { logit } from "../stats/logistic.js";
import type { Spool } from "./spool.js";

const LONGEST_NAME = 60;
const LONGEST_REASON = 300;
const MOST_DIGITS = 9;
const LEAST_CHANCE = 1e-6;

/** How a pick stands against the best of the others. The words are made when a line is written, so no run holds them all. */
export interface Lead {
  seq: number;
  id: string;
  /** The first metric that tells the two apart. Absent in a tie. */
  metric?: number;
  /** How many samples tie with the pick. */
  equals: number;
}

export function explainPick(seq: number, lead: Lead | undefined, spool: Spool, metrics: string[]): Decided {
  if (!lead) return { reason: "It is the only candidate." };
  const rival = shorten(lead.id, LONGEST_NAME);
  const scoresOn = (metric: number): [Score, Score] => [
    spool.score(seq, metric),
    spool.score(lead.seq, metric),
  ];
  const level = metrics
    .slice(0, lead.metric)
    .map((name, metric) => `${name} (${describeBoth(scoresOn(metric))[0]})`)
    .join(" and ");
  if (lead.metric === undefined) {
    const others = lead.equals > 1 ? ` and ${count(lead.equals - 1, "other")}` : "";
    return {
      over: lead.id,
      reason: `It ties with ${rival}${others} on ${level}, and comes first in the input.`,
    };
  }
  const by = metrics[lead.metric] as string;
  const scores = scoresOn(lead.metric);
  const margin = describeBoth(scores).join(" against ");
  const won = level
    ? `It ties with ${rival} on ${level}, and wins on ${by}: ${margin}.`
    : `It beats ${rival} on ${by}: ${margin}.`;
  return {
    by,
    over: lead.id,
    reason: [won, ...weightiestMove(scores, rival), ...compareReasons(scores, rival)].join("\n"),
  };
}

/** With as many digits as tell them apart. */
function describeBoth(scores: [Score, Score]): string[] {
  const [own, other] = scores;
  if (own.outcome && other.outcome && (own.outcome !== other.outcome || own.value === other.value))
    return [own.outcome, other.outcome];
  let digits = 3;
  const hides = (): boolean =>
    own.value !== other.value && own.value?.toFixed(digits) === other.value?.toFixed(digits);
  while (digits < MOST_DIGITS && hides()) digits++;
  return scores.map(({ value }) => (value === null ? "no score" : String(Number(value.toFixed(digits)))));
}

/** Where both scores list what moved them: the one thing that gave the pick most of its lead. */
function weightiestMove(scores: [Score, Score], rival: string): string[] {
  const [own, other] = scores.map(({ moves }) => weighMoves(Array.isArray(moves) ? moves : []));
  if (!own?.size || !other?.size) return [];
  const leadFrom = (text: string): number => (own.get(text) ?? 0) - (other.get(text) ?? 0);
  const [text = ""] = [...own.keys(), ...other.keys()].sort((a, b) => leadFrom(b) - leadFrom(a));
  if (!(leadFrom(text) > 0)) return [];
  const whose = (own.get(text) ?? 0) > 0 ? "for the pick" : `against ${rival}`;
  return [`What counts most, ${whose}: ${shorten(text, LONGEST_REASON)}`];
}

/** In log odds, which add up whatever the order of the moves. */
function weighMoves(moves: Move[]): Map<string, number> {
  const oddsAfter = (at: number): number =>
    logit(Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, moves[at]?.value ?? 0.5)));
  return new Map(
    moves.map((move, at) => [String(move?.text).split("\n")[0] as string, oddsAfter(at) - oddsAfter(at - 1)]),
  );
}

/** The rival's comes first, since its fault is what usually decides. */
function compareReasons([own, other]: [Score, Score], rival: string): string[] {
  const line = (whose: string, { reason }: Score): string[] =>
    reason ? [`${whose}: ${shorten(reason.replace(/\s+/g, " "), LONGEST_REASON)}`] : [];
  return own.reason === other.reason ? line("Both", own) : [...line(rival, other), ...line("The pick", own)];
}
