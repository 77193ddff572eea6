import Table from "cli-table3";
import { printable } from "../base/printable.js";
import { shorten } from "../base/text.js";
import type { TextTable } from "./text-table.js";

const MOST_ROWS = 20;
const WIDEST_CELL = 48;
/** A cell that starts as a number does, or that has the dash for none. */
const FIGURE = /^([<+-]?\d|–$)/;
const PROPER_NAME = /^(Kendall|Spearman|Pearson|[A-Z]{2})/;

/** The columns of labels come first. Those of figures are set to the right. */
export function newTable(labels: string[], figures: string[]): Table.Table {
  return tableOf([...labels, ...figures], (column) => column >= labels.length);
}

export function cell(text: string, width = 40): string {
  return shorten(printable(text).replace(/\s+/g, " "), width);
}

/** A table that the page shows too, in the manner of the terminal's own. */
export function tableText({ title, head, rows, note }: TextTable): string {
  const shown = rows.slice(0, MOST_ROWS).map((row) => row.map((text) => cell(text, WIDEST_CELL)));
  const table = tableOf(
    head.map((text) => cell(asHeading(text), WIDEST_CELL)),
    (column) => column > 0 && shown.every((row) => FIGURE.test(row[column] ?? "")),
  );
  table.push(...shown);
  return [title, table.toString(), rows.length > MOST_ROWS && "The report has the other rows.", note]
    .filter(Boolean)
    .join("\n");
}

function tableOf(head: string[], holdsFigures: (column: number) => boolean): Table.Table {
  return new Table({
    head,
    colAligns: head.map((_, column) => (holdsFigures(column) ? "right" : "left")),
    style: { head: [], border: [], compact: true },
  });
}

function asHeading(text: string): string {
  return PROPER_NAME.test(text) ? text : text.charAt(0).toLowerCase() + text.slice(1);
}
