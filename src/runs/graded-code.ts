/** The file in a run folder that keeps what was graded, so that a person can label it later. */
import { sha256, withUnixLineEnds } from "../base/text.js";
import type { Sample } from "../records/sample.js";
import { answerText } from "../replies/answer.js";
import { sampleOf } from "./load-input.js";
import type { Spool } from "./spool.js";

export type Graded = Pick<Sample, "id" | "task_id" | "language" | "problem" | "code"> & {
  model?: string;
  instructions?: string[];
  /** All that the model wrote, where checks cite its lines and it is more than the code. */
  answer?: string;
  /** The task that its own is a variant of. */
  cluster?: string;
};

/** One line for each line of `results.jsonl`. */
export function* gradedLines(
  spool: Spool,
  { keepsAnswers = false }: { keepsAnswers?: boolean } = {},
): Generator<string> {
  for (const spooled of spool.samples("input")) {
    const sample = sampleOf(spooled, spool);
    const answer = keepsAnswers ? answerText(sample) : undefined;
    yield gradedLine(sample, {
      answer: answer === sample.code ? undefined : answer,
      cluster: spooled.cluster,
    });
  }
}

export function gradedLine(
  sample: Omit<Sample, "columns">,
  more: Pick<Graded, "answer" | "cluster"> = {},
): string {
  const { id, task_id, model, language, problem, code } = sample;
  const instructions = sample.instructions?.map(({ text }) => text);
  const graded: Graded = { id, task_id, model, language, problem, code, instructions, ...more };
  return `${JSON.stringify(graded)}\n`;
}

/** Ties a label to the code that was looked at, since a later run may give its id to other code. */
export function takeFingerprint({ id, task_id, code }: Graded): string {
  return sha256(JSON.stringify([id, task_id, withUnixLineEnds(code).trim()])).slice(0, 16);
}
