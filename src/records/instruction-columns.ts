/** A row's instructions: the field `instructions`, or CodeIF's `instruction_list` and `instruction_dependence`. */

import { RowProblem } from "../base/errors.js";
import { isRecord, shorten } from "../base/text.js";
import { structureIn } from "./read/list-cell.js";
import type { RowColumns } from "./row-columns.js";
import type { Instruction } from "./sample.js";

export function takeInstructions(columns: RowColumns): Instruction[] | undefined {
  const list = columns.take("instructions", asInstructions, "a list of texts or of {text, depends_on}");
  if (!list) return undefined;
  const dependence = columns.takeFirst(["instruction_dependence"], asObject) ?? {};
  return list.map((instruction, at) => {
    const { depends_on: own, ...rest } = instruction;
    const given = own ?? dependence[at];
    if (given === undefined || given === null) return rest;
    const positions = [given].flat();
    if (positions.every((position) => isPositionIn(list, position)))
      return { ...rest, depends_on: positions };
    throw new RowProblem(
      `the instruction "${shorten(rest.text, 60)}" depends on ${shorten(JSON.stringify(given), 60)}. Give positions in the list, from 0 to ${list.length - 1}.`,
    );
  });
}

export function isPositionIn(list: unknown[], position: unknown): position is number {
  return typeof position === "number" && Object.hasOwn(list, position);
}

function asInstructions(value: unknown): Instruction[] | undefined {
  const list = [value].flat().map((item) => {
    if (!isRecord(item)) return { text: item };
    const { instruction, ...rest } = item;
    return { ...rest, text: rest.text ?? instruction };
  });
  return list.every((item): item is Instruction => typeof item.text === "string") ? list : undefined;
}

/** A table holds an object as text. */
function asObject(value: unknown): Record<string, unknown> | undefined {
  const parsed = structureIn(value);
  return isRecord(parsed) ? parsed : undefined;
}
