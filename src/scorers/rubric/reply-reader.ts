/** From one reply to one score. */
import { shorten } from "../../base/text.js";
import type { Reply } from "../../models/model.js";
import { type Score, unscored } from "../../records/score.js";
import { sum, tidy } from "../../stats/describe.js";
import { describeChances, expectedValue, readChances } from "./expected.js";
import { readFaults } from "./read-faults.js";
import { readScore } from "./read-score.js";
import { ownReading } from "./repeats.js";
import { type ReplyParts, replyParts } from "./reply-parts.js";
import type { Aspect, Rubric } from "./rubric.js";
import type { Wanted } from "./statement.js";

const LONGEST_TEXT = 8000;

export type Readable = Pick<Reply, "text" | "finish" | "odds">;

/** The score for a reply that holds no answer to read. */
export function withoutAnswer({ text, finish }: Readable): Score | undefined {
  if (finish === "too_long") return unscored("too_long", text);
  return finish === "refused"
    ? unscored("refused", shorten(text, LONGEST_TEXT) || "The provider blocked the request.")
    : undefined;
}

export function nothingStated(cutOff: boolean, what = "score"): Score {
  return cutOff
    ? unscored(
        "truncated",
        `The reply was cut off before its ${what}. Raise --max-tokens, if the context has room.`,
      )
    : unscored("unreadable", `The reply states no ${what}.`);
}

/** `shown` is the text that the judge graded. A score that the reply only repeats from it is none. */
export function replyReader(rubric: Rubric): (reply: Readable, shown?: string) => Score {
  const wanted = rubric.aspects.map(
    ({ key, scale }): Wanted => ({
      scale,
      name: rubric.hasDimensions ? key : rubric.name,
      isDimension: rubric.hasDimensions,
    }),
  );
  const read = (reply: Readable, shown: string): Score => {
    const parts = replyParts(reply.text);
    if (rubric.faults) return faultScore(parts, shown, rubric.faults, reply.finish === "length");
    const scores = rubric.aspects.map((aspect, at) =>
      aspectScore(parts, shown, reply, aspect, wanted[at] as Wanted),
    );
    return rubric.hasDimensions ? overall(rubric, scores) : (scores[0] as Score);
  };
  return (reply, shown = "") => {
    const refusal = withoutAnswer(reply);
    if (refusal) return refusal;
    const score = read(reply, shown);
    return score.value === null ? { ...score, reply: shorten(reply.text, LONGEST_TEXT) } : score;
  };
}

function aspectScore(
  parts: ReplyParts,
  shown: string,
  reply: Readable,
  aspect: Aspect,
  wanted: Wanted,
): Score {
  const cutOff = reply.finish === "length";
  const reading = ownReading(parts, shown, (own) => readScore(own, wanted, cutOff));
  if (!reading || reading.stated === "declined") return nothingStated(cutOff && !reading);
  if (reading.stated === "off the scale")
    return unscored(
      "out_of_range",
      `The reply's score is not on the scale of ${aspect.scale.min} to ${aspect.scale.max}.`,
    );
  const chances =
    reply.odds && readChances(reply.odds, { ...aspect, isDimension: wanted.isDimension }, reading.stated);
  const saysMore = parts.prose.split(/\s+/, 6).length > 5;
  const bare = chances
    ? describeChances(chances)
    : `The judge answered ${shorten(parts.answer, 200)} and gave no reason.`;
  return {
    value: reading.stated,
    expected: chances && expectedValue(chances),
    reason: shorten(reading.reason ?? (saysMore ? parts.answer : bare), LONGEST_TEXT),
  };
}

/** The weighted mean. It has no value unless every dimension has one, since a mean of some would be another measure. */
function overall({ aspects, scale }: Rubric, scores: Score[]): Score {
  const reasons = [...new Set(scores.map(({ reason }) => reason))];
  const dimensions = Object.fromEntries(
    aspects.map(({ key }, at) => [
      key,
      reasons.length > 1 ? (scores[at] as Score) : { ...(scores[at] as Score), reason: undefined },
    ]),
  );
  const failed = scores.findIndex(({ value }) => value === null);
  if (failed >= 0)
    return {
      ...(scores[failed] as Score),
      reason: `${aspects[failed]?.key}: ${scores[failed]?.reason}`,
      dimensions,
    };
  const meanOf = (values: number[]): number => {
    const shares = aspects.map(
      ({ scale: own, weight }, at) => (weight * ((values[at] as number) - own.min)) / (own.max - own.min),
    );
    return tidy(
      scale.min + ((scale.max - scale.min) * sum(shares)) / sum(aspects.map(({ weight }) => weight)),
    );
  };
  const expected = scores.flatMap((score) => score.expected ?? []);
  return {
    value: meanOf(scores.map(({ value }) => value as number)),
    expected: expected.length === scores.length ? meanOf(expected) : undefined,
    reason:
      reasons.length > 1
        ? aspects.map(({ key }, at) => `${key}: ${scores[at]?.reason}`).join("\n")
        : reasons[0],
    dimensions,
  };
}

function faultScore(
  parts: ReplyParts,
  shown: string,
  severities: NonNullable<Rubric["faults"]>,
  cutOff: boolean,
): Score {
  const reading = ownReading(parts, shown, (own) => readFaults(own, Object.keys(severities), cutOff));
  if (!reading) return nothingStated(cutOff, "complete list of faults");
  const { faults } = reading;
  const listed =
    faults.map(({ fault, severity }) => `${severity}: ${fault}`).join("\n") || "The judge found no fault.";
  const penalty = sum(faults.map(({ severity }) => severities[severity]?.penalty ?? 0));
  return {
    value: tidy(Math.max(0, 1 - tidy(penalty))),
    reason: shorten([reading.reason, listed].filter(Boolean).join("\n\n"), LONGEST_TEXT),
    faults,
  };
}
