/** The one table of reports. */

import { formatCount } from "../base/text.js";
import { NO_VALUE } from "./figures.js";
import type { IntervalPlot } from "./plots.js";
import {
  isShownIn,
  type Medium,
  type Nothing,
  type Placed,
  plainText,
  type Span,
  spansIn,
  type Text,
} from "./text.js";

/** In characters, with the room between columns. */
const WIDEST_TABLE = 120;
/** What a column of plots counts for, and at most one of names or words, since those can be cut or wrapped. */
const USUAL_WIDTH = 24;
const BETWEEN_COLUMNS = 3;

/** A number is a count. Only a page draws `plot`, and shades a count by its `heat`, from 0 to 1. */
export type Cell = Text | number | { plot: IntervalPlot } | { count: number; heat: number };

export interface Column extends Placed {
  /** In lower case: a page and Markdown capitalise it, unless it is `named`. Over plots, their axis. */
  head: Text;
  /** By default, the first column holds names and the others figures. */
  holds?: "names" | "figures" | "words" | "plots";
  /** Equal cells that follow each other are written once. */
  isGrouped?: boolean;
  /** On a page with a script, its head is a button that sorts by this key. */
  sortKey?: string;
}

export interface RowStyle extends Placed {
  /** A total sums up the rows above it, and a part breaks that down. */
  role?: "total" | "part";
  /** On a page with a script, the row opens this line of `results.jsonl`. */
  opens?: number;
}

export interface Table extends Placed {
  kind: "table";
  title?: string;
  columns: Column[];
  rows: (RowStyle & { cells: Cell[] })[];
  note?: Text;
  /** Its cells are marks or shades, and are set close together. */
  isMatrix?: boolean;
  /** It has its own limit on rows, so the terminal leaves none out. */
  isWhole?: boolean;
}

export interface ColumnOf<Item> extends Column {
  cell(item: Item): Cell;
  /** It is left out if no row has a value in it. */
  isOptional?: boolean;
}

export function column<Item>(
  head: Text,
  cell: (item: Item) => Cell,
  options?: Omit<Column, "head">,
): ColumnOf<Item> {
  return { head, cell, ...options };
}

/** One task gives no interval, and then there is no such column. */
export function intervalColumn<Item>(cell: (item: Item) => string): ColumnOf<Item> {
  return { head: "95% interval", cell, isOptional: true };
}

interface TableOptions<Item> extends Omit<Table, "kind" | "columns" | "rows"> {
  styleRow?(item: Item, at: number): RowStyle;
}

/** A row for each item. A table with no rows is not shown. */
export function table<Item>(
  items: readonly Item[],
  columns: (ColumnOf<NoInfer<Item>> | Nothing)[],
  { styleRow, ...options }: TableOptions<NoInfer<Item>> = {},
): Table {
  const present = columns
    .flatMap((each) => each || [])
    .filter(({ cell, isOptional }) => !isOptional || items.some((item) => cell(item) !== NO_VALUE));
  return {
    kind: "table",
    columns: present,
    rows: items.map((item, at) => ({
      ...styleRow?.(item, at),
      cells: present.map(({ cell }) => cell(item)),
    })),
    ...options,
  };
}

export interface LaidCell {
  spans: Span[];
  plot?: IntervalPlot;
  heat?: number;
}

export interface LaidTable {
  columns: (Omit<Column, "head"> & { head: Span[] })[];
  rows: (RowStyle & { cells: LaidCell[] })[];
  /** It would be too wide with remarks beside its figures, so they go under them. */
  isStacked: boolean;
}

/** What one medium shows of a table, with every cell as text. */
export function layOut(medium: Medium, whole: Table): LaidTable {
  const kept = [...whole.columns.entries()].filter(
    ([, each]) => isShownIn(medium, each) && (each.holds !== "plots" || medium === "page"),
  );
  const columns = kept.map(([, each], at): LaidTable["columns"][number] => ({
    ...each,
    head: spansIn(medium, each.head).map((span, part) =>
      medium !== "terminal" && part === 0 && each.holds !== "plots" ? asHead(span) : span,
    ),
    holds: each.holds ?? (at === 0 ? "names" : "figures"),
  }));
  const full = whole.rows
    .filter((row) => isShownIn(medium, row))
    .map((row) => ({ ...row, cells: kept.map(([at]) => layOutCell(medium, row.cells[at])) }));
  const textAt = (row: number, at: number): string => plainText(full[row]?.cells[at]?.spans ?? []);
  const rows = full.map(({ cells, ...style }, row) => ({
    ...style,
    cells: cells.map((cell, at) =>
      columns[at]?.isGrouped && textAt(row, at) === textAt(row - 1, at) ? { spans: [] } : cell,
    ),
  }));
  const width = columns.reduce((total, { head, holds }, at) => {
    const longest = full.reduce(
      (most, _, row) => Math.max(most, textAt(row, at).length),
      plainText(head).length,
    );
    if (holds === "plots") return total + USUAL_WIDTH;
    return total + BETWEEN_COLUMNS + (holds === "figures" ? longest : Math.min(longest, USUAL_WIDTH));
  }, 0);
  return { columns, rows, isStacked: width > WIDEST_TABLE };
}

/** Symbols such as n and p stay in lower case. */
function asHead(span: Span): Span {
  return span.style
    ? span
    : { ...span, text: span.text.replace(/^[a-z](?=[a-z])/, (first) => first.toUpperCase()) };
}

function layOutCell(medium: Medium, cell: Cell): LaidCell {
  if (typeof cell === "number") return { spans: [{ text: formatCount(cell) }] };
  if (cell && typeof cell === "object") {
    if ("plot" in cell) return { spans: [], plot: cell.plot };
    if ("heat" in cell) return { ...layOutCell(medium, cell.count), heat: cell.heat };
  }
  return { spans: spansIn(medium, cell) };
}
