import { RowProblem } from "../../../base/errors.js";
import { shell } from "../../../base/shell.js";
import { isRecord, shorten } from "../../../base/text.js";
import { type ColumnMap, OTHER_NAMES } from "../../../records/field-names.js";
import type { Place, Row } from "../../../records/row.js";
import { mean, tidy } from "../../../stats/describe.js";
import { holdsOneGrade, lookUp, nameIn, readGrades } from "../../shared/grades.js";

export type Ratings = [rater: string, grade: number][];

export interface Identity {
  id?: string;
  task?: string;
  model?: string;
}

export interface Judgment {
  /** Absent when the judge gave no verdict. */
  value?: number;
  repeats?: number[];
  reason?: string;
}

/** What an audit keeps of a row. */
export interface AuditRow extends Identity {
  place: Place;
  /** In the order of the scores' names. */
  judgments: Judgment[];
  /** What the label is made from. */
  ratings: Ratings;
  /** Raters who stand behind a label that was merged elsewhere. */
  raters?: Ratings;
  /** Of `synthesize`: "tree" or "model". */
  madeBy?: string;
  /** In the order of the `--by` columns. */
  slices: (string | undefined)[];
}

export function readIdentity({ values, key }: Row, columns: ColumnMap): Identity {
  const field = (name: "id" | "task_id" | "model"): string | undefined =>
    nameIn(values, [columns[name], name, ...OTHER_NAMES[name]]);
  const task = field("task_id");
  return { id: field("id") ?? key, task: task ?? key, model: field("model") };
}

/** As a label, "timed out" is the sample's failure. As a score it is the judge's, and so no verdict. */
function unlessFailure(score: unknown): unknown {
  return typeof score === "string" && /^\s*(failed:|error\b|timed out|timeout)/i.test(score) ? null : score;
}

/** A list of scores is a judge's repeats. */
export function readJudgment(values: Row["values"], name: string): Judgment {
  const given = lookUp(values, name);
  const [inner] = isRecord(given) && !holdsOneGrade(given) ? Object.keys(given) : [];
  if (inner !== undefined)
    throw new RowProblem(
      `"${name}" is an object with no "score" or "value". Name the part to use, as in ${shell`--score ${`${name}.${inner}`}`}.`,
    );
  const grades = readGrades(Array.isArray(given) ? given.map(unlessFailure) : unlessFailure(given), name).map(
    ([, grade]) => grade,
  );
  const repeats =
    isRecord(given) && Array.isArray(given.repeats)
      ? readGrades(given.repeats, name).map(([, grade]) => grade)
      : grades;
  const reason = isRecord(given) && typeof given.reason === "string" ? shorten(given.reason, 400) : undefined;
  return {
    value: grades.length > 1 ? tidy(mean(grades)) : grades[0],
    repeats: repeats.length > 1 ? repeats : undefined,
    reason,
  };
}

/** In a table with a row for each rater, who gave this one. */
export function readRater(values: Row["values"]): string | undefined {
  return nameIn(values, ["rater", "annotator", "grader"]);
}

export function readRatings(values: Row["values"], names: string[]): Ratings {
  const ratings = names.flatMap((name) => readGrades(lookUp(values, name), name));
  const rater = ratings.length === 1 && names.length === 1 ? readRater(values) : undefined;
  return ratings.map(([name, grade]) => [rater ?? name, grade]);
}
