/** The pairs as rows of the table. */
import { shorten } from "../../../base/text.js";
import type { Choice, PairVerdict } from "../../../records/pair.js";
import { SIDES } from "../../../records/pair.js";
import { note, sentence, sides } from "../../../report/blocks.js";
import type { Tone } from "../../../report/text.js";
import { GIVEN_FILE } from "../../../runs/run-folder.js";
import { judgeCalls } from "../../score/report/samples/calls.js";
import { asDetail } from "../../score/report/samples/detail.js";
import { type Cell, type Row, searchText } from "../../score/report/samples/entries.js";
import { explanation } from "../../score/report/samples/explanation.js";
import { type Listing, longestText } from "../../score/report/samples/listing.js";
import { NOT_ASKED } from "../decide/votes.js";
import type { GivenPair } from "../given-pair.js";
import type { PairResult } from "../pair-spool.js";
import { type CompareSummary, nameAuthors } from "../summary.js";
import { bothAnswers, bothOrders, reasonsIn, taskOf } from "./pair-parts.js";

/** In the order in which they sort. */
const RESULTS = {
  wrong: "bad",
  flipped: "warn",
  "no verdict": "warn",
  tie: undefined,
  right: "good",
} as const;
const CHOICES = ["a", "tie", "b"];

type Result = keyof typeof RESULTS;

export function pairListing({ decided_by }: CompareSummary): Listing<PairResult, GivenPair> {
  const hasOrders = decided_by.judges.length > 0 && decided_by.metrics.length === 0;
  const heads = [...(hasOrders ? ["With a first", "With b first"] : []), "Verdict"];
  const toRow = (result: PairResult, line: number): Row => ({
    line,
    id: shorten(result.id, 500),
    model: shorten(nameAuthors(result) ?? "", 500),
    label: result.label,
    cells: [...(hasOrders ? [orderCell(result, 0), orderCell(result, 1)] : []), verdictCell(result)],
    outcomes: listOutcomes(result),
    why: shorten(result.reason ?? result.replies?.find(({ reason }) => reason)?.reason ?? "", 300),
  });
  return {
    noun: "pair",
    heads: heads.map((name) => ({ name })),
    hasNoScores: true,
    telling: ["wrong", "flipped", "no verdict", "tie"],
    givenFile: GIVEN_FILE,
    isValid: ({ orders }) => Array.isArray(orders),
    toRow,
    textOf(result, _line, given) {
      const { id, task_id, model_a, model_b, scores = {} } = result;
      const ofScores = Object.values(scores).flatMap(({ a, b }) => [a.reason, b.reason]);
      const reasons = [...reasonsIn(result), ...ofScores];
      return searchText([
        id,
        task_id,
        model_a,
        model_b,
        ...listOutcomes(result),
        ...reasons,
        given?.a,
        given?.b,
      ]);
    },
    renderDetail({ result, given, transcript }, isBrief) {
      const { winner, by, evidence, reason, replies, scores = {} } = result;
      const longest = longestText(isBrief);
      const isInReplies = winner === null && by === "judge" && replies?.some((reply) => reply.reason);
      return asDetail(
        evidence && note(evidence),
        reason && !isInReplies && sentence(reason),
        by === "judge" && bothOrders(result, longest),
        by === "scores" &&
          sides(
            ...SIDES.map((side) =>
              Object.entries(scores).map(([name, both]) => explanation(`${name} of ${side}`, both[side])),
            ),
          ),
        given && [bothAnswers(given, result.label, longest), taskOf(given, longest)],
        transcript && judgeCalls(transcript, { isOpen: false }),
      );
    },
  };
}

/** Nothing, for a winner that no label can be set against. */
function classify({
  label,
  winner,
  orders,
}: Pick<PairResult, "label" | "winner" | "orders">): Result | undefined {
  if (winner === null) return "no verdict";
  if (winner === "tie") return orders.includes("a") || orders.includes("b") ? "flipped" : "tie";
  return label && (winner === label ? "right" : "wrong");
}

function listOutcomes(result: PairResult): string[] {
  const { winner, by, cause, orders } = result;
  return [
    classify(result),
    winner === null ? `no verdict (${shorten(cause ?? "", 40)})` : `decided by ${by}`,
    (winner === "a" || winner === "b") && `${winner} wins`,
    orders.join() === "a,b" && "chose the first both times",
    orders.join() === "b,a" && "chose the second both times",
  ].filter((word) => typeof word === "string");
}

function choiceCell(choice: Choice | null, word: string, tone?: Tone): Cell {
  return { value: choice && CHOICES.indexOf(choice), word, tone };
}

function orderCell({ by, orders, replies }: PairResult, order: 0 | 1): Cell {
  const isAsked = by === "judge" && replies?.[order].cause !== NOT_ASKED.cause;
  return isAsked ? choiceCell(orders[order], orders[order] ?? "none") : choiceCell(null, "–");
}

export function verdictCell(verdict: PairVerdict & Pick<PairResult, "label">): Cell {
  const [result, { winner }] = [classify(verdict), verdict];
  if (!result) return choiceCell(winner, `${winner} wins`);
  const word = result === "right" || result === "wrong" ? `${winner}, ${result}` : result;
  return {
    value: Object.keys(RESULTS).indexOf(result) - Object.keys(RESULTS).length,
    word,
    tone: RESULTS[result],
  };
}
