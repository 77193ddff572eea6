/** When two queries' results are the same: columns may come in any order, and numbers may be nearly equal. */
import { groupBy } from "../../base/group-by.js";
import { times } from "../../base/lists.js";
import { count, sha256, shorten } from "../../base/text.js";
import type { Queries } from "../../languages/parts/queries.js";
import { isSame } from "../../values/equal.js";
import { roughIdentity } from "../../values/identity.js";
import { type Policy, STRICT } from "../../values/policy.js";
import { showValue } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";

export type Row = Value[];

export interface Rows {
  /** Of "changes", each row starts with what happened to it, and `width` is 0. */
  kind: "rows" | "changes";
  width: number;
  rows: Row[];
}

/** The next `size` rows of a result, which may be any of these, in any order. */
export interface Group {
  rows: Row[];
  size: number;
}

const TOLERANCE = 1e-9;
const POLICY: Policy = {
  ...STRICT,
  isNear: (a, b) =>
    Math.abs(Number(a) - Number(b)) <= TOLERANCE * Math.max(1, Math.abs(Number(a))) &&
    Number.isFinite(Number(a)),
};
const MOST_TRIES = 2000;
const LONGEST_SHOWN = 160;

const identify = (value: Value): string => roughIdentity(value, POLICY);

export function inAnyOrder({ rows }: Rows): Group[] {
  return [{ rows, size: rows.length }];
}

export function inOrder({ rows }: Rows): Group[] {
  return rows.map((row) => ({ rows: [row], size: 1 }));
}

/** Whether `actual` is what `groups` make of `expected`, with its columns in some order. */
export function matches(actual: Rows, expected: Rows, groups: Group[]): boolean {
  if (actual.kind !== expected.kind || actual.rows.length !== expected.rows.length) return false;
  if (actual.width !== expected.width) return false;
  if (fits(actual.rows, groups)) return true;
  const contents = times(actual.width, (at) => identify(actual.rows.map((row) => row[at] ?? null)));
  let tries = 0;
  const extend = (chosen: number[]): boolean => {
    const start = groups.map(({ rows, size }) => ({
      size,
      rows: rows.map((row) => row.slice(0, chosen.length + 1)),
    }));
    const free = [...contents.keys()].filter((at) => !chosen.includes(at));
    // Of columns with the same contents, one is as good as another.
    return [...new Map(free.map((at) => [contents[at], at])).values()].some((at) => {
      const columns = [...chosen, at];
      const picked = (row: Row): Row => columns.map((column) => row[column] ?? null);
      if (++tries > MOST_TRIES || !fits(actual.rows.map(picked), start)) return false;
      return columns.length === actual.width || extend(columns);
    });
  };
  return actual.width > 1 && extend([]);
}

function fits(rows: Row[], groups: Group[]): boolean {
  let start = 0;
  return groups.every((group) => {
    start += group.size;
    return findStray(rows.slice(start - group.size, start), group.rows) === undefined;
  });
}

/** The first of `rows` that `pool` lacks, or has less often. */
export function findStray(rows: Row[], pool: Row[]): Row | undefined {
  const alike = groupBy(pool.toReversed(), identify);
  return rows.find((row) => {
    const candidates = alike.get(identify(row)) ?? [];
    const at = candidates.findLastIndex((other) => isSame(row, other, POLICY));
    if (at >= 0) candidates.splice(at, 1);
    return at < 0;
  });
}

/** The rows that tie, from one result whose ties were broken in opposite ways: a group ends where both have had the same rows. */
export function findTies(ascending: Row[], descending: Row[]): Row[][] {
  const groups: Row[][] = [];
  const balance = new Map<string, number>();
  const add = (row: Row | undefined, change: number): void => {
    const key = identify(row ?? null);
    const left = (balance.get(key) ?? 0) + change;
    if (left === 0) balance.delete(key);
    else balance.set(key, left);
  };
  for (const [at, row] of ascending.entries()) {
    if (balance.size === 0) groups.push([]);
    groups.at(-1)?.push(row);
    add(row, 1);
    add(descending[at], -1);
  }
  return groups;
}

/** The same for results that look the same, whatever the order of their columns, so that many are grouped at once. */
export function identifyRows({ kind, width, rows }: Rows, order: "in order" | "in any order"): string {
  const cells = rows.map((row) => row.map(identify));
  const lines = cells.map((row) => (kind === "rows" ? row.toSorted() : row).join());
  const columns = times(width, (at) =>
    cells
      .map((row) => row[at])
      .sort()
      .join(),
  );
  const isOrdered = order === "in order" && kind === "rows";
  const text = `${kind}\n${(isOrdered ? lines : lines.sort()).join("\n")}\n${columns.sort().join("\n")}`;
  return text.length > 1000 ? sha256(text) : text;
}

export function showRow(row: Row, { showCell }: Queries): string {
  const show = (cell: Value): string =>
    typeof cell === "string" || cell === null ? showCell(cell && shorten(cell, 60)) : showValue(cell, 60);
  return `(${row.map(show).join(", ")})`;
}

export function showRows({ kind, rows }: Rows, queries: Queries): string {
  if (rows.length === 0) return kind === "rows" ? "no rows" : "no change";
  let text = kind === "rows" ? "" : "the change ";
  for (const [at, row] of rows.entries()) {
    const shown = kind === "rows" ? showRow(row, queries) : `${showRow(row.slice(1), queries)} ${row[0]}`;
    if (at > 0 && text.length + shown.length > LONGEST_SHOWN)
      return `${text}, … (${count(rows.length, "row")} in all)`;
    text += (at > 0 ? ", " : "") + shorten(shown, 2 * LONGEST_SHOWN);
  }
  return text;
}
