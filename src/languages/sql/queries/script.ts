/** Writes databases as scripts. */
import type { Cell, FilledTable, View } from "../../parts/queries.js";

export function writeScript(tables: FilledTable[], views: View[]): string {
  return [
    ...[...tables.map(({ table }) => table), ...views].map(({ definition }) => `${definition}\n;`),
    ...tables.map(({ table, columns, rows }) => writeInsert(table.name, columns, rows)),
  ].join("\n");
}

export function writeInsert(table: string, columns: string[], rows: Cell[][]): string {
  if (rows.length === 0) return "";
  const values = rows.map((row) => `(${row.map(showCell).join(", ")})`);
  return `INSERT INTO ${quoteName(table)} (${columns.map(quoteName).join(", ")}) VALUES ${values.join(", ")};`;
}

export function showCell(cell: Cell): string {
  return typeof cell === "string" ? `'${cell.replaceAll("'", "''")}'` : String(cell ?? "NULL");
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
