/** The rows of a table of any size. A few numbers for each are in memory, and all text stays in the run's files. */
import { setImmediate } from "node:timers/promises";
import { AssizeError } from "../../base/errors.js";
import { recent } from "../../base/recent.js";
import { RUN_AGAIN } from "../../runs/open-run.js";
import { StoredRows } from "../../runs/stored-rows.js";
import type { Row } from "../score/report/samples/entries.js";
import type { Shape } from "../score/report/samples/listing.js";
import {
  type Query,
  type Rules,
  readQuery,
  type Selection,
  type SortKey,
} from "../score/report/samples/select.js";
import { FactColumns } from "./fact-columns.js";
import { sortRows } from "./row-order.js";
import { type Searchable, searcher } from "./row-search.js";

const MOST_ORDERS = 2;
/** In bytes. A larger file takes over a second to read, and the first page does not wait for it. */
const LARGEST_AWAITED = 2 ** 24;
const ROWS_BETWEEN_PAUSES = 200;

/** A file with a line for each row of the table. */
export interface RowSource<Stored, Beside> {
  path: string;
  /** One for each cell of a row. Their scales set the cells' `gap`. */
  metrics: Shape["heads"];
  /** `line` counts from 1. */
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
  /** Settles when every line has been read. Until then, rows can be had only as they stand in the file. */
  whole: Promise<void>;
  isWhole(): boolean;
  /** One row of each kind that has been read, from which to choose the table's layout. */
  kinds: Row[];
  /** A search that takes more than `wait` milliseconds gives what it has so far, and goes on when it is asked again. */
  select(query: Query, wait?: number): Promise<Selection>;
}

export async function indexRows<Stored, Beside>(
  source: RowSource<Stored, Beside>,
): Promise<RowIndex<Stored>> {
  const facts = new FactColumns(source.metrics);
  const stored = await StoredRows.scan<Stored>(source.path);
  function storedAt(index: number): Stored {
    const found = stored.at(index);
    if (!found) throw new AssizeError(`${source.path}: row ${index + 1} is not a JSON object. ${RUN_AGAIN}`);
    return found;
  }
  const rowAt = (index: number): Row => source.toRow(storedAt(index), index + 1);
  let isWhole = false;
  async function readAll(): Promise<void> {
    for (let index = 0; index < stored.length; index++) {
      const each = storedAt(index);
      facts.add(source.toRow(each, index + 1));
      source.onRead?.(each, index + 1);
      if ((index + 1) % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
    }
    isWhole = true;
  }
  const whole = readAll();
  // Whoever needs it hears of its failure.
  whole.catch(() => {});
  if (stored.bytes <= LARGEST_AWAITED) await whole;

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

  function pageOfFile({ place }: Rules): Selection {
    const { from, to, page, pages } = place(stored.length);
    const entries = Array.from({ length: Math.min(to, stored.length) - from }, (_, at) => rowAt(from + at));
    return { entries, matches: stored.length, page, pages };
  }

  async function select(query: Query, wait = Number.POSITIVE_INFINITY): Promise<Selection> {
    const rules = readQuery(query);
    if (!rules.isNarrowed && !rules.keyOf) return pageOfFile(rules);
    await whole;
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
  return { stored, whole, isWhole: () => isWhole, kinds: facts.kinds, select };
}
