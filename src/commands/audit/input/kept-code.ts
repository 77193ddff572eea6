/** The code behind an audit's rows, so that a disagreement can show it. */

import {
  ANSWER_NAMES,
  type ColumnMap,
  type FieldName,
  normaliseName,
  OTHER_NAMES,
} from "../../../records/field-names.js";
import type { RowSource } from "../../../records/read/read-rows.js";
import { describePlace, type Row } from "../../../records/row.js";
import type { Fields } from "../../../records/sample.js";
import type { Graded } from "../../../runs/graded-code.js";
import { Spool } from "../../../runs/spool.js";
import { StoredRows } from "../../../runs/stored-rows.js";
import { lookUp } from "../../shared/grades.js";
import type { Disagreement } from "../summary.js";
import { gradedFileOf } from "./given-labels.js";

export type FindCode = (
  disagreement: Disagreement,
) => Pick<Fields, "code" | "problem" | "language"> | undefined;

const namesOf = (...fields: FieldName[]): string[] =>
  fields.flatMap((field) => [field, ...OTHER_NAMES[field]]);
/** Each in the order in which its names are tried. */
const NAMES = {
  code: [...ANSWER_NAMES.marked, ...namesOf("code", "completion", "patch"), ...ANSWER_NAMES.replies],
  problem: namesOf("problem", "prompt"),
  language: namesOf("language"),
};

/** Which rows disagree is known only at the end, so until then a table's code waits on disk. */
export class KeptCode {
  private spool: Spool | undefined;

  keep({ place, values }: Row, columns: ColumnMap): void {
    const byName = new Map(Object.entries(values).map(([name, value]) => [normaliseName(name), value]));
    const textOf = (field: keyof typeof NAMES, chosen = columns[field]): string | undefined => {
      const found = chosen ? [lookUp(values, chosen)] : NAMES[field].map((name) => byName.get(name));
      return found.find((value): value is string => typeof value === "string" && value !== "");
    };
    const code = textOf("code", columns.code ?? columns.completion ?? columns.patch);
    if (code === undefined) return;
    this.spool ??= new Spool(0);
    this.spool.putTask(describePlace(place), {
      code,
      problem: textOf("problem"),
      language: textOf("language"),
      columns: {},
    });
  }

  /** A run folder keeps its code in a file of its own, line for line with its results. */
  async finder(input: RowSource): Promise<FindCode> {
    const path = gradedFileOf(input);
    const graded = path === undefined ? undefined : await StoredRows.scan<Graded>(path);
    return ({ id, model, place }) => {
      const found = graded?.at((place.line ?? 0) - 1);
      const isSame =
        found !== undefined && found.id.trim() === id && (found.model?.trim() ?? model) === model;
      return isSame ? found : this.spool?.task(describePlace(place));
    };
  }

  close(): void {
    this.spool?.close();
  }
}
