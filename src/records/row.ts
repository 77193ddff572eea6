import { AssizeError, RowProblem } from "../base/errors.js";

/** Where a row stands. Text formats have a `line`; the others, and lists on one line, have a `row`. */
export interface Place {
  file: string;
  sheet?: string;
  line?: number;
  row?: number;
}

export interface Row {
  place: Place;
  values: Record<string, unknown>;
  /** The key that the row stood under, in an object keyed by id. */
  key?: string;
  /** From a list of lists of programs, in which only its place says what task it is for. */
  isListed?: boolean;
  /** From a spreadsheet, where lists and numbers arrive as text. */
  fromTable?: boolean;
  /** From a client of the server, which must not reach this machine's files. */
  namesNoFiles?: boolean;
  /** A column as JSON or a Python literal, with all that `values` loses: `1.0`, NaN, huge integers, the order of keys. */
  exact?(column: string): string | undefined;
}

export interface BadRow {
  place: Place;
  /** What is wrong, and the fix. */
  problem: string;
  /** Past a limit: reading on just to list more problems would make the refusal slow. */
  overLimit?: boolean;
}

export type RowOrBad = Row | BadRow;

export function isBad(row: object): row is BadRow {
  return "problem" in row && "place" in row;
}

/** Runs `interpret`, and turns a `RowProblem` into a `BadRow`. */
export function atPlace<T>(place: Place, interpret: () => T): T | BadRow {
  try {
    return interpret();
  } catch (error) {
    if (!(error instanceof RowProblem)) throw error;
    return { place, problem: error.message, overLimit: error.overLimit };
  }
}

export function describePlace({ file, sheet, line, row }: Place): string {
  return [file, sheet && `sheet "${sheet}"`, line && `line ${line}`, row && `row ${row}`]
    .filter(Boolean)
    .join(", ");
}

/** Damage after which no later row can be trusted, so `--skip-invalid` cannot go on. */
export function brokenFile(place: Place, problem: string): AssizeError {
  return new AssizeError(`${describePlace(place)}: ${problem}`);
}

export const MOST_PROBLEMS_SHOWN = 10;

/** Whether to stop reading and refuse the input, now that the last of `problems` has been found. */
export function hasSeenEnough(problems: BadRow[]): boolean {
  return Boolean(problems.at(-1)?.overLimit) || problems.length >= MOST_PROBLEMS_SHOWN;
}

/** Rows that cannot be scored. Nothing has been sent to a judge when this is thrown. */
export class InputError extends AssizeError {
  override name = "InputError";

  constructor(
    readonly rows: BadRow[],
    canSkip = true,
  ) {
    const lines = rows.map((bad) => `${describePlace(bad.place)}: ${bad.problem}`);
    const advice = canSkip
      ? "Fix the input, or pass --skip-invalid to go on without such rows."
      : "No valid row is left.";
    super([...lines, `Nothing was done. ${advice}`].join("\n"));
  }
}
