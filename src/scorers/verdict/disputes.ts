/** Where samples disagree on an input, the judge says which result the task asks for. It sees no code and no counts. */

import { isRecord, withUnixLineEnds } from "../../base/text.js";
import type { ModelRequest, Reply } from "../../models/model.js";
import { memberOf } from "../../replies/chat/loose-json.js";
import { fence } from "../../replies/markdown.js";
import { mean, sum } from "../../stats/describe.js";
import { lotOf, shuffled } from "../../stats/random.js";
import type { Asker } from "../asker.js";
import type { Trial } from "../evidence/findings.js";
import { readChances } from "../rubric/expected.js";
import { GUARD, objectOf } from "../rubric/prompt.js";
import { replyParts } from "../rubric/reply-parts.js";

/** Letters, so that a grade from 0 to 4 is never taken for a choice. */
const LETTERS = ["A", "B", "C", "D"];
const NONE = "none";

export interface Dispute {
  trial: Trial;
  /** In the order in which the judge sees them. */
  options: Trial["answers"];
}

export interface Ruling extends Dispute {
  /** For each option. What they lack of 1 is the chance that none is right. */
  chances: number[];
}

/** `undefined` unless there are results to choose from that a reader can tell apart. */
export function findDispute(trial: Trial, seed: number): Dispute | undefined {
  const results = trial.answers.filter(({ isFailure }) => !isFailure).slice(0, LETTERS.length);
  if (results.length < 2 || new Set(results.map(({ shown }) => shown)).size < results.length)
    return undefined;
  return { trial, options: shuffled(results, ({ shown }) => lotOf(seed, trial.shown, shown)) };
}

export async function ruleOn(asker: Asker, problem: string, dispute: Dispute): Promise<Ruling | undefined> {
  const letters = LETTERS.slice(0, dispute.options.length);
  const readings = await asker.ask(
    requestFor(problem, dispute, letters),
    (reply) => readChoice(reply, letters),
    (chances) => chances !== undefined,
  );
  const read = readings.filter((chances) => chances !== undefined);
  if (read.length === 0) return undefined;
  return { ...dispute, chances: letters.map((_, at) => mean(read.map((chances) => chances[at] as number))) };
}

/** From 1, when the judge chose this sample's result, to -1. `undefined` if its result was not on offer. */
export function voteOn({ options, chances }: Ruling, sample: number): number | undefined {
  const chance = chances[options.findIndex(({ samples }) => samples.includes(sample))];
  return chance === undefined ? undefined : 2 * chance - 1;
}

/** The position of the option that the judge finds likeliest, or -1 for none of them. */
export function likeliestOption({ chances }: Ruling): number {
  const highest = Math.max(...chances);
  return highest >= 1 - sum(chances) ? chances.indexOf(highest) : -1;
}

function requestFor(problem: string, { trial, options }: Dispute, letters: string[]): ModelRequest {
  const answers = [...letters, NONE];
  return {
    system: [
      "Programs written for one task gave different results for the same input. " +
        "Work out from the task alone which result is right. " +
        `Answer "${NONE}" if no result is, or if the task does not allow this input.`,
      GUARD,
      'Reply with one JSON object and nothing else:\n{"choice": "<the letter>", "reason": "<one sentence>"}',
    ].join("\n\n"),
    user: [
      `Task:\n${fence(withUnixLineEnds(problem))}`,
      `Input:\n${fence(trial.shown)}`,
      ...options.map(({ shown }, at) => `Result ${letters[at]}:\n${fence(shown)}`),
      `Which result is right: ${letters.join(", ")} or ${NONE}?`,
    ].join("\n\n"),
    schema: objectOf({ choice: { type: "string", enum: answers }, reason: { type: "string" } }),
    options: answers,
    firstPropertySuffices: true,
  };
}

/** The chance of each letter, or `undefined` if the reply makes no plain choice. */
export function readChoice(
  reply: Pick<Reply, "text" | "finish" | "odds">,
  letters: string[],
): number[] | undefined {
  if (reply.finish === "refused" || reply.finish === "too_long") return undefined;
  const answers = [...letters, NONE].map((answer) => answer.toLowerCase());
  const chosen = statedChoice(reply.text)?.toLowerCase();
  if (chosen === undefined || !answers.includes(chosen)) return undefined;
  const labels = Object.fromEntries(answers.map((answer, at) => [answer, at]));
  const aspect = { key: "choice", scale: { min: 0, max: letters.length, labels } };
  const chances = readChances(reply.odds ?? [], aspect, answers.indexOf(chosen));
  return letters.map((_, at) => chances?.[at]?.chance ?? Number(answers[at] === chosen));
}

function statedChoice(text: string): string | undefined {
  const { prose, values } = replyParts(text);
  const inJson = values
    .filter(isRecord)
    .map((value) => memberOf(value, ["choice", "answer"]))
    .findLast((value) => typeof value === "string");
  const said = (inJson ?? prose).replace(/[*"']/g, "").trim();
  // A letter that a word follows may be the article.
  const answer = String.raw`(?:[Rr]esult )?\(?([A-D]|[Nn]one)\)?(?= *(?:[.,:;}\n]|$))`;
  const labelled = new RegExp(String.raw`\b(?:[Cc]hoice|[Aa]nswer)(?: is|:) *${answer}`, "g");
  return (
    [...said.matchAll(labelled)].at(-1)?.[1] ??
    new RegExp(`^${answer}\\.?$`, "i").exec(said.split("\n", 1)[0]?.trim() ?? "")?.[1]
  );
}
