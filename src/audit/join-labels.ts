/** Labels from a second file: a table with ids, an object by id, or a SWE-bench report. */
import { createReadStream, statSync } from "node:fs";
import { AssizeError } from "../base/errors.js";
import { count, isRecord } from "../base/text.js";
import { fieldOfName } from "../records/field-names.js";
import { collectChunks } from "../records/read/chunks.js";
import { decodeText } from "../records/read/decode.js";
import { parseJson } from "../records/read/parse-json.js";
import type { RowSource } from "../records/read/read-rows.js";
import { describePlace, RowProblem } from "../records/row.js";
import { type AuditRow, type Identity, identityOf, type Ratings, ratingsOf } from "./audit-rows.js";
import { lookUp, nameIn } from "./grades.js";
import { readTable, type TableOptions } from "./read-table.js";

const USUAL_COLUMNS = ["label", "resolved", "passed"];
const RATER_COLUMNS = ["rater", "annotator", "grader"];

interface Entry extends Identity {
  ratings: Ratings;
}

/** Gives each row its ratings. `names` are the label file's columns; by default, a usual one. */
export async function joinLabels(
  rows: AuditRow[],
  source: RowSource,
  names: string[] | undefined,
  options: TableOptions,
): Promise<void> {
  const file = typeof source === "string" ? source : "the labels";
  const entries = await readEntries(source, names, options);
  const byName = new Map<string, AuditRow[]>();
  const index = (key: string, row: AuditRow): unknown => byName.get(key)?.push(row) ?? byName.set(key, [row]);
  for (const row of rows) {
    for (const [kind, name] of [
      ["id", row.id],
      ["task", row.task],
    ] as const) {
      if (name === undefined) continue;
      index(JSON.stringify([kind, name]), row);
      index(JSON.stringify([kind, name, row.model]), row);
    }
  }
  const hasModels = rows.some(({ model }) => model !== undefined);
  const matchesOf = ({ id, task, model }: Entry): AuditRow[] | undefined => {
    const find = (kind: string, name: string | undefined): AuditRow[] | undefined =>
      byName.get(JSON.stringify(model && hasModels ? [kind, name, model] : [kind, name]));
    // One file's id is often the other's task, as with SWE-bench's instances.
    return id === undefined ? (find("task", task) ?? find("id", task)) : (find("id", id) ?? find("task", id));
  };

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

async function readEntries(
  source: RowSource,
  names: string[] | undefined,
  options: TableOptions,
): Promise<Entry[]> {
  const asRows = typeof source === "string" ? await rowsOfObject(source, options) : undefined;
  const columns = asRows ? undefined : names;
  const entries: Entry[] = [];
  await readTable(
    asRows ?? source,
    (columns ?? []).map((name) => ["--label", name]),
    options,
    (row) => {
      const identity = identityOf(row, options.columns);
      if (identity.id === undefined && identity.task === undefined)
        throw new RowProblem(
          'the label has no "id" or "task_id". Add one, or name its column with --column id=NAME.',
        );
      const used =
        columns ?? USUAL_COLUMNS.filter((name) => lookUp(row.values, name) !== undefined).slice(0, 1);
      const rater = nameIn(row.values, RATER_COLUMNS);
      entries.push({
        ...identity,
        ratings: ratingsOf(row.values, used).map(([name, grade]) => [rater ?? name, grade]),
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
    // Where the harness itself failed, nobody knows whether the patch was right.
    const unknown = new Set(list("error_ids", "no_logs", "install_fail", "reset_failed"));
    const failed = list("unresolved_ids", "empty_patch_ids", "generated", "no_generation").filter(
      (id) => !unknown.has(id),
    );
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
