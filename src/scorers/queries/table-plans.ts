/** What the tables of a made-up database look like: their columns, the values that those draw on, keys and links. */
import type { Cell, Column, Link, Table, Uses } from "../../languages/parts/queries.js";
import { listValues } from "./column-values.js";

export interface TablePlan {
  table: Table;
  /** Only those that matter. The others are NULL, or have their defaults. */
  columns: ColumnPlan[];
  /** As positions in `columns`. */
  keys: number[][];
}

export interface ColumnPlan extends Column {
  /** Those that the queries compare it with. */
  wanted: Cell[];
  /** The key whose values it holds, as positions among the plans and among that one's columns. */
  parent?: { table: number; column: number };
}

const lower = (name: string): string => name.toLowerCase();
/** The same for `OrderItems` and `order_item`. */
const stem = (name: string): string =>
  lower(name)
    .replace(/[_\s]/g, "")
    .replace(/ies$/, "y")
    .replace(/e?s$|e$/, "");

export function planTables(uses: Uses): TablePlan[] {
  const tables = uses.tables.map((table) => ({ ...table, keys: [...table.keys, ...inferKey(table)] }));
  const plans = tables.map((table): TablePlan & { links: Link[] } => {
    const keyed = new Set(table.keys.flat());
    const links = findLinks(table, tables, uses);
    const columns = table.columns
      .filter(
        ({ name, isRequired }, at) =>
          at === 0 || isRequired || keyed.has(name) || (uses.columns?.has(lower(name)) ?? true),
      )
      .map((column) => ({
        ...column,
        isRequired: column.isRequired || (table.keys[0]?.includes(column.name) ?? false),
        ...listValues(column, uses),
      }));
    const keys = table.keys.map((key) =>
      key.map((name) => columns.findIndex((column) => column.name === name)),
    );
    return { table, columns, keys, links };
  });
  for (const { columns, links } of plans)
    for (const link of links) {
      const table = plans.findIndex((plan) => lower(plan.table.name) === lower(link.table));
      const key = lower(link.key || (plans[table]?.table.keys[0]?.[0] ?? ""));
      const column = plans[table]?.columns.findIndex(({ name }) => lower(name) === key) ?? -1;
      const own = columns.find(({ name }) => lower(name) === lower(link.column));
      if (own && column >= 0) own.parent ??= { table, column };
    }
  return plans;
}

/** Whether the task's own database has rows in any of them. */
export function haveRows(plans: TablePlan[]): boolean {
  return plans.some(({ table }) => table.hasRows);
}

/** For a table that declares none: a column that is named like a key, or a first one whose values all differ. */
function inferKey({ name: table, columns, keys, hasRows }: Table): string[][] {
  if (keys.some((key) => key.some((name) => columns.find((column) => column.name === name)?.isRequired)))
    return [];
  const isOwnId = ({ name }: Column, at: number): boolean => {
    const subject = /^(?<subject>.*?)_?(?:id|no)$/i.exec(name)?.groups?.subject;
    if (subject === undefined) return false;
    return (
      subject === "" ||
      stem(subject) === stem(table) ||
      (at === 0 && stem(table).startsWith(stem(subject)) && subject.length < 5)
    );
  };
  const key = columns.find((column, at) => !column.repeats && isOwnId(column, at));
  const first =
    hasRows && !columns[0]?.repeats && (columns[0]?.values.length ?? 0) > 3 ? columns[0] : undefined;
  const found = key ?? first;
  return found ? [[found.name]] : [];
}

/** Those that are declared, then those that the queries' joins show, then those that names suggest. */
function findLinks(table: Table, tables: Table[], { joins }: Uses): Link[] {
  const isKey = (name: string, column: string): boolean =>
    tables.some((each) => each.name === name && each.keys.some((key) => lower(key.join()) === lower(column)));
  const joined = joins
    .flatMap(([a, b]) => [[a, b] as const, [b, a] as const])
    .filter(([own, other]) => own.table === table.name && isKey(other.table, other.column))
    .map(([own, other]) => ({ column: own.column, table: other.table, key: other.column }));
  const named = table.columns.flatMap(({ name: column }) =>
    tables.flatMap(({ name, keys }) => {
      const [key, another] = keys[0] ?? [];
      const isNamedAfter = stem(column.replace(/_?id$/i, "")) === stem(name) && /id$/i.test(column);
      const isMatch = key !== undefined && !another && (isNamedAfter || lower(column) === lower(key));
      return isMatch && name !== table.name ? [{ column, table: name, key }] : [];
    }),
  );
  return [...table.links, ...[...joined, ...named].filter(({ column }) => !isKey(table.name, column))];
}
