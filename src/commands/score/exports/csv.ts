/** The results as a spreadsheet: a row for each sample. */
import { shorten } from "../../../base/text.js";
import type { Result, Score } from "../../../records/score.js";
import type { Summary } from "../../../runs/summary.js";
import { fullReason, type Passes } from "./standing.js";

/** Without it, Excel reads the file in the machine's own code page. */
const BYTE_ORDER_MARK = "\ufeff";
/** Excel's limit is 32,767 characters, and a longer cell spills into the next row. */
const LONGEST_CELL = 32_000;
const MOST_CARRIED_COLUMNS = 1000;
const OWN_COLUMNS = ["id", "task_id", "model", "language", "label", "best"];
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** Some spreadsheets skip leading blanks, and some take the full-width signs too. */
const FORMULA_START = /^[\t\r\n]|^[\s\p{C}]*[=+\-@＝＋－＠]/u;

export function* csvRows(summary: Summary, results: Passes): Generator<string> {
  const { own, scored, carried } = findColumns(summary, results);
  const taken = new Set([...scored, ...carried]);
  const carriedHeadings = carried.map((name) => (scored.includes(name) ? freeName(name, taken) : name));
  yield BYTE_ORDER_MARK + row([...own, ...scored, ...carriedHeadings]);
  for (const result of results()) {
    const cells = new Map(cellsOfScores(result));
    const field = (name: string): unknown => (Object.hasOwn(result, name) ? result[name] : undefined);
    yield row([...own.map(field), ...scored.map((name) => cells.get(name)), ...carried.map(field)]);
  }
}

function freeName(name: string, taken: Set<string>): string {
  return taken.has(name) ? freeName(`input_${name}`, taken) : name;
}

/** Any row may be the first to have a column, so this takes a pass of its own. */
function findColumns({ metrics }: Summary, results: Passes): Record<"own" | "scored" | "carried", string[]> {
  const fields = new Set<string>();
  const byMetric = new Map(Object.keys(metrics).map((name) => [name, new Set<string>()]));
  for (const { scores, ...rest } of results()) {
    for (const [name, value] of Object.entries(rest))
      if (value !== undefined && (fields.size < MOST_CARRIED_COLUMNS || OWN_COLUMNS.includes(name)))
        fields.add(name);
    for (const [name, score] of Object.entries(scores))
      for (const [column] of listCells(name, score)) byMetric.get(name)?.add(column);
  }
  return {
    own: OWN_COLUMNS.filter((name) => fields.has(name)),
    scored: [...byMetric.values()].flatMap((columns) => [...columns]),
    carried: [...fields].filter((name) => !OWN_COLUMNS.includes(name)),
  };
}

function cellsOfScores({ scores }: Result): [string, unknown][] {
  return Object.entries(scores).flatMap(([name, score]) => listCells(name, score));
}

function listCells(metric: string, score: Score): [string, unknown][] {
  const { value, cause, expected, outcome, stage, dimensions = {} } = score;
  const further: [string, unknown][] = [
    ...Object.entries({ expected, outcome, stage }),
    ...Object.entries(dimensions).map(([name, part]): [string, unknown] => [
      `dimensions.${name}`,
      part.value,
    ]),
  ];
  return [
    [metric, value],
    [`${metric}.cause`, cause],
    [`${metric}.reason`, fullReason(score)],
    ...further
      .filter(([, cell]) => cell !== undefined)
      .map(([name, cell]): [string, unknown] => [`${metric}.${name}`, cell]),
  ];
}

function row(values: unknown[]): string {
  return `${values.map(cell).join(",")}\r\n`;
}

function cell(value: unknown): string {
  if (value === undefined || value === null || value === "") return "";
  const text = shorten(typeof value === "string" ? value : JSON.stringify(value), LONGEST_CELL);
  if (NUMBER.test(text)) return text;
  const inert = FORMULA_START.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll("\0", "\ufffd").replaceAll('"', '""')}"`;
}
