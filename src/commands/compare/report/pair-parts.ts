/** The parts of an open pair: both answers, their task, and what was said in each order. */
import { shorten, shortenInside } from "../../../base/text.js";
import { type PairVerdict, SIDES, type Side } from "../../../records/pair.js";
import { type Block, type Content, heading, passage, passages, sides } from "../../../report/blocks.js";
import { chip } from "../../../report/text.js";
import { answerCode } from "../../score/report/samples/answer-code.js";
import { NOT_ASKED } from "../decide/votes.js";
import type { GivenPair } from "../given-pair.js";

/** Of a panel, each member's. */
export function bothOrders(verdict: PairVerdict, longest: number): Content {
  return Object.entries(verdict.judges ?? { "": verdict }).map(([judge, { replies }]) =>
    sides(
      ...(replies ?? []).map(({ choice, cause, reason, reply }, order) => {
        const said =
          choice === null ? `no verdict (${cause})` : choice === "tie" ? "a tie" : `chose ${choice}`;
        const place = `${SIDES[order]} shown first, as A, and ${SIDES[1 - order]} as B `;
        return (
          cause !== NOT_ASKED.cause && [
            heading(
              judge ? `${judge}, with ` : "With ",
              place,
              chip(said, choice === null ? "warn" : undefined),
            ),
            reason && passage(shortenInside([reason, reply].filter(Boolean).join("\n\n"), longest)),
          ]
        );
      }),
    ),
  );
}

export function reasonsIn({ reason, replies, judges = {} }: PairVerdict): (string | undefined)[] {
  return [
    reason,
    ...(replies ?? []).map((reply) => reply.reason),
    ...Object.values(judges).flatMap(reasonsIn),
  ];
}

/** Recorded verdicts may come without them. */
export function bothAnswers(pair: GivenPair, label: Side | undefined, longest: number): Content {
  const answer = (side: Side): Block => {
    const input = pair[`input_${side}`];
    return input === undefined
      ? answerCode(pair[side], pair.language, longest)
      : passage(`Input:\n${shorten(input, longest)}\n\nExpected output:\n${shorten(pair[side], longest)}`);
  };
  return (
    (pair.a || pair.b) &&
    sides(
      ...SIDES.map((side) => [
        heading(`Answer ${side} `, label === side && chip("the right one", "good")),
        answer(side),
      ]),
    )
  );
}

export function taskOf(
  { problem, wrong_code, error }: Pick<Partial<GivenPair>, "problem" | "wrong_code" | "error">,
  longest: number,
): Content {
  const clip = (text?: string): string | undefined => (text ? shorten(text, longest) : undefined);
  return passages({ Task: clip(problem), "Faulty code": clip(wrong_code), "How it fails": clip(error) });
}
