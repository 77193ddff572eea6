/** A table that a statement describes in some other way than in SQL. */
import type { Cell } from "../../parts/queries.js";
import { quoteName } from "./script.js";

export interface SketchedTable {
  name: string;
  /** `type` is in the statement's own words, with any remarks. */
  columns: { name: string; type?: string }[];
  key?: string[];
  /** The values that a column is said to be limited to, as a list in SQL. */
  choices?: Map<string, string>;
  rows?: Cell[][];
}

const TYPES: [written: RegExp, type: string][] = [
  [/^(?:tiny|small|big)?(?:int|serial)/i, "INTEGER"],
  [/^(?:decimal|numeric|number|float|double|real|money)/i, "REAL"],
  [/^bool|^bit\b/i, "BOOLEAN"],
  [/^(?:datetime|timestamp)/i, "DATETIME"],
  [/^date/i, "DATE"],
  [/^(?:n?(?:var)?char|text|str|enum|uuid|json|time)/i, "TEXT"],
];

export function readType(written: string): string | undefined {
  return TYPES.find(([sign]) => sign.test(written.replace(/^\W+/, "")))?.[1];
}

/** A column whose type is not known gets none, so that SQLite keeps its values as they are. */
export function writeDefinition({ name, columns, key, choices }: SketchedTable): string {
  const marked = columns.filter(({ type = "" }) => /\bPK\b|primary key/i.test(type)).map((each) => each.name);
  const primary = key ?? marked;
  const parts = columns.map(({ name: column, type = "" }) => {
    const allowed = choices?.get(column) ?? /^enum\s*(?<list>\('[^()]+'\))/i.exec(type)?.groups?.list;
    return [
      quoteName(column),
      readType(type),
      /\bnot null\b/i.test(type) && "NOT NULL",
      /\bunique\b/i.test(type) && "UNIQUE",
      allowed && `CHECK (${quoteName(column)} IN ${allowed})`,
    ]
      .filter(Boolean)
      .join(" ");
  });
  if (primary.length > 0) parts.push(`PRIMARY KEY (${primary.map(quoteName).join(", ")})`);
  return `CREATE TABLE ${quoteName(name)} (${parts.join(", ")});`;
}
