/** Blocks as the terminal's text. */
import Grid from "cli-table3";
import { printable } from "../base/printable.js";
import { shorten } from "../base/text.js";
import { type Block, itemsWithin, shownIn } from "./blocks.js";
import { type LaidTable, layOut, type Table } from "./table.js";
import { plainText, type Span, spansIn, type Text } from "./text.js";

const MOST_ROWS = 30;
const MOST_ITEMS = 10;
const WIDEST_CELL = 48;
const LONGEST_NAME = 160;
const LONGEST_WORDS = 240;
const MOST_PARAGRAPHS = 5;
/** As many whole words as fit a line of a cell, or else as much of one word. */
const LINE_OF_WORDS = /\S.{0,55}(?= |$)|\S{56}/gu;
/** As much of a name as fits a cell, up to a space, a slash or a dash if there is one. */
const LINE_OF_NAME = /\S.{0,47}$|\S.{23,46}[ /-]|\S.{47}/gu;
/** Stands among the lines where a blank one is wanted, unless there is one already. */
const GAP = Symbol("gap");

type Line = string | typeof GAP;

export function renderTerminal(blocks: Block[]): string {
  const lines = toLines(blocks).filter((line, at, all) => line !== GAP || (at > 0 && all[at - 1] !== GAP));
  if (lines.at(-1) === GAP) lines.pop();
  return printable(lines.map((line) => (line === GAP ? "" : line)).join("\n"));
}

function toLines(blocks: Block[], subject?: string): Line[] {
  return shownIn("terminal", blocks).flatMap((block): Line[] => {
    switch (block.kind) {
      case "heading":
        return block.isTitle ? [] : [plain(block.text)];
      case "sentence":
        return [plain(block.text)];
      case "list": {
        const items = itemsWithin(MOST_ITEMS, block).map(plain);
        return block.title ? [block.title, ...items.map(indented)] : items;
      }
      case "table":
        return tableLines(block, subject);
      case "code":
      case "passage":
        return [indented(block.text)];
      case "section":
        return toLines(block.blocks, block.subject ?? subject);
      case "fold":
        return block.isOpen ? toLines(block.blocks, subject) : [];
      case "group":
        return toLines(block.blocks, subject);
      default:
        return [];
    }
  });
}

function plain(text: Text): string {
  return plainText(spansIn("terminal", text));
}

function indented(text: string): string {
  return text.replace(/^/gm, "  ");
}

function tableLines(table: Table, subject?: string): Line[] {
  const laid = layOut("terminal", table);
  const rows = table.isWhole ? laid.rows : laid.rows.slice(0, MOST_ROWS);
  const grid = new Grid({
    head: laid.columns.map(({ head }) => oneLine(head, WIDEST_CELL)),
    colAligns: laid.columns.map(({ holds }) => (holds === "figures" ? "right" : "left")),
    style: { head: [], border: [], compact: true },
  });
  for (const row of rows) grid.push(rowCells(row, laid));
  const title = [subject, table.title].filter(Boolean).join(": ");
  const lines = [
    title,
    grid.toString(),
    rows.length < laid.rows.length ? "The report has the other rows." : "",
    plain(table.note),
  ].filter(Boolean);
  return title ? [GAP, ...lines, GAP] : lines;
}

function rowCells({ cells, role }: LaidTable["rows"][number], { columns, isStacked }: LaidTable): string[] {
  const label = columns.findIndex(({ isGrouped }) => !isGrouped);
  return cells.map(({ spans }, at) => {
    const holds = columns[at]?.holds;
    if (holds === "words") return wrapped(spans);
    const lines =
      isStacked && spans.some(({ style }) => style === "remark") ? spans.map((span) => [span]) : [spans];
    const text = lines
      .flatMap((line) => (holds === "names" ? wholeName(line) : oneLine(line, WIDEST_CELL)))
      .join("\n");
    return role === "part" && at === label ? indented(text) : text;
  });
}

/** Two models' names may differ only at their ends. */
function wholeName(spans: Span[]): string[] {
  return (oneLine(spans, LONGEST_NAME).match(LINE_OF_NAME) ?? [""]).map((line) => line.trimEnd());
}

/** The first few lines of the text, each broken to fit a cell. */
function wrapped(spans: Span[]): string {
  const lines = plainText(spans)
    .split("\n")
    .filter((line) => line.trim())
    .slice(0, MOST_PARAGRAPHS);
  return lines.flatMap((text) => oneLine([{ text }], LONGEST_WORDS).match(LINE_OF_WORDS) ?? []).join("\n");
}

/** Control characters go first, since they would upset the widths of the columns. */
function oneLine(spans: Span[], width: number): string {
  return shorten(printable(plainText(spans)).replace(/\s+/g, " ").trim(), width);
}
