/** From a run folder or any table to the rows of an audit. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { isDirectory } from "../../../base/paths.js";
import { shell } from "../../../base/shell.js";
import { isRecord } from "../../../base/text.js";
import { resolveDataset } from "../../../datasets/fetch.js";
import type { RowSource } from "../../../records/read/read-rows.js";
import { findCommand, notARunFolder, readSummary } from "../../../runs/open-run.js";
import type { Scale } from "../../../runs/scorer.js";
import type { Summary } from "../../../runs/summary.js";
import { nameIn } from "../../shared/grades.js";
import { pathsAmong } from "../../shared/reading.js";
import { type AuditRow, readIdentity, readJudgment, readRater, readRatings } from "./audit-rows.js";
import { labelsGivenIn, openCodeCheck } from "./given-labels.js";
import { joinLabels } from "./join-labels.js";
import type { KeptCode } from "./kept-code.js";
import { readTable, type TableOptions } from "./read-table.js";

const MAKERS = ["tree", "model"];

export interface Wanted {
  scores?: string[];
  labels?: string[];
  labelSource?: RowSource;
  raters?: string[];
  by: string[];
  /** Where the rows' code goes, if a report will show it. */
  code?: KeptCode;
}

export interface Loaded {
  rows: AuditRow[];
  /** With the scale that the run declares, if it is a run. */
  scores: { name: string; scale?: Scale }[];
  labelName: string;
  /** The files that were read, which the output must not replace. */
  paths: string[];
}

export async function loadAudit(input: RowSource, wanted: Wanted, options: TableOptions): Promise<Loaded> {
  const { source, metrics } = openInput(await resolveDataset(input, () => {}));
  const { by } = wanted;
  const labelSource = wanted.labelSource ?? (wanted.labels ? undefined : labelsGivenIn(input, options.warn));
  const labels = labelSource === undefined ? (wanted.labels ?? ["label"]) : [];
  const names = wanted.scores ?? (metrics ? scoresOfRun(metrics, labels) : ["score"]);
  if (names.length === 0)
    throw new AssizeError("The run has no metric besides the label. Score it with a judge first.");
  const flagged = (flag: string, list: string[] = []): [string, string][] => list.map((name) => [flag, name]);
  const columns = [
    ...flagged("--score", names.slice(0, 1)),
    ...flagged("--label", labels),
    ...flagged("--score", names.slice(1)),
    ...flagged("--raters", wanted.raters),
    ...flagged("--by", by),
    ...chosenColumns(options, labelSource),
  ];

  const rows: AuditRow[] = [];
  const rated = new Map<string, AuditRow>();
  await readTable(source, columns, options, (row) => {
    const identity = readIdentity(row, options.columns);
    // A table may have a row for each rater of a sample.
    const key =
      identity.id !== undefined && readRater(row.values) !== undefined ? JSON.stringify(identity) : undefined;
    const earlier = key === undefined ? undefined : rated.get(key);
    if (earlier) return void earlier.ratings.push(...readRatings(row.values, labels));
    const raters = readRatings(row.values, wanted.raters ?? (isRecord(row.values.raters) ? ["raters"] : []));
    wanted.code?.keep(row, options.columns);
    rows.push({
      // A spread in first place would give each row a hidden class of its own, and slow all that reads them.
      place: row.place,
      ...identity,
      judgments: names.map((name) => readJudgment(row.values, name)),
      ratings: readRatings(row.values, labels),
      raters: raters.length > 0 ? raters : undefined,
      madeBy: MAKERS.find((maker) => maker === row.values.made_by),
      slices: by.map((column) => nameIn(row.values, [column])),
    });
    if (key !== undefined) rated.set(key, rows.at(-1) as AuditRow);
  });
  const blank = by.find((_, which) => rows.every(({ slices }) => slices[which] === undefined));
  if (blank)
    throw new AssizeError(
      `--by ${blank}: it holds no names or numbers. For a part of an object, write ${shell`--by ${`${blank}.KEY`}`}.`,
    );
  if (labelSource !== undefined)
    await joinLabels(rows, labelSource, wanted.labels, options, openCodeCheck(input));
  return {
    rows,
    scores: names.map((name) => ({
      name,
      scale: metrics?.[name.replace(/\.(expected|judges\..*)$/, "")]?.scale,
    })),
    labelName: wanted.labels?.join(", ") ?? (typeof labelSource === "string" ? labelSource : "label"),
    paths: pathsAmong(source, labelSource),
  };
}

/** The `--column` choices that the table of scores must have. The others may be those of a file of labels. */
export function chosenColumns({ columns }: TableOptions, labelSource?: RowSource): [string, string][] {
  const names = labelSource === undefined ? Object.values(columns) : [columns.task_id, columns.model];
  return names.filter((name) => name !== undefined).map((name) => ["--column", name]);
}

function scoresOfRun(metrics: Summary["metrics"], labels: string[]): string[] {
  return Object.entries(metrics).flatMap(([name, { expected }]) =>
    labels.includes(name) ? [] : expected ? [name, `${name}.expected`] : [name],
  );
}

export function openInput(input: RowSource): { source: RowSource; metrics?: Summary["metrics"] } {
  if (typeof input !== "string" || !isDirectory(input)) return { source: input };
  const source = join(input, "results.jsonl");
  if (!existsSync(source)) throw notARunFolder(input, "results.jsonl");
  const summary = readSummary(input, `Audit ${source} itself, with --score NAME.`);
  if (summary && findCommand(summary) === "compare")
    throw new AssizeError(`${input} holds pairs, not scores. Its own report measures the judge.`);
  return { source, metrics: summary?.metrics };
}
