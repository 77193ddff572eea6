/** From the text of a request to rows that name nothing on this machine. */
import type { z } from "zod";
import { RowProblem } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { samplesOfRow, taskOfRow } from "../../input/interpret.js";
import type { ColumnMap } from "../../records/field-names.js";
import { JsonSource } from "../../records/read/json-source.js";
import {
  atPlace,
  type BadRow,
  describePlace,
  isBad,
  MOST_PROBLEMS_SHOWN,
  type Row,
} from "../../records/row.js";
import type { Fields } from "../../records/sample.js";
import { parseJson } from "../../values/parse-json.js";
import { hasCandidates, rowsOfCandidates } from "../rank/candidates.js";
import { Refusal } from "./refusal.js";
import type { Batch, RequestSchemas } from "./schemas.js";

export interface CheckedBatch {
  samples: Row[];
  /** By their ids. */
  tasks: [string, Row][];
  /** The ids by which the samples may refer to a task. */
  taskIds: Set<string>;
  metrics?: string[];
}

export interface BatchRules {
  schemas: RequestSchemas;
  columns: ColumnMap;
  maxSamples: number;
}

export function readBatch(text: string, { schemas, columns, maxSamples }: BatchRules): CheckedBatch {
  const checkCount = (samples: number): void => {
    if (samples > maxSamples)
      throw new Refusal(
        413,
        `The request has more than ${maxSamples} samples or tasks. Split it between tasks, or start the server with a higher --max-samples.`,
      );
  };
  const sent = parseBody(text);
  for (const list of [sent?.samples, sent?.tasks, sent?.candidates])
    if (Array.isArray(list)) checkCount(list.length);
  const body = toBatch(sent, schemas);

  const source = new JsonSource(text);
  const rowsOf = (file: "samples" | "tasks"): Row[] =>
    (body[file] ?? []).map((values, at) => ({
      place: { file, row: at + 1 },
      values,
      namesNoFiles: true,
      exact: (column) => source.at(file)?.at(at)?.at(column)?.text,
    }));
  const [samples, tasks] = [rowsOf("samples"), rowsOf("tasks")];
  const programs = interpretAll(samples, (row) =>
    samplesOfRow(row, columns, () => {}).map(refuseEnvironment),
  );
  checkCount(programs.length);
  const ofTasks = interpretAll(tasks, (row) => [refuseEnvironment(taskOfRow(row, columns))]);
  return {
    samples,
    tasks: ofTasks.map(({ task_id }, at) => [task_id, tasks[at] as Row]),
    taskIds: new Set(programs.flatMap(({ task_id, id }) => task_id ?? id ?? [])),
    metrics: body.metrics ? [...new Set([body.metrics].flat())] : undefined,
  };
}

function refuseEnvironment<Each extends Fields>(fields: Each): Each {
  if (fields.environment === undefined) return fields;
  throw new RowProblem(
    'a request may name no folder as its "environment". Start the server with --library PATH.',
  );
}

function toBatch(sent: unknown, schemas: RequestSchemas): Batch {
  // What was sent goes on, and not the schema's copy, which would have the columns in another order.
  const checked = <T>(schema: z.ZodType<T>): T => {
    const issue = schema.safeParse(sent).error?.issues[0];
    if (issue) throw refusalOfIssue(issue);
    return sent as T;
  };
  if (!hasCandidates(sent)) return checked(schemas.batch);
  const { metrics, ...candidates } = checked(schemas.candidates);
  return { samples: rowsOfCandidates(candidates), metrics };
}

function parseBody(text: string): Record<string, unknown> | null {
  try {
    return parseJson(text) as Record<string, unknown> | null;
  } catch (error) {
    throw error instanceof RowProblem ? new Refusal(400, `The request: ${error.message}`) : error;
  }
}

function refusalOfIssue(issue: z.core.$ZodIssue): Refusal {
  const [key, at] = issue.path;
  if (typeof at === "number" && key !== "metrics")
    return refusalOfRows([{ place: { file: String(key), row: at + 1 }, problem: `it ${issue.message}.` }]);
  const extra =
    issue.code === "unrecognized_keys" ? ` Remove "${shorten(issue.keys.join('", "'), 200)}".` : "";
  return new Refusal(400, `${key ? `"${String(key)}"` : "The request"} ${issue.message}.${extra}`);
}

function interpretAll<T extends Fields>(rows: Row[], interpret: (row: Row) => T[]): T[] {
  const all = rows.map((row) => atPlace(row.place, () => withoutPaths(interpret(row))));
  const bad = all.filter((each): each is BadRow => isBad(each));
  if (bad.length > 0) throw refusalOfRows(bad);
  return (all as T[][]).flat();
}

/** The samples of one row share their images. A `database` is refused later, once it is known to be one. */
function withoutPaths<T extends Fields>(ofRow: T[]): T[] {
  if (ofRow[0]?.images?.some((image) => !/^data:/i.test(image)))
    throw new RowProblem(
      "a request cannot name an image by its path or address. Send it as a data URL in base64.",
    );
  return ofRow;
}

export function refusalOfRows(all: BadRow[]): Refusal {
  const bad = all.slice(0, MOST_PROBLEMS_SHOWN).map((row) => ({ ...row, problem: forClient(row.problem) }));
  return new Refusal(
    400,
    bad.map(({ place, problem }) => `${describePlace(place)}: ${problem}`).join("\n"),
    bad.map(({ place, problem }) => ({ list: place.file, row: place.row ?? place.line ?? 1, problem })),
  );
}

/** The readers' advice is for someone with files and flags. */
function forClient(problem: string): string {
  return problem
    .replace(/Add it, [^.]*--column \w+=NAME\.$/, 'Add it to the row, or to its task in "tasks".')
    .replace(/, or name (the|its) column with --column \w+=NAME/, "")
    .replace("is not in the tasks file.", 'is unknown. Add it to "tasks".');
}
