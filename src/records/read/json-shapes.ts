/** What a top-level JSON object is, going by its members. */
import { isRecord } from "../../base/text.js";
import { type ColumnMap, fieldOfName, LAST_RESORT_NAMES, normaliseName } from "../field-names.js";
import type { Place, Row } from "../row.js";
import type { JsonSource } from "./json-source.js";
import { RESULTS_KEY } from "./result-file.js";

/** Keys under which exports keep their list of rows. */
const WRAPPER_KEY = /^(samples|data|rows|records|results|predictions|items|tasks|examples|instances|pairs)$/i;

export type Members = Record<string, unknown>;

export type Shape =
  /** One row, or a table by column. */
  | { kind: "fields" }
  | { kind: "keyed"; ofResults?: boolean }
  /** A result file of EvalPlus or BigCodeBench, one of whose members is keyed by id. */
  | { kind: "results" }
  /** `shared` is what the wrapper says of all its rows, such as the model's name. */
  | { kind: "wrapper"; key: string; shared: Members };

export function shapeOf(members: Members, columns: ColumnMap): Shape {
  const fieldOf = (key: string): string => fieldOfName(key, columns) ?? "";
  const has = (value: unknown, fields: RegExp): boolean =>
    isRecord(value) && Object.keys(value).some((key) => fields.test(fieldOf(key)));
  // `output` alone is no sign of a sample: a task's examples have one too.
  const hasCode = (value: unknown): boolean =>
    isRecord(value) &&
    Object.keys(value).some(
      (key) =>
        /^(code|completion|patch)$/.test(fieldOf(key)) &&
        !LAST_RESORT_NAMES.code.includes(normaliseName(key)),
    );
  if (isSplitTable(members)) return { kind: "fields" };
  const results = members[RESULTS_KEY];
  if (isRecord(results) && Object.values(results).every(Array.isArray) && !hasCode(members))
    return { kind: "results" };

  const entries = Object.entries(members);
  const [key, list] = entries.find(([name, value]) => WRAPPER_KEY.test(name) && Array.isArray(value)) ?? [];
  const listHasCode = Array.isArray(list) && (list.length === 0 || list.some(hasCode));
  // MultiPL-E lists the results of one task beside its tests.
  const isRow =
    hasCode(members) ||
    (key === "results" && has(members, /^tests$/) && has(members, /^prompt$/)) ||
    (has(members, /^(code|problem|prompt)$/) && !listHasCode);
  const hasOtherRows = entries.some(([name, value]) => name !== key && [value].flat().some(hasCode));
  if (key !== undefined && !isRow && !hasOtherRows) {
    const shared = entries.filter(
      ([name, value]) =>
        typeof value !== "object" && /^(model|language|task_id|problem|prompt)$/.test(fieldOf(name)),
    );
    return { kind: "wrapper", key, shared: Object.fromEntries(shared) };
  }
  // An id may happen to be a field's name, such as "text" or "files".
  const isKeyed = entries.every(([, value]) => [value].flat().some(hasCode)) && entries.length > 1;
  return { kind: has(members, /./) && !isKeyed ? "fields" : "keyed" };
}

/** pandas' `orient="split"`. */
function isSplitTable(members: Members): members is { columns: string[]; data: unknown[][] } {
  return Array.isArray(members.columns) && Array.isArray(members.data) && members.data.every(Array.isArray);
}

/** One row, or a table stored by column, as pandas and `datasets` write it. */
export function rowsOfFields(
  place: Place,
  members: Members,
  source: Pick<JsonSource, "at">,
  columns: ColumnMap,
): Row[] {
  const rowAt = (cells: unknown[][], at: number, exact: Row["exact"]): Row => ({
    place: { file: place.file, row: at + 1 },
    values: Object.fromEntries(cells),
    exact,
  });
  if (isSplitTable(members))
    return members.data.map((cells, at) =>
      rowAt(
        members.columns.map((name, column) => [name, cells[column]]),
        at,
        (name) => source.at("data")?.at(at)?.at(members.columns.lastIndexOf(name))?.text,
      ),
    );

  const entries = Object.entries(members) as [string, Members][];
  const holdsOneForEachRow = ([key, cells]: [string, Members]): boolean =>
    /^(id|task_id|problem|prompt)$/.test(fieldOfName(key, columns) ?? "") &&
    !Object.values(cells).some(isRecord);
  if (
    !entries.every(([, cells]) => typeof cells === "object" && cells !== null) ||
    !entries.some(holdsOneForEachRow)
  )
    return [{ place, values: members, exact: (name) => source.at(name)?.text }];
  const indexes = new Set(entries.flatMap(([, cells]) => Object.keys(cells)));
  return [...indexes].map((index, at) =>
    rowAt(
      entries.map(([key, cells]) => [key, cells[index]]),
      at,
      (name) => source.at(name)?.at(index)?.text,
    ),
  );
}
