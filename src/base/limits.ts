import { RowProblem } from "./errors.js";

export const MIB = 2 ** 20;
export const MAX_NESTING = 100;

export function rowTooDeep(): RowProblem {
  return new RowProblem(
    `the row is nested deeper than the limit of ${MAX_NESTING} levels. Flatten it.`,
    true,
  );
}
