import { Numbers } from "../../base/numbers.js";
import { EMPTY_RANGE, type Range, widened } from "../../stats/range.js";
import { type Cell, measureGap, type Row } from "../score/report/samples/entries.js";
import type { Shape } from "../score/report/samples/listing.js";

/** What the filters ask of each row. Rows of a kind share their model and their outcomes, and differ in numbers. */
export class FactColumns {
  readonly kinds: Row[] = [];
  private readonly kindsByKey = new Map<string, number>();
  private readonly kindOf = new Numbers();
  /** NaN stands for none. */
  private readonly grades = new Numbers();
  private labels = EMPTY_RANGE;
  private readonly columns: { scale?: Range; range: Range; values: Numbers }[];

  constructor(metrics: Shape["heads"]) {
    this.columns = metrics.map(({ scale }) => ({ scale, range: EMPTY_RANGE, values: new Numbers() }));
  }

  add(row: Row): void {
    const { model, outcomes, label, grade, why, cells } = row;
    const has = Number(label !== undefined) + 2 * Number(grade !== undefined) + 4 * Number(why !== "");
    const key = `${has}${model}\0${outcomes.join("\0")}`;
    const kind = this.kindsByKey.get(key) ?? this.kinds.push(row) - 1;
    if (this.kinds.length > this.kindsByKey.size) this.kindsByKey.set(key, kind);
    this.kindOf.push(kind);
    this.grades.push(grade ?? Number.NaN);
    this.labels = widened(this.labels, grade);
    this.columns.forEach((column, at) => {
      column.values.push(cells[at]?.value ?? Number.NaN);
      column.range = widened(column.range, cells[at]?.value);
    });
  }

  kindAt(index: number): Row {
    return this.kinds[this.kindOf.at(index)] as Row;
  }

  /** The first row of its kind, with this one's numbers written over its own. It holds until the next call. */
  at(index: number): Row {
    const row = this.kindAt(index);
    const grade = this.grades.at(index);
    row.line = index + 1;
    row.grade = Number.isNaN(grade) ? undefined : grade;
    this.columns.forEach(({ scale, range, values }, at) => {
      const [cell, value] = [row.cells[at] as Cell, values.at(index)];
      cell.value = Number.isNaN(value) ? null : value;
      cell.gap = Number.isNaN(value + grade)
        ? undefined
        : measureGap(value, scale ?? range, grade, this.labels);
    });
    return row;
  }

  hasWordsForLabels(): boolean {
    return this.kinds.some(({ label, grade }) => label !== undefined && grade === undefined);
  }
}
