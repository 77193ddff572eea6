/** The evidence on a task's queries. */
import { groupBy } from "../../../base/group-by.js";
import { escapeRegExp, shorten } from "../../../base/text.js";
import type { Language } from "../../../languages/language.js";
import type { Cell } from "../../../languages/parts/queries.js";
import { type Sample, statementOf } from "../../../records/sample.js";
import type { Value } from "../../../values/value.js";
import { findOwnQuery, findQuery } from "../../queries/find-query.js";
import { hasRows, type QueryResult } from "../../queries/query-runner.js";
import { inAnyOrder, matches, type Rows, showRows } from "../../queries/rows.js";
import type { TaskDatabase, TaskDatabases } from "../../queries/task-databases.js";
import { SetUpFault } from "../../tests/set-up-fault.js";
import { timeLimitOf } from "../blind.js";
import type { Evidence, TaskEvidence } from "../findings.js";
import { asObstacle, obstructed } from "../obstacles.js";
import { unreadTables } from "../statement/unread.js";
import { type OwnFindings, QueryPeers } from "./analyse-queries.js";
import { type Candidate, observeQueries } from "./observe-queries.js";
import { type Comparisons, tryQuery } from "./try-query.js";

export interface QuerySetting {
  language: Language;
  databases: TaskDatabases;
  /** Why this machine can run no query. */
  obstacle?: string;
  /** For a query on the task's database, if the user set a limit. */
  seconds?: number;
}

/** What the evidence on a task offers if some of its queries run. */
export interface QueryTask {
  /** The statements that create its tables. */
  tables: string;
  /** Holds the queries that are not refuted against the one in a reply. Gives its fault, if that does not run. */
  tryReply(reply: string): Promise<Comparisons | string>;
}

export type QueryEvidence = TaskEvidence & { queries?: QueryTask };
type Examined = Pick<QueryEvidence, "samples" | "programs" | "disputes" | "queries" | "unread">;

/** A database in a file may be large, and no reference shows how long a query takes on it. */
const SECONDS = { script: 4, file: 30 };
const MISSED_EXAMPLE = 0.01;
const FEWEST_DECIMALS = 2;

/** The samples must be blind. */
export async function examineQueries(samples: Sample[], setting: QuerySetting): Promise<QueryEvidence> {
  const obstructAll = (evidence: Evidence): Examined => ({
    samples: samples.map(() => evidence),
    programs: samples.length,
    disputes: [],
  });
  const found =
    setting.obstacle === undefined
      ? await examine(samples, setting).catch((error) =>
          obstructAll(
            error instanceof SetUpFault
              ? obstructed("sample", error.unscoredAs, error.message)
              : asObstacle(error),
          ),
        )
      : obstructAll(obstructed("machine", "environment", setting.obstacle));
  return { ...found, specification: { conventions: {}, form: "none" }, contenders: [], allowsSeveral: false };
}

async function examine(
  samples: Sample[],
  { language, databases, seconds: limit }: QuerySetting,
): Promise<Examined> {
  const first = samples[0] as Sample;
  const statement = statementOf(first);
  const task = await databases.find(first, language);
  const { queries } = task.runner;
  const seconds = limit ?? timeLimitOf(first) ?? SECONDS[task.database.file ? "file" : "script"];

  const evidence: Evidence[] = [];
  const codes = samples.map((sample) => findOwnQuery(sample, language, task));
  for (const [position, { patch, files }] of samples.entries())
    if (patch !== undefined || files)
      evidence[position] = obstructed(
        "sample",
        "unsupported_language",
        "A patch or several files cannot be run as one query.",
      );
  const runnable = [...codes.keys()].filter((position) => !evidence[position]);
  const copies = groupBy(runnable, (position) => queries.normalise(codes[position] as string));
  const candidates = await Promise.all(
    [...copies.values()].map(async (positions): Promise<Candidate> => {
      const code = codes[positions[0] as number] as string;
      const votes = new Set(positions.map((position) => samples[position]?.model)).size;
      return { code, positions, votes, result: await task.runner.runOnce(code, task.database, seconds) };
    }),
  );

  const note = ({ positions }: Candidate, found: Evidence): void => {
    for (const position of positions) evidence[position] = found;
  };
  const isExampleMet = candidates.some(({ result }) => checkExample(result, task)?.isMet);
  const open = candidates.filter((candidate) => {
    const found = decideAlone(candidate, task, { statement, isExampleMet });
    if (found) note(candidate, found);
    return !found;
  });
  const observed = await observeQueries(open, task, { statement, seconds });
  const peers = new QueryPeers(observed);
  for (const each of observed.contenders) {
    const own = {
      pitfalls: queries.findPitfalls(each.code, statement),
      example: checkExample(each.result, task),
    };
    note(each, peers.analyse(each, own));
  }
  const { tables, views } = task.schema;
  const offer: QueryTask = {
    tables: [...tables, ...views].map(({ definition }) => `${definition};`).join("\n"),
    async tryReply(reply) {
      const code = findQuery(reply, first, language, task);
      return code === "" ? "the reply holds no query" : tryQuery(code, open, task, { statement, seconds });
    },
  };
  return {
    samples: evidence,
    unread: task.isStated && !task.expected ? unreadTables(statement) : undefined,
    programs: candidates.length,
    disputes: peers.listDisputes(),
    queries: open.length > 0 ? offer : undefined,
  };
}

