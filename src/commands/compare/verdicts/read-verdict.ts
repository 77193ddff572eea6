/** From one reply to one verdict, in whatever form the judge gave it. */
import { isRecord, shortenInside } from "../../../base/text.js";
import type { Choice, OrderVerdict } from "../../../records/pair.js";
import { asChoice } from "../../../records/pair-values.js";
import type { Score } from "../../../records/score.js";
import { memberOf } from "../../../replies/chat/loose-json.js";
import { describeChances, expectedValue, readChances } from "../../../scorers/rubric/expected.js";
import { ownReading } from "../../../scorers/rubric/repeats.js";
import { JSON_MARK, type ReplyParts, reasonIn, replyParts } from "../../../scorers/rubric/reply-parts.js";
import { nothingStated, type Readable, withoutAnswer } from "../../../scorers/rubric/reply-reader.js";
import { VERDICT_KEY } from "../decide/pair-prompt.js";
import { markersIn, type Stated } from "./verdict-markers.js";
import { concludedIn, labelledIn } from "./verdict-prose.js";

export const LONGEST_TEXT = 8000;
const KEYS = [
  "final verdict",
  VERDICT_KEY,
  "winner",
  "better",
  ...["response", "solution", "answer"].flatMap((noun) => [
    `better ${noun}`,
    `best ${noun}`,
    `correct ${noun}`,
  ]),
  "choice",
  "chosen",
  "selected",
  "decision",
  "judgment",
  "judgement",
  "preferred",
  "preference",
  "best",
  "final answer",
  "answer",
  "correct",
  "result",
];
const LETTERS = { key: VERDICT_KEY, scale: { min: 0, max: 1, labels: { A: 1, B: 0 } } };
const LEADING_VERDICT = new RegExp(`^\\s*\\{\\s*["']${VERDICT_KEY}["']\\s*:\\s*["']([^"']{1,20})["']`, "i");
/** A marker that is all of a piece of code. Other code is taken to be quoted from an answer. */
const MARKER_AS_CODE = /(?<!`)`((?:verdict: )?\[\[[^`\n]{1,12}\]\])`/gi;
const MARKER_AS_BLOCK = /^```\w*\n((?:verdict: )?\[\[[^`\n]{1,12}\]\](?: +#.*)?)\n```$/gim;

interface Reading {
  choice: Choice;
  reason?: string;
}

/** The verdict in a judge's reply, where "a" is the answer that was shown first. One that it repeats from `answers` is none. */
export function readVerdict(reply: Readable, answers = ""): OrderVerdict {
  const refusal = withoutAnswer(reply);
  if (refusal) return noVerdict(refusal);
  const parts = replyParts(reply.text.replace(MARKER_AS_BLOCK, "$1").replace(MARKER_AS_CODE, "$1"));
  const cutOff = reply.finish === "length";
  // Before a cut, a marker may be a draft. Only the form that was asked for puts the final word first.
  const reading = cutOff
    ? leadingVerdict(parts)
    : (ownReading(parts, answers, readParts) ?? leadingVerdict(parts));
  if (!reading)
    return { ...noVerdict(nothingStated(cutOff, "verdict")), reply: shortenInside(reply.text, LONGEST_TEXT) };

  const { choice } = reading;
  const chances =
    reply.odds && choice !== "tie" ? readChances(reply.odds, LETTERS, Number(choice === "a")) : undefined;
  const isBare = parts.prose.trim() === JSON_MARK;
  const reason = reading.reason ?? (chances && isBare ? describeChances(chances) : parts.answer);
  return { choice, chance_a: chances && expectedValue(chances), reason: shortenInside(reason, LONGEST_TEXT) };
}

function noVerdict({ cause, reason }: Score): OrderVerdict {
  return { choice: null, cause, reason };
}

function leadingVerdict({ prose }: ReplyParts): Reading | undefined {
  const choice = asChoice(LEADING_VERDICT.exec(prose)?.[1]);
  return choice && { choice };
}

/** JSON and markers count before a labelled line, and that before a sentence. Among equals, the last decides. */
function readParts({ prose: marked, values }: ReplyParts): Reading | undefined {
  const prose = marked
    .replace(/\*+|__/g, "")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();
  const inJson = [...prose.matchAll(new RegExp(JSON_MARK, "g"))].flatMap(({ index }, nth): Stated[] => {
    const reading = inValue(values[nth], 0);
    return reading ? [{ ...reading, at: index }] : [];
  });
  const { stated, hasEcho } = markersIn(prose);
  const last =
    [...inJson, ...stated].sort((one, other) => one.at - other.at).at(-1) ?? labelledIn(prose).at(-1);
  const choice = last?.choice ?? concludedIn(prose, hasEcho);
  return last ?? (choice && { choice });
}

function inValue(json: unknown, depth: number): Reading | undefined {
  const object = Array.isArray(json) && json.length === 1 ? json[0] : json;
  if (!isRecord(object) || depth > 1) return undefined;
  const member = memberOf(object, KEYS);
  const choice =
    typeof member === "string"
      ? (asChoice(member) ?? readParts(replyParts(member.replaceAll("{", "")))?.choice)
      : undefined;
  if (choice) return { choice, reason: reasonIn(object) };
  return Object.values(object)
    .map((child) => inValue(child, depth + 1))
    .find(Boolean);
}
