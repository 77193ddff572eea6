/** Labels from a second file: a table with ids, an object by id, or a SWE-bench report. */

import { createReadStream, statSync } from "node:fs";
import { AssizeError, RowProblem } from "../../../base/errors.js";
import { groupBy } from "../../../base/group-by.js";
import { count, isRecord } from "../../../base/text.js";
import { fieldOfName } from "../../../records/field-names.js";
import { collectChunks } from "../../../records/read/chunks.js";
import { decodeText } from "../../../records/read/decode.js";
import type { RowSource } from "../../../records/read/read-rows.js";
import { describePlace } from "../../../records/row.js";
import { parseJson } from "../../../values/parse-json.js";
import { lookUp, nameIn } from "../../shared/grades.js";
import { type AuditRow, type Identity, type Ratings, readIdentity, readRatings } from "./audit-rows.js";
import type { CodeCheck } from "./given-labels.js";
import { readTable, type TableOptions } from "./read-table.js";

const USUAL_COLUMNS = ["label", "resolved", "passed", "pass", "is_solved"];

interface Entry extends Identity {
  ratings: Ratings;
  /** Of a label from `assize view`. */
  fingerprint?: string;
}

/** Gives each row its ratings. `names` are the label file's columns; by default, a usual one. */
export async function joinLabels(
  rows: AuditRow[],
  source: RowSource,
  names: string[] | undefined,
  options: TableOptions,
  checkCode?: CodeCheck,
): Promise<void> {
  const file = typeof source === "string" ? source : "the labels";
  const read = await readEntries(source, names, rows, options);
  const entries = checkCode ? await checkCode(read) : read;
  if (entries.length === 0)
    throw new AssizeError(`The labels in ${file} were all given to code that this run does not have.`);
  if (entries.length < read.length)
    options.warn(
      `Left out ${count(read.length - entries.length, "label")} in ${file}, given to code that this run does not have.`,
    );
  // One key for the whole file: falling back row by row would join an id to an unrelated task of the same number.
  const joins = keysFor(entries, rows).map(([ofEntry, ofRow]) => matcher(rows, ofEntry, ofRow));
  const hits = joins.map((join) => entries.filter(join).length);
  const matchesOf = joins[hits.indexOf(Math.max(...hits))] as (typeof joins)[number];

  let unmatched = 0;
  for (const entry of entries) {
    const [row, other] = matchesOf(entry) ?? [];
    if (row && other) {
      throw new AssizeError(
        `${file}: the label of "${entry.id ?? entry.task}" fits several samples (${describePlace(row.place)}; ${describePlace(other.place)}). Give the labels an id or a model column, or audit one model at a time.`,
      );
    }
    if (!row) unmatched++;
    for (const [rater, grade] of row ? entry.ratings : []) {
      const earlier = row?.ratings.find(([name]) => name === rater);
      if (earlier && earlier[1] !== grade)
        throw new AssizeError(
          `${file}: "${entry.id ?? entry.task}" has two different labels. Keep one, or add a "rater" column.`,
        );
      if (!earlier) row?.ratings.push([rater, grade]);
    }
  }
  if (unmatched === entries.length)
    throw new AssizeError(
      `No id in ${file} matches a sample. It has "${entries[0]?.id ?? entries[0]?.task}", and the samples have "${rows[0]?.id ?? rows[0]?.task}".`,
    );
  if (unmatched > 0) options.warn(`${count(unmatched, "label")} in ${file} matched no sample.`);
}

type KeyOf = (identity: Identity) => string | undefined;

/** The ways to join, as a label's key and a sample's, from the most to the least exact. */
function keysFor(entries: Entry[], rows: AuditRow[]): [KeyOf, KeyOf][] {
  const id: KeyOf = (each) => each.id;
  const task: KeyOf = (each) => each.task;
  const both: KeyOf = (each) => JSON.stringify([each.id, each.task]);
  const hasBoth = (each: Identity): boolean =>
    each.id !== undefined && each.task !== undefined && each.id !== each.task;
  if (entries.every(hasBoth) && rows.every(hasBoth)) return [[both, both]];
  // One file's id is often the other's task, as with SWE-bench's instances.
  return [
    [id, id],
    [task, task],
    [id, task],
    [task, id],
  ];
}

