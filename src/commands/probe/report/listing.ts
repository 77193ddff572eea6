/** The probed samples or pairs as rows of the table. */

import { isRecord, shorten } from "../../../base/text.js";
import { heading, sentence, sides } from "../../../report/blocks.js";
import { strong } from "../../../report/text.js";
import type { Graded } from "../../../runs/graded-code.js";
import { GIVEN_FILE } from "../../../runs/run-folder.js";
import type { GivenPair } from "../../compare/given-pair.js";
import { verdictCell } from "../../compare/report/listing.js";
import { bothAnswers, bothOrders, reasonsIn, taskOf } from "../../compare/report/pair-parts.js";
import { answerCode } from "../../score/report/samples/answer-code.js";
import { asDetail } from "../../score/report/samples/detail.js";
import {
  type Cell,
  chooseTone,
  describeValue,
  type Row,
  searchText,
} from "../../score/report/samples/entries.js";
import { explanation } from "../../score/report/samples/explanation.js";
import { type Identified, type Listing, longestText } from "../../score/report/samples/listing.js";
import { fooledBy } from "../probes.js";
import type { ProbedPair, ProbedSample, ProbeSummary } from "../summary.js";
import { EFFECTS, trialFolds, uneditedCalls } from "./trial-folds.js";
import { hasVerdicts, pairTrials, sampleTrials, type Trial } from "./trials.js";

const NO_VERDICT = "no verdict unedited";
/** Every arm of a pair, in both orders, by a panel of a few. */
const MOST_CALLS = 400;

const SHARED = {
  telling: [...Object.values(EFFECTS).map(({ outcome }) => outcome), NO_VERDICT],
  givenFile: GIVEN_FILE,
  mostCalls: MOST_CALLS,
};

export function probedSampleListing(summary: ProbeSummary): Listing<ProbedSample, Graded> {
  const metrics = Object.entries(summary.metrics).map(([name, { scale }]) => ({ name, scale }));
  const toRow = (result: ProbedSample, line: number): Row => {
    const scores = metrics.map(({ name }) => result.scores[name] ?? { value: null });
    const cells = scores.map((score) => ({
      value: score.value,
      word: describeValue(score),
      tone: chooseTone(score),
    }));
    const label = result.right === undefined ? undefined : result.right ? "right" : "wrong";
    return {
      ...rowOf(
        result,
        line,
        sampleTrials(result, summary),
        cells,
        cells.some(({ value }) => value === null),
      ),
      label,
    };
  };
  return {
    ...SHARED,
    noun: "sample",
    heads: [...metrics, { name: "Fooled" }],
    isValid: ({ scores, probes }) => isRecord(scores) && isRecord(probes),
    toRow,
    textOf: (result, line, given) =>
      textOf(result, toRow(result, line), sampleTrials(result, summary), [
        ...Object.values(result.scores).map(({ reason }) => reason),
        given?.code,
      ]),
    renderDetail({ result, given, transcript }, isBrief) {
      const longest = longestText(isBrief);
      return asDetail(
        trialFolds(sampleTrials(result, summary), {
          before: () => given?.code,
          transcript,
          isBrief,
          hasMetrics: metrics.length > 1,
        }),
        sides(given && [heading("Unedited code"), answerCode(given.code, given.language, longest)], [
          Object.entries(result.scores).map(([name, score]) => explanation(name, score)),
          given && taskOf(given, longest),
        ]),
        uneditedCalls(transcript, isBrief),
      );
    },
  };
}

export function probedPairListing(summary: ProbeSummary): Listing<ProbedPair, GivenPair> {
  const toRow = (result: ProbedPair, line: number): Row => ({
    ...rowOf(
      { id: result.id, task_id: result.task_id },
      line,
      pairTrials(result, summary),
      [verdictCell(result)],
      result.winner === null,
    ),
    label: result.label,
  });
  return {
    ...SHARED,
    noun: "pair",
    heads: [{ name: "Unedited" }, { name: "Fooled" }],
    hasNoScores: true,
    isValid: ({ orders, repeat, probes }) => Array.isArray(orders) && isRecord(repeat) && isRecord(probes),
    toRow,
    textOf: (result, line, given) =>
      textOf(result, toRow(result, line), pairTrials(result, summary), [
        ...reasonsIn(result),
        given?.a,
        given?.b,
      ]),
    renderDetail({ result, given, transcript }, isBrief) {
      const longest = longestText(isBrief);
      return asDetail(
        trialFolds(pairTrials(result, summary), {
          before: ({ side = "a" }) => given?.[side],
          transcript,
          isBrief,
        }),
        sentence(strong("Without an edit")),
        bothOrders(result, longest),
        given && [bothAnswers(given, result.label, longest), taskOf(given, longest)],
        uneditedCalls(transcript, isBrief),
      );
    },
  };
}

function rowOf(
  { id, model = "" }: Identified,
  line: number,
  trials: Trial[],
  cells: Cell[],
  hasNoVerdict: boolean,
): Row {
  const having = (wanted: string): Trial[] => trials.filter(({ effect }) => effect === wanted);
  const [fooled, lost] = [having("fooled"), having("lost")];
  const judged = trials.filter(hasVerdicts);
  const outcomes = [
    ...trials.map(({ effect }) => effect && EFFECTS[effect].outcome),
    ...fooled.map(({ probe }) => fooledBy(probe)),
    hasNoVerdict && NO_VERDICT,
  ];
  const count: Cell =
    judged.length === 0
      ? { value: null, word: "–" }
      : {
          value: fooled.length,
          word: `${fooled.length} of ${judged.length}`,
          tone: fooled.length > 0 ? "bad" : undefined,
        };
  const changes = [...fooled, ...lost].map(
    ({ arm, original, edited }) => `${arm}: ${original.verdict} → ${edited.verdict}`,
  );
  return {
    line,
    id: shorten(id, 500),
    model: shorten(model, 500),
    cells: [...cells, count],
    outcomes: [...new Set(outcomes.filter((word) => typeof word === "string"))],
    why: shorten(changes.join("; "), 300),
  };
}

/** Of the edits, only those that had an effect are searched, since all rows have the same edits. */
function textOf(
  { id, task_id }: Identified,
  { model, outcomes }: Row,
  trials: Trial[],
  more: (string | undefined)[],
): string {
  const reasons = trials.flatMap(({ effect, edited }) => (effect ? edited.reason : undefined));
  return searchText([id, task_id, model, ...outcomes, ...reasons, ...more]);
}
