/** A pair as a run folder keeps it, so that its row can be opened later. */
import type { Pair } from "../../records/pair.js";

export type GivenPair = Pick<
  Pair,
  "id" | "task_id" | "problem" | "a" | "b" | "language" | "wrong_code" | "error" | "input_a" | "input_b"
>;

export function givenLine({
  id,
  task_id,
  problem,
  a,
  b,
  language,
  wrong_code,
  error,
  input_a,
  input_b,
}: Pair): string {
  const given: GivenPair = { id, task_id, problem, a, b, language, wrong_code, error, input_a, input_b };
  return `${JSON.stringify(given)}\n`;
}
