import { isRecord, shorten } from "../base/text.js";
import { type ColumnMap, OTHER_NAMES } from "../records/field-names.js";
import type { Place, Row } from "../records/row.js";
import { mean, tidy } from "../stats/describe.js";
import { gradesOf, lookUp, nameIn } from "./grades.js";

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
  /** In the order of the `--by` columns. */
  slices: (string | undefined)[];
}

export function identityOf({ values, key }: Row, columns: ColumnMap): Identity {
  const field = (name: "id" | "task_id" | "model"): string | undefined =>
    nameIn(values, [columns[name], name, ...OTHER_NAMES[name]]);
  const task = field("task_id");
  return { id: field("id") ?? key, task: task ?? key, model: field("model") };
}

/** A list of scores is a judge's repeats. */
export function judgmentOf(values: Row["values"], name: string): Judgment {
  const given = lookUp(values, name);
  const grades = gradesOf(given, name).map(([, grade]) => grade);
  const repeats =
    isRecord(given) && Array.isArray(given.repeats)
      ? gradesOf(given.repeats, name).map(([, grade]) => grade)
      : grades;
  const reason = isRecord(given) && typeof given.reason === "string" ? shorten(given.reason, 400) : undefined;
  return {
    value: grades.length > 1 ? tidy(mean(grades)) : grades[0],
    repeats: repeats.length > 1 ? repeats : undefined,
    reason,
  };
}

export function ratingsOf(values: Row["values"], names: string[]): Ratings {
  return names.flatMap((name) => gradesOf(lookUp(values, name), name));
}
