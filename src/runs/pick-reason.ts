/** Why a pick of `rank` won, in words. */

import { capitalised, count, shorten } from "../base/text.js";
import { listMoves, type WeighedMove } from "../records/moves.js";
import type { Decided, Score } from "../records/score.js";
import { sum } from "../stats/describe.js";
import type { Spool } from "./spool.js";

const LONGEST_NAME = 60;
const LONGEST_REASON = 300;
const MOST_DIGITS = 9;
const LONGEST_MODEL = 200;
const RIVAL = "the runner-up";

/** How a pick stands against the best of the others. The words are made when a line is written, so no run holds them all. */
export interface Lead {
  seq: number;
  id: string;
  /** Absent if it is the pick's too. */
  model?: string;
  /** The first metric that tells the two apart. Absent in a tie. */
  metric?: number;
  /** How many samples tie with the pick. */
  equals: number;
}

export function explainPick(seq: number, lead: Lead | undefined, spool: Spool, metrics: string[]): Decided {
  if (!lead) return { reason: "It is the only candidate." };
  // Two models' samples may share an id, and a file's id says less than its name.
  const rival =
    shorten(lead.id, LONGEST_NAME) + (lead.model ? ` by ${shorten(lead.model, LONGEST_MODEL)}` : "");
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
    reason: [won, ...weightiestMove(scores), ...compareReasons(scores)].join("\n"),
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
function weightiestMove(scores: [Score, Score]): string[] {
  const [own = [], other = []] = scores.map(listMoves);
  if (own.length === 0 || other.length === 0) return [];
  const worthIn = (moves: WeighedMove[], topic: string): number =>
    sum(moves.filter((each) => each.topic === topic).map(({ worth }) => worth));
  const leadFrom = ({ topic }: WeighedMove): number => worthIn(own, topic) - worthIn(other, topic);
  // Of the moves on one topic, that which did most for the pick or against its rival speaks for it.
  const help = (move: WeighedMove): number => (own.includes(move) ? move.worth : -move.worth);
  const [most] = [...own, ...other].sort((a, b) => leadFrom(b) - leadFrom(a) || help(b) - help(a));
  if (!most || !(leadFrom(most) > 0)) return [];
  const whose = own.includes(most) ? "for the pick" : `against ${RIVAL}`;
  const source = most.by === "evidence" ? "" : `, from the ${most.by}`;
  const [text = ""] = String(most.text).split("\n");
  return [`What counts most ${whose}${source}: ${shorten(text, LONGEST_REASON)}`];
}

/** The rival's comes first, since its fault is what usually decides. */
function compareReasons([own, other]: [Score, Score]): string[] {
  const line = (whose: string, { reason }: Score): string[] =>
    reason ? [`${whose}: ${shorten(reason.replace(/\s+/g, " "), LONGEST_REASON)}`] : [];
  return own.reason === other.reason
    ? line("Both", own)
    : [...line(capitalised(RIVAL), other), ...line("The pick", own)];
}
