/** The CREATE TABLE and INSERT statements in prose, in words that SQLite takes. */
import { closerAt, outlineOf } from "../../../syntax/brackets.js";
import { replaceWhere } from "../../../syntax/shape.js";
import { NAME, readSource, TABLE_NAME, unquote } from "./text.js";

const CREATE = new RegExp(
  String.raw`\bCREATE\s+(?:TEMP\w*\s+)?TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?${TABLE_NAME}\s*(?=\()`,
  "giu",
);
const INSERT = new RegExp(
  String.raw`\bINSERT\s+INTO\s+${TABLE_NAME}\s*(?<columns>\([^()]{1,2000}\))?\s*VALUES\s*(?=\()`,
  "giu",
);
const NEXT_STATEMENT = /\b(?:CREATE\s+TABLE|INSERT\s+INTO)\b/i;
const COUNTS_UP = /\b(?:BIG|SMALL)?SERIAL\b|\bAUTO_INCREMENT\b|\bIDENTITY\b/i;

/** In a shape: what other systems write in a column's definition, and SQLite's way. */
const REWRITES: [RegExp, string][] = [
  [
    /\bAUTO_INCREMENT\b|\b(?:GENERATED\s+(?:ALWAYS|BY\s+DEFAULT)\s+AS\s+)?IDENTITY\b(?:\s*\([\d\s,]*\))?/gi,
    "",
  ],
  [/\b(?:UNSIGNED|ZEROFILL|(?:NON)?CLUSTERED|WITH(?:OUT)?\s+TIME\s+ZONE)\b|\(\s*MAX\s*\)|::\w+/gi, ""],
  [/\bCOMMENT\s+"+|\bCHARACTER\s+SET\s+\w+|\bCOLLATE\s+(?!NOCASE)\w+|\bON\s+UPDATE\s+CURRENT_\w+/gi, ""],
  [/\b(?:NOW|GETDATE|CURRENT_TIMESTAMP)\(\)/gi, "CURRENT_TIMESTAMP"],
  [/\bDEFAULT\s+\w+\([^()]*\)/gi, ""],
  [/(?<=\bREFERENCES\s)\w+\./gi, ""],
  [/\bUNIQUE\s+(?:KEY|INDEX)\b[^(]{0,80}(?=\()/gi, "UNIQUE "],
  // SQLite would store 10.00 as an integer, and divide it as one.
  [/(?<=[\w"]\s+)(?:DECIMAL|NUMERIC|MONEY)\b(?:\s*\([\d\s,]*\))?/gi, "REAL"],
];
const INDEX = /^\s*(?:FULLTEXT\s+)?(?:KEY|INDEX)\s*(?:[\w"]+\s*)?\(\s*[^\d\s]/i;
const ENUM = new RegExp(String.raw`(?<name>${NAME})\s+ENUM\s*(?<list>\([^()]*\))`, "iu");

export function findWrittenTables(statement: string): {
  definitions: Map<string, string>;
  insertions: string[];
} {
  const definitions = new Map<string, string>();
  for (const { 0: head, index, groups: { table = "" } = {} } of statement.matchAll(CREATE)) {
    const [body] = readBrackets(statement, index + head.length);
    const key = unquote(table).toLowerCase();
    if (body && !definitions.has(key))
      definitions.set(key, `CREATE TABLE ${table} (${translate(body.slice(1, -1))}\n);`);
  }
  const insertions = [...statement.matchAll(INSERT)].flatMap(({ 0: head, index, groups = {} }) => {
    const { table = "", columns = "" } = groups;
    const rows = readBrackets(statement, index + head.length).join(", ");
    const plain = replaceWhere(rows, readSource(rows).shape, /\b(?:DATE|TIMESTAMP|N)\s*(?=")/gi, () => "");
    return rows && definitions.has(unquote(table).toLowerCase())
      ? [`INSERT INTO ${table} ${columns} VALUES ${plain};`]
      : [];
  });
  return { definitions, insertions };
}

/** The brackets that follow each other from `start`, with commas between. The prose before them must not be masked. */
function readBrackets(statement: string, start: number): string[] {
  const rest = statement.slice(start);
  const next = rest.search(NEXT_STATEMENT);
  const { text, shape } = readSource(next < 0 ? rest : rest.slice(0, next));
  const found: string[] = [];
  const comma = /\s*,\s*(?=\()/y;
  for (let from = 0; ; from = comma.lastIndex) {
    const end = closerAt(shape, from, shape.length) + 1;
    if (end === 0) return found;
    found.push(text.slice(from, end));
    comma.lastIndex = end;
    if (!comma.test(shape)) return found;
  }
}

function translate(body: string): string {
  const { shape } = readSource(body);
  let start = 0;
  return outlineOf(shape)
    .split(",")
    .flatMap(({ length }) => {
      const [from, to] = [start, start + length];
      start = to + 1;
      const part = shape.slice(from, to);
      // Comments go, since one could hide the comma.
      const text = body.slice(from, to).replace(/./gs, (char, at) => (part[at] === " " ? " " : char));
      return INDEX.test(part) || !/[\p{L}"]/u.test(part) ? [] : [translateColumn(text.trim())];
    })
    .join(", ");
}

function translateColumn(definition: string): string {
  const counted = COUNTS_UP.test(readSource(definition).shape.replace(/^\S+/, ""))
    ? definition.replace(/(?<=\s)(?:BIG|SMALL|TINY)?(?:SERIAL|INT)\b(?:\(\d+\))?/i, "INTEGER")
    : definition;
  return REWRITES.reduce(
    (text, [sign, replacement]) => replaceWhere(text, readSource(text).shape, sign, () => replacement),
    counted.replace(ENUM, "$<name> TEXT CHECK ($<name> IN $<list>)"),
  );
}
