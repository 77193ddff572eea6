/** The values that a column of a made-up database draws on. */
import type { Cell, Column, Uses } from "../../languages/parts/queries.js";

type Kind = "integer" | "real" | "flag" | "date" | "time" | "text";

const DATE = /^\d{4}-\d\d-\d\d/;
const DAY_MS = 86_400_000;
const DAYS_AGO = [0, 3, 20, 45, 200, 400];
const USUAL: Record<Kind, Cell[]> = {
  integer: [1, 2, 3, 4, 5, 7, 10, 20],
  real: [1, 2.5, 4, 10, 12.25, 20, 35.5, 100],
  flag: [0, 1],
  date: ["2023-01-01", "2023-01-02", "2023-01-03", "2023-01-31", "2023-02-01", "2024-01-02"],
  time: [
    "2023-01-01 09:00:00",
    "2023-01-01 17:30:00",
    "2023-01-02 09:00:00",
    "2023-02-01 12:00:00",
    "2024-01-02 08:00:00",
  ],
  text: ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal"],
};
const BY_TYPE: [RegExp, Kind][] = [
  [/bool|^bit/i, "flag"],
  [/int/i, "integer"],
  [/real|floa|doub|dec|num|money/i, "real"],
  [/datetime|timestamp/i, "time"],
  [/date/i, "date"],
];
/** For a column with no type. The first two also hold for text, in which dates are usually kept. */
const BY_NAME: [RegExp, Kind][] = [
  [/_at$|time(?:stamp)?$/i, "time"],
  [/(?:^|_)date|date$|_on$|^day$|^dob$/i, "date"],
  [/^(?:is|has)_|^active$/i, "flag"],
  [/(?:^|_)id$|count|qty|quantity|^age$|year|^num|stock|rank|score|points/i, "integer"],
  [/[a-z]I[dD]$/, "integer"],
  [/price|amount|total|salary|cost|revenue|balance|rat(?:e|ing)|value|weight|sales|budget/i, "real"],
];

/** `wanted` are those that the queries compare it with, and their neighbours. */
export function listValues(column: Column, uses: Uses): { values: Cell[]; wanted: Cell[] } {
  const name = column.name.toLowerCase();
  const compared = uses.compared.get(name) ?? [];
  const kind = findKind(column, compared);
  const allowed = uses.allowed.get(name);
  const near = [...new Set(compared.flatMap((value) => listNeighbours(value, kind)))];
  if (allowed && (kind === "text" || near.length === 0))
    return { values: allowed, wanted: near.filter((value) => allowed.includes(value)) };
  const recent = uses.readsClock && (kind === "date" || kind === "time") ? listRecentDays(kind) : [];
  return {
    values: allowed ?? (column.values.length > 1 ? column.values : [...column.values, ...USUAL[kind]]),
    wanted: [...near, ...recent],
  };
}

function findKind({ name, type, values }: Column, compared: Cell[]): Kind {
  const byValues = (seen: Cell[]): Kind | undefined => {
    if (seen.length === 0) return undefined;
    if (seen.every((value) => typeof value === "number"))
      return seen.every(Number.isInteger) ? "integer" : "real";
    if (!seen.every((value) => DATE.test(String(value)))) return "text";
    return seen.some((value) => String(value).length > 10) ? "time" : "date";
  };
  const declared = BY_TYPE.find(([sign]) => sign.test(type))?.[1];
  const named = BY_NAME.slice(0, type ? 2 : undefined).find(([sign]) => sign.test(name))?.[1];
  if (declared === "real" || declared === "flag") return declared;
  const shown = byValues(compared);
  const guessed = shown === "text" && named !== "date" && named !== "time" ? shown : (named ?? shown);
  return (
    byValues(values) ??
    declared ??
    (type && guessed !== "date" && guessed !== "time" ? "text" : guessed) ??
    "text"
  );
}

function listNeighbours(value: Cell, kind: Kind): Cell[] {
  if (kind === "flag") return [];
  if (kind === "date" || kind === "time") return listDaysAround(String(value), kind);
  const number = value === "" ? Number.NaN : Number(value);
  if (kind === "text") return typeof value === "number" ? [number, number + 1].map(String) : [value];
  // A negative value is seldom a valid one.
  const below = number === 0 ? [] : [number - 1];
  return Number.isFinite(number) ? [number, number + 1, ...below] : [];
}

/** A year or a month stands for its first day, and one in its middle. */
function listDaysAround(text: string, kind: Kind): Cell[] {
  const {
    year,
    month = "01",
    day,
  } = /^(?<year>\d{4})(?:-(?<month>\d\d))?(?:-(?<day>\d\d)|-?$)/.exec(text)?.groups ?? {};
  const start = Date.parse(`${year}-${month}-${day ?? "01"}`);
  if (!year || Number.isNaN(start)) return [];
  return [0, -1, 1, 14].map((days) => writeDay(start + days * DAY_MS, kind));
}

function listRecentDays(kind: Kind): Cell[] {
  return DAYS_AGO.map((days) => writeDay(Date.now() - days * DAY_MS, kind));
}

function writeDay(time: number, kind: Kind): string {
  return new Date(time).toISOString().slice(0, 10) + (kind === "time" ? " 12:00:00" : "");
}
