/** The rows of a table of any size. A few numbers for each are in memory, and all text stays in the run's files. */
import { AssizeError } from "../../base/errors.js";
import { Numbers } from "../../base/numbers.js";
import { recent } from "../../base/recent.js";
import type { Scale } from "../../runs/scorer.js";
import { StoredRows } from "../../runs/stored-rows.js";
import { EMPTY_RANGE, widened } from "../../stats/range.js";
import { measureGap, type Row } from "../score/report/samples/entries.js";
import {
  type Query,
  type Rules,
  readQuery,
  type Selection,
  type SortKey,
} from "../score/report/samples/select.js";
import { sortRows } from "./row-order.js";
import { type Searchable, searcher } from "./row-search.js";

const MOST_ORDERS = 2;

type Metrics = { scale?: Scale }[];

/** A file with a line for each row of the table. */
export interface RowSource<Stored, Beside> {
  path: string;
  /** One for each cell of a row. Their scales set the cells' `gap`. */
  metrics: Metrics;
  /** It runs for every row before the first page, so it must be quick. `line` counts from 1. */
  toRow(stored: Stored, line: number): Row;
  /** Sees each line once, in order. */
  onRead?(stored: Stored, line: number): void;
  /** A file whose lines go with those of `path`, if a search needs one. */
  beside?(): Promise<StoredRows<Beside> | undefined>;
  /** All that a search looks through, in lower case: the row's outcomes, and text that either line holds. */
  textOf(stored: Stored, line: number, beside?: Beside): string;
}

export interface RowIndex<Stored> {
  stored: StoredRows<Stored>;
  /** One row of each kind that there is, from which to choose the table's layout. */
  kinds: Row[];
  /** A search that takes more than `wait` milliseconds gives what it has so far, and goes on when it is asked again. */
  select(query: Query, wait?: number): Promise<Selection>;
}

export async function indexRows<Stored, Beside>(
  source: RowSource<Stored, Beside>,
): Promise<RowIndex<Stored>> {
  const facts = new FactColumns(source.metrics);
  const stored = await StoredRows.read<Stored>(source.path, (each, index) => {
    source.onRead?.(each, index + 1);
    facts.add(source.toRow(each, index + 1));
  });
  function storedAt(index: number): Stored {
    const found = stored.at(index);
    if (!found) throw new AssizeError(`${source.path} has changed. Load the page again.`);
    return found;
  }
  const rowAt = (index: number): Row => source.toRow(storedAt(index), index + 1);
  const search = searcher(async (): Promise<Searchable> => {
    const beside = await source.beside?.();
    return {
      files: beside ? [stored, beside] : [stored],
      outcomesAt: (index) => facts.kindAt(index).outcomes,
      textAt: (index) => source.textOf(storedAt(index), index + 1, beside?.at(index)),
    };
  });

  const orders = recent<Uint32Array>(MOST_ORDERS);
  function orderFor({ sort }: Query, { keyOf, isDescending }: Rules): Promise<Uint32Array> | undefined {
    if (!keyOf) return undefined;
    const isOnDisk = sort === "id" || (sort === "label" && facts.hasWordsForLabels());
    const keyAt = (index: number): SortKey => keyOf(isOnDisk ? rowAt(index) : facts.at(index));
    return orders.get(`${sort} ${isDescending}`, () => sortRows(stored.length, keyAt, isDescending));
  }

  async function select(query: Query, wait = Number.POSITIVE_INFINITY): Promise<Selection> {
    const rules = readQuery(query);
    const order = await orderFor(query, rules);
    const isFound = new Uint8Array(stored.length);
    for (let index = 0; index < isFound.length; index++) isFound[index] = Number(rules.fits(facts.at(index)));
    const searched = rules.words.length > 0 ? await search(rules.words, isFound, wait) : undefined;
    const matches = isFound.reduce((total, each) => total + each, 0);
    const { from, to, page, pages } = rules.place(matches);
    const entries: Row[] = [];
    for (let place = 0, passed = 0; place < isFound.length && passed < to; place++) {
      const index = order?.[place] ?? place;
      if (isFound[index] && passed++ >= from) entries.push(rowAt(index));
    }
    return { entries, matches, page, pages, searched };
  }
  return { stored, kinds: facts.kinds, select };
}

/** What the filters ask of each row. Rows of a kind share their model and their outcomes, and differ in numbers. */
class FactColumns {
  readonly kinds: Row[] = [];
  private readonly kindsByKey = new Map<string, number>();
  private readonly kindOf = new Numbers(Uint32Array);
  /** NaN stands for none. */
  private readonly grades = new Numbers();
  private labels = EMPTY_RANGE;
  private readonly columns;

  constructor(metrics: Metrics) {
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
      const [cell, value] = [row.cells[at] as Row["cells"][number], values.at(index)];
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
