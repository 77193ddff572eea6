/** Tables that are drawn with bars, as in Markdown and on LeetCode: of a table's columns, of its rows, or of the result. */
import type { Cell } from "../../parts/queries.js";
import type { SketchedTable } from "./sketched-table.js";

interface Drawing {
  /** The prose since the last drawing. */
  before: string;
  head: string[];
  rows: string[][];
}

const RULE = /^[\s|+:=-]+$/;
const NAMES = [
  /\btable(?: name)?\s*:\s*(?<name>\w+)\W*$/i,
  /\b(?<name>\w+) table\W*$/i,
  /\btable,? (?:called |named )?(?!with\b|has\b|is\b|below\b|looks\b)(?<name>\w+)/i,
  /\b(?!(?:the|a|this|following)\b)(?<name>\w+) table\b/i,
  /^\W*(?<name>\w+)\W*$/,
];
const RESULT = /\b(?:output|results?|expected|should (?:return|give))\b/i;
const KEY = /^\W*(?:In SQL, )?(?<names>[\w, ]+)\)? is the (?:primary key|column with unique values)/im;
const CHOICES = /(?<name>\w+)(?: column)? is an ENUM[^(\n]*(?:\(category\)[^(\n]*)?(?<list>\('[^()\n]+'\))/gi;

export function findDrawnTables(statement: string): { tables: SketchedTable[]; result?: Cell[][] } {
  const drawings = findDrawings(statement);
  const tables: SketchedTable[] = [];
  for (const [at, { before, head, rows }] of drawings.entries()) {
    const caption = before.trimEnd().split("\n").at(-1)?.replace(/[`*"]/g, "").slice(-200) ?? "";
    const name = NAMES.map((each) => each.exec(caption)?.groups?.name).find(Boolean);
    // Further examples have other rows.
    if (RESULT.test(caption) && tables.length > 0 && !tables.some((table) => table.name === name))
      return { tables, result: rows.map((row) => row.map(readCell)) };
    if (name === undefined) continue;
    if (/^(?:column|field)|^name$/i.test(head[0] ?? "") && /^(?:data ?)?type$/i.test(head[1] ?? ""))
      tables.push({
        name,
        ...readColumns(rows, drawings[at + 1]?.before ?? statement.slice(statement.lastIndexOf("|"))),
      });
    else
      tables.push({
        name,
        columns: head.map((column) => ({ name: column })),
        rows: rows.map((row) => row.map(readCell)),
      });
  }
  return { tables };
}

function readColumns(rows: string[][], prose: string): Omit<SketchedTable, "name"> {
  const columns = rows.map(([name = "", ...rest]) => ({ name, type: rest.join(" ") }));
  const remarks = prose.replaceAll("`", "").slice(0, 2000);
  const key = KEY.exec(remarks)
    ?.groups?.names?.trim()
    .split(/\s*,\s*/);
  const choices = Array.from(
    remarks.matchAll(CHOICES),
    ({ groups: { name = "", list = "" } = {} }) => [name, list] as const,
  );
  const isKnown = (name: string): boolean => columns.some((column) => column.name === name);
  return { columns, key: key?.every(isKnown) ? key : undefined, choices: new Map(choices) };
}

function findDrawings(statement: string): Drawing[] {
  const drawings: Drawing[] = [];
  let before = "";
  let open: Drawing | undefined;
  for (const line of statement.split("\n").map((each) => each.trim())) {
    if (line.startsWith("```") || (line.includes("--") && RULE.test(line))) continue;
    if (!line.startsWith("|")) {
      open = undefined;
      before += `${line}\n`;
      continue;
    }
    const cells = line
      .replace(/^\||\|$/g, "")
      .split("|")
      .map((cell) => cell.trim().replace(/^`(.*)`$/, "$1"));
    if (!open) {
      open = { before, head: cells, rows: [] };
      drawings.push(open);
      before = "";
    } else if (cells.length === open.head.length && !/^(?:\.\.\.|…)$/.test(cells[0] ?? ""))
      open.rows.push(cells);
  }
  return drawings;
}

function readCell(text: string): Cell {
  if (/^(?:null|none|)$/i.test(text)) return null;
  if (/^(?:true|false)$/i.test(text)) return Number(/^t/i.test(text));
  return /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(text) ? Number(text) : text.replace(/^'(.*)'$/, "$1");
}
