/** Asks a model for inputs that are likely to break a wrong solution. It never supplies a result. */

import { ifReadable } from "../../../base/errors.js";
import { shorten } from "../../../base/text.js";
import type { Judge } from "../../../models/judge.js";
import { finalAnswer } from "../../../replies/chat/final-answer.js";
import { fence, splitFences } from "../../../replies/markdown.js";
import type { Input } from "../../../scorers/evidence/findings.js";
import { keyOfInput } from "../../../scorers/evidence/inputs/new-inputs.js";
import { GUARD } from "../../../scorers/rubric/prompt.js";
import { parseLiteral } from "../../../values/literal.js";
import type { Value } from "../../../values/value.js";
import { sequenceOf } from "../../../values/value-parts.js";
import type { Source } from "./mutate-inputs.js";

const WANTED = 20;
const MOST_SHOWN = 5;
const LONGEST_SHOWN = 300;
const LONGEST_MATERIAL = 8000;

export interface Brief extends Pick<Source, "known" | "statement"> {
  /** Its code. */
  reference: string;
}

export async function seedsFrom(judge: Judge, { known, statement, reference }: Brief): Promise<Input[]> {
  const isText = typeof known[0] === "string";
  const shown = known
    .map((input) => (typeof input === "string" ? JSON.stringify(input) : keyOfInput(input)))
    .filter(({ length }) => length <= LONGEST_SHOWN)
    .slice(0, MOST_SHOWN);
  const form = isText
    ? "the whole standard input as one quoted string"
    : "the list of all the arguments of one call";
  const user = [
    `Task:\n${fence(shorten(statement, LONGEST_MATERIAL))}`,
    `A correct solution:\n${fence(shorten(reference, LONGEST_MATERIAL))}`,
    `Some of its test inputs:\n${fence(shown.join("\n"))}`,
    `Write ${WANTED} more inputs that the task allows and on which a slightly wrong solution would fail: boundaries, ` +
      `special cases and unusual values. Put them in one fenced block, one on each line, each written as ${form}. ` +
      "Use literals only, and give no results.",
  ].join("\n\n");
  const { text } = await judge.ask({ system: `You write test inputs for programs. ${GUARD}`, user });
  return inputsIn(text, isText);
}

/** One on each line, or all in one list. Whatever is no input is passed over. */
export function inputsIn(reply: string, isText: boolean): Input[] {
  const pieces = splitFences(finalAnswer(reply)).map((piece) =>
    typeof piece === "string" ? piece : piece.body,
  );
  const values = pieces.flatMap((piece) => {
    const byLine = piece.split("\n").flatMap((line) =>
      literalIn(
        line
          .replace(/^\s*(\d+[.)]|[-*]) /, "")
          .trim()
          .replace(/,$/, ""),
      ),
    );
    const whole = sequenceOf(literalIn(piece)[0]);
    return whole && byLine.length <= 1 ? [...byLine, ...whole] : byLine;
  });
  return values.flatMap((value): Input[] => {
    if (isText) return typeof value === "string" ? [value] : [];
    const args = sequenceOf(value);
    return args ? [args] : [];
  });
}

function literalIn(text: string): Value[] {
  return ifReadable(() => [parseLiteral(text)]) ?? [];
}