function matcher(rows: AuditRow[], ofEntry: KeyOf, ofRow: KeyOf): (entry: Entry) => AuditRow[] | undefined {
  const byKey = groupBy(rows.keys(), (at) => ofRow(rows[at] as AuditRow));
  return (entry) => {
    const key = ofEntry(entry);
    const candidates = key === undefined ? [] : (byKey.get(key) ?? []);
    const matches = candidates
      .map((at) => rows[at] as AuditRow)
      .filter(({ model }) => !model || !entry.model || model === entry.model);
    return matches.length > 0 ? matches : undefined;
  };
}

async function readEntries(
  source: RowSource,
  names: string[] | undefined,
  rows: AuditRow[],
  options: TableOptions,
): Promise<Entry[]> {
  const asRows = typeof source === "string" ? await rowsOfObject(source, rows, options) : undefined;
  const columns = asRows ? undefined : names;
  const entries: Entry[] = [];
  await readTable(
    asRows ?? source,
    (columns ?? []).map((name) => ["--label", name]),
    options,
    (row) => {
      const identity = readIdentity(row, options.columns);
      if (identity.id === undefined && identity.task === undefined)
        throw new RowProblem(
          'the label has no "id" or "task_id". Add one, or name its column with --column id=NAME.',
        );
      const used =
        columns ?? USUAL_COLUMNS.filter((name) => lookUp(row.values, name) !== undefined).slice(0, 1);
      entries.push({
        ...identity,
        // SWE-bench's report of one instance says "resolved": false where the machine failed.
        ratings: row.values.infra_failure === true ? [] : readRatings(row.values, used),
        fingerprint:
          row.values.format_version === undefined ? undefined : nameIn(row.values, ["fingerprint"]),
      });
    },
  );
  if (entries.every(({ ratings }) => ratings.length === 0))
    throw new AssizeError(
      `The labels have no column called ${USUAL_COLUMNS.join(", ")}, or it is empty. Name one with --label NAME.`,
    );
  return entries;
}

/** The two forms that are one JSON object and not rows. */
async function rowsOfObject(
  path: string,
  rows: AuditRow[],
  { maxRowSize, columns }: TableOptions,
): Promise<object[] | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  let report: unknown;
  try {
    const text = await collectChunks(
      decodeText(createReadStream(path), path, { warn: () => {} }),
      maxRowSize,
    );
    report = parseJson(text?.join("") ?? "");
  } catch {
    return undefined;
  }
  if (!isRecord(report)) return undefined;
  const list = (...keys: string[]): string[] =>
    keys.flatMap((key) => (Array.isArray(report[key]) ? report[key] : []));
  if (Array.isArray(report.resolved_ids) || Array.isArray(report.resolved)) {
    const resolved = new Set(list("resolved_ids", "resolved"));
    // Where the machine failed or nothing was run, nobody knows whether the patch was right. The other lists hold these too.
    const unknown = new Set(
      list("infra_failure_ids", "incomplete_ids", "no_logs", "install_fail", "reset_failed"),
    );
    // A patch that does not apply or that hangs the tests is in `error_ids`.
    // The leaderboard's files list no failures: whatever was not resolved failed.
    const tried =
      report.unresolved_ids || report.generated
        ? list("unresolved_ids", "error_ids", "empty_patch_ids", "generated", "no_generation")
        : rows.flatMap(({ id, task }) => task ?? id ?? []);
    const failed = tried.filter((id) => !unknown.has(id));
    return [...new Set([...resolved, ...failed])].map((task_id) => ({
      task_id,
      label: resolved.has(task_id),
    }));
  }
  const isById = Object.entries(report).every(
    ([key, value]) =>
      !fieldOfName(key, columns) && !isRecord(value) && (!Array.isArray(value) || !value.some(isRecord)),
  );
  return isById ? Object.entries(report).map(([id, label]) => ({ id, label })) : undefined;
}
