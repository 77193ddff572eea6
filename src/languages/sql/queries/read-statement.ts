/** The tables that a task's statement shows: as SQL in any dialect, drawn, or listed. */
import type { StatedDatabase } from "../../parts/queries.js";
import { findDrawnTables } from "./drawn-tables.js";
import { findListedTables } from "./listed-tables.js";
import { writeInsert } from "./script.js";
import { type SketchedTable, writeDefinition } from "./sketched-table.js";
import { findWrittenTables } from "./written-tables.js";

const LONGEST_STATEMENT = 200_000;

export function readStatement(whole: string): StatedDatabase {
  const statement = whole.slice(0, LONGEST_STATEMENT);
  const written = findWrittenTables(statement);
  const drawn = findDrawnTables(statement);
  const listed = written.definitions.size > 0 ? [] : findListedTables(statement);

  const definitions = new Map(written.definitions);
  const insertions = new Map<string, string>();
  const hasTypes = ({ columns }: SketchedTable): number => Number(columns.some(({ type }) => type));
  for (const table of [...drawn.tables, ...listed].sort((a, b) => hasTypes(b) - hasTypes(a))) {
    const key = table.name.toLowerCase();
    if (!definitions.has(key)) definitions.set(key, writeDefinition(table));
    const names = table.columns.map(({ name }) => name);
    if (table.rows && !insertions.has(key) && written.insertions.length === 0)
      insertions.set(key, writeInsert(table.name, names, table.rows));
  }
  const rows = [...written.insertions, ...insertions.values()];
  return {
    script: definitions.size === 0 ? "" : [...definitions.values(), ...rows].join("\n"),
    expected: rows.length > 0 ? drawn.result : undefined,
  };
}
