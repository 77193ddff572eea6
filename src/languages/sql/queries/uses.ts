/** What queries read of a database, and the values that matter to them. */
import { addToGroup } from "../../../base/group-by.js";
import type { Cell, ColumnName, Schema, Table, Uses } from "../../parts/queries.js";
import { listWords, type Word } from "./text.js";

interface Comparison {
  column: string;
  operator: string;
  value: string | number;
}

export const CLOCK = /'now'|\bcurrent_(?:date|time)|\b(?:date|datetime|time|julianday|unixepoch)\(\s*\)/i;
const OPERATOR = /^(?:[<>=!]+|like|glob|between|in|when)$/;
const READS_ALL = /^(?:natural|insert|update|delete)$/;

export function findUses(codes: string[], schema: Schema): Uses {
  const texts = codes.map(listWords);
  const named = new Set(texts.flat().map(({ lower }) => lower));
  // A view may read an earlier one.
  const views = schema.views.toReversed().filter(({ name, definition }) => {
    if (!named.has(name.toLowerCase())) return false;
    texts.push(listWords(definition));
    for (const { lower } of texts.at(-1) as Word[]) named.add(lower);
    return true;
  });
  const tables = schema.tables.filter(({ name }) => named.has(name.toLowerCase()));
  const columns = new Set(tables.flatMap((table) => table.columns.map(({ name }) => name.toLowerCase())));

  const compared = new Map<string, Cell[]>();
  for (const { column, operator, value } of texts.flatMap((words) => findComparisons(words, columns)))
    for (const each of /like|glob/.test(operator) ? listMatches(String(value)) : [value])
      addToGroup(compared, column, each);
  const allowed = new Map<string, Cell[]>();
  for (const { definition } of tables)
    for (const comparison of findComparisons(listWords(definition), columns))
      for (const each of listAllowed(comparison)) addToGroup(allowed, comparison.column, each);
  return {
    tables,
    views: views.reverse(),
    columns: texts.some(readsAllColumns) ? undefined : named,
    compared,
    allowed,
    joins: texts.flatMap((words) => findJoins(words, tables)),
    readsClock: codes.some((code) => CLOCK.test(code)),
  };
}

function readsAllColumns(words: Word[]): boolean {
  return words.some(
    ({ lower }, at) =>
      READS_ALL.test(lower) ||
      (lower === "*" && /^(?:select|distinct|[.,])$/.test(words[at - 1]?.lower ?? "")),
  );
}

/** A literal after an operator goes to the column that was named last, whatever functions stand around that. */
function findComparisons(words: Word[], columns: Set<string>): Comparison[] {
  const found: Comparison[] = [];
  let [column, operator] = ["", ""];
  for (const [at, { kind, text, lower }] of words.entries()) {
    const isNegative = words[at - 1]?.text === "-";
    if ((kind === "name" || kind === "quoted") && columns.has(lower)) [column, operator] = [lower, ""];
    else if (kind === "name" || kind === "sign") {
      if (OPERATOR.test(lower)) operator = lower;
      else if (!/^(?:[(,-]|and|lower|upper)$/.test(lower)) operator = "";
    } else if (operator && column)
      found.push({
        column,
        operator,
        value: kind === "number" ? Number(text) * (isNegative ? -1 : 1) : text,
      });
  }
  return found;
}

/** Texts that match a pattern, and one that only holds its letters. */
function listMatches(pattern: string): string[] {
  const fill = (anything: string): string => pattern.replace(/[%*]/g, anything).replace(/[_?]/g, "x");
  return /^\d{4}/.test(pattern) ? [fill("")] : [fill(""), fill("x"), `x${fill("")}x`];
}

function listAllowed({ operator, value }: Comparison): Cell[] {
  if (/^(?:!=|<>|like|glob)$/.test(operator)) return [];
  if (typeof value === "string" || !/^[<>]/.test(operator)) return [value];
  const steps = operator.endsWith("=") ? [0, 1, 2] : [1, 2, 3];
  return steps.map((step) => (operator.startsWith(">") ? value + step : value - step));
}

/** Each `a.x = b.y`. */
function findJoins(words: Word[], tables: Table[]): Uses["joins"] {
  const lower = words.map((word) => word.lower);
  const byAlias = new Map(tables.map(({ name }) => [name.toLowerCase(), name]));
  const names = new Map(byAlias);
  for (const [at, word] of lower.entries()) {
    const table = names.get(word);
    const alias = lower[lower[at + 1] === "as" ? at + 2 : at + 1];
    if (table && alias && /^(?:from|join|,)$/.test(lower[at - 1] ?? "")) byAlias.set(alias, table);
  }
  const readColumn = (at: number): ColumnName | undefined => {
    const table = byAlias.get(lower[at] ?? "");
    return table && lower[at + 1] === "." ? { table, column: lower[at + 2] ?? "" } : undefined;
  };
  return lower.flatMap((word, at): Uses["joins"] => {
    const [left, right] = word === "=" ? [readColumn(at - 3), readColumn(at + 1)] : [];
    return left && right ? [[left, right]] : [];
  });
}