/** The evidence on a query that is wrong whatever the others give, or that cannot be tried here. */
function decideAlone(
  { code, result }: Candidate,
  task: TaskDatabase,
  { statement, isExampleMet }: { statement: string; isExampleMet: boolean },
): Evidence | undefined {
  const { queries } = task.runner;
  const refute = (stage: Evidence["stage"], probability: number, reason: string): Evidence => ({
    probability,
    stage,
    isRefuted: true,
    reason,
    facts: [reason],
    features: {},
  });
  if (code === "") return refute("code", 0, "The answer holds no query.");
  if (result.kind === "error") {
    const foreign = queries.explainError(code, result.text, statement);
    if (foreign) return obstructed("sample", "unsupported_language", foreign);
    const lack = describeLack(result.text, task, statement);
    return lack
      ? obstructed("sample", "no_evidence", lack)
      : refute("code", 0, `The query fails: ${result.text}.`);
  }
  const example = checkExample(result, task);
  if (!example || example.isMet) return undefined;
  const foreign = queries.explainResult(code, statement);
  if (foreign) return obstructed("sample", "unsupported_language", `${example.text} ${foreign}`);
  // An example that no sample meets may have been misread.
  return isExampleMet ? refute("examples", MISSED_EXAMPLE, example.text) : undefined;
}

/** What the query needs and the statement may well offer, in words that could not be read as a table. */
function describeLack(
  error: string,
  { runner, schema, isStated }: TaskDatabase,
  statement: string,
): string | undefined {
  if (/\bbinding/i.test(error)) return "The query takes parameters, and the task gives no values for them.";
  const missing = isStated ? runner.queries.findMissingName(error) : undefined;
  if (!missing) return undefined;
  const { kind, name } = missing;
  const isKnown = schema.tables.some(({ columns }) =>
    columns.some((each) => each.name.toLowerCase() === name.toLowerCase()),
  );
  const word = escapeRegExp(name);
  const isNamed = new RegExp(
    kind === "table" || name.includes("_") ? `\\b${word}\\b` : `\`${word}\``,
    "i",
  ).test(statement);
  return schema.tables.length === 0 || (isNamed && !isKnown)
    ? `The query needs the ${kind} \`${shorten(name, 60)}\`, which could not be read from the statement. Give the task a "database".`
    : undefined;
}

function checkExample(result: QueryResult, { expected, runner }: TaskDatabase): OwnFindings["example"] {
  if (!expected || !hasRows(result) || result.kind !== "rows") return undefined;
  const decimals = expected
    .flat()
    .reduce((most: number, cell) => Math.max(most, countDecimals(cell)), FEWEST_DECIMALS);
  const asShown = (cell: Value): Cell => readAsShown(cell, decimals);
  const shown: Rows = {
    kind: "rows",
    width: expected[0]?.length ?? result.width,
    rows: expected.map((row) => row.map(asShown)),
  };
  const isMet = matches(
    { ...result, rows: result.rows.map((row) => row.map(asShown)) },
    shown,
    inAnyOrder(shown),
  );
  const stated = {
    ...shown,
    rows: expected.map((row) => row.map((cell) => (Number.isInteger(cell) ? BigInt(cell as number) : cell))),
  };
  const text = `For its tables the statement shows ${showRows(stated, runner.queries)}, but it gives ${showRows(result, runner.queries)}.`;
  return { isMet, text: isMet ? "It meets the statement's example." : text };
}

function countDecimals(cell: Cell): number {
  return typeof cell === "number" ? (String(cell).split(".")[1]?.length ?? 0) : 0;
}

/** A statement rounds numbers, and tells neither a number from its text nor an empty text from NULL. */
function readAsShown(cell: Value, decimals: number): Cell {
  if (cell === null || cell === "") return null;
  return Number.isFinite(Number(cell)) ? Number(Number(cell).toFixed(decimals)) : String(cell);
}
