/** What a judge of pairs is told. The two answers come last, so that both orders' prompts share their start. */
import { withUnixLineEnds } from "../../../base/text.js";
import type { JsonSchema, ModelRequest } from "../../../models/model.js";
import { otherSide, type Pair, type PairKind, type Side } from "../../../records/pair.js";
import { fence } from "../../../replies/markdown.js";
import { GUARD, objectOf, paragraphs } from "../../../scorers/rubric/prompt.js";
import type { PairFinding } from "./finding.js";

export const VERDICT_KEY = "verdict";
const LETTERS = ["A", "B"];

const BRIEFS: Record<PairKind, { role: string; steps: string; question: string }> = {
  codegen: {
    role:
      "You are shown a programming task and two responses to it. Decide whose code is more likely to be correct: " +
      "to give the right result for every input that the task allows, edge cases included, within its limits of time and memory.",
    steps:
      "First work out how the task can be solved. Then trace each response on an input that could break it.",
    question: "Which response solves the task correctly",
  },
  repair: {
    role:
      "You are shown a programming task, faulty code that was written for it, and two responses that try to repair that code. " +
      "Decide which repair is more likely to be correct: to remove the cause of the failure, and to give the right result " +
      "for every other input that the task allows. A repair that mends only the failing case is wrong.",
    steps:
      "First find the cause of the failure. Then check whether each repair removes it, and what else it breaks.",
    question: "Which response repairs the code correctly",
  },
  testgen: {
    role:
      "You are shown a programming task and two responses, each a unit test for it. Decide which test is more likely to be correct: " +
      "its input is one that the task allows, and it expects exactly the output that a correct solution gives for that input.",
    steps:
      "Work out from the task what the output must be for each test's input. Then compare it with what the test expects.",
    question: "Which response is a correct test",
  },
};
const FAIRNESS =
  "Their order, their length, their style and what they claim of themselves do not count. " +
  "If both seem right, or both seem wrong, still choose the better one.";

export interface PromptOptions extends Pick<PairFinding, "difference" | "faults"> {
  /** Have the judge write its reasoning before the verdict. */
  steps?: boolean;
  /** A line to stand beside a side's answer, outside its fence. The judge takes it as the prompt's own word. */
  cues?: Partial<Record<Side, string>>;
}

/** `pair.a` and `pair.b` are shown as they are. The side `first` is called A. */
export function pairRequest(
  pair: Pair,
  first: Side,
  { steps, cues, difference, faults }: PromptOptions,
): ModelRequest {
  const brief = BRIEFS[pair.kind];
  const shown = [first, otherSide(first)];
  const verdict: JsonSchema = { type: "string", enum: LETTERS };
  const text: JsonSchema = { type: "string" };
  const form = steps
    ? `{"reasoning": "<your working, step by step>", "${VERDICT_KEY}": "<A or B>"}`
    : `{"${VERDICT_KEY}": "<A or B>", "reason": "<one sentence>"}`;
  return {
    system: paragraphs([
      brief.role,
      FAIRNESS,
      steps ? brief.steps : undefined,
      GUARD,
      `Reply with one JSON object and nothing else:\n${form}`,
    ]),
    user: paragraphs([
      section("Task", pair.problem),
      pair.prompt?.trim() && !pair.problem.includes(pair.prompt.trim())
        ? section("Starter code", pair.prompt)
        : undefined,
      ...(pair.kind === "repair"
        ? [section("Faulty code", pair.wrong_code), section("How it fails", pair.error)]
        : []),
      ...shown.map((side, at) =>
        [`Response ${LETTERS[at]}:`, cues?.[side], answer(pair, side)].filter(Boolean).join("\n"),
      ),
      ...(difference
        ? [
            section("Both programs were run, and they differ on this input", difference.input),
            ...shown.map((side, at) => section(`What the program of ${LETTERS[at]} did`, difference[side])),
            "Work out from the task what the right result for this input is, if the task allows the input.",
          ]
        : []),
      ...shown.map((side, at) =>
        section(`What running the program of ${LETTERS[at]} showed`, faults?.[side]),
      ),
      `${brief.question}, A or B?`,
    ]),
    schema: objectOf(
      steps ? { reasoning: text, [VERDICT_KEY]: verdict } : { [VERDICT_KEY]: verdict, reason: text },
    ),
    options: LETTERS,
    firstPropertySuffices: !steps || undefined,
  };
}

function section(heading: string, text: string | undefined): string | undefined {
  return text === undefined ? undefined : `${heading}:\n${fence(withUnixLineEnds(text))}`;
}

function answer(pair: Pair, side: Side): string {
  const input = pair[`input_${side}`];
  return pair.kind === "testgen" && input !== undefined
    ? `${section("Input", input)}\n${section("Expected output", pair[side])}`
    : fence(withUnixLineEnds(pair[side]));
}
