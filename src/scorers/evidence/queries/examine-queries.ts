/** The evidence on a task's queries. */
import { AssizeError } from "../../../base/errors.js";
import { groupBy } from "../../../base/group-by.js";
import { escapeRegExp, shorten } from "../../../base/text.js";
import { SandboxFailure } from "../../../execution/sandbox/job.js";
import type { Language } from "../../../languages/language.js";
import type { Cell } from "../../../languages/parts/queries.js";
import { type Sample, statementOf } from "../../../records/sample.js";
import { findOwnQuery } from "../../queries/find-query.js";
import { hasRows, type QueryResult } from "../../queries/query-runner.js";
import { inAnyOrder, matches, type Rows, showRows } from "../../queries/rows.js";
import type { TaskDatabase, TaskDatabases } from "../../queries/task-databases.js";
import { SetUpFault } from "../../tests/set-up-fault.js";
import { timeLimitOf } from "../blind.js";
import type { Evidence, TaskEvidence } from "../findings.js";
import { obstructed } from "../obstacles.js";
import { type OwnFindings, QueryPeers } from "./analyse-queries.js";
import { type Candidate, observeQueries } from "./observe-queries.js";

export interface QuerySetting {
  language: Language;
  databases: TaskDatabases;
  /** For a query on the task's database, if the user set a limit. */
  seconds?: number;
}

/** A database in a file may be large, and no reference shows how long a query takes on it. */
const SECONDS = { script: 4, file: 30 };
const MISSED_EXAMPLE = 0.01;

/** The samples must be blind. */
export async function examineQueries(samples: Sample[], setting: QuerySetting): Promise<TaskEvidence> {
  const found = await examine(samples, setting).catch((error) => {
    const evidence = describeObstacle(error);
    return { samples: samples.map(() => evidence), programs: samples.length, disputes: [] };
  });
  // A judge's tests would have to be whole databases, so none are asked for.
  return { ...found, specification: { conventions: {}, form: "none" }, tryInputs: async () => [] };
}

async function examine(
  samples: Sample[],
  { language, databases, seconds: limit }: QuerySetting,
): Promise<Pick<TaskEvidence, "samples" | "programs" | "disputes">> {
  const first = samples[0] as Sample;
  const statement = statementOf(first);
  const task = await databases.find(first, language);
  const { queries } = task.runner;
  const seconds = limit ?? timeLimitOf(first) ?? SECONDS[task.database.file ? "file" : "script"];

  const codes = samples.map((sample) => findOwnQuery(sample, language, task));
  const copies = groupBy(codes.keys(), (position) => queries.normalise(codes[position] as string));
  const candidates = await Promise.all(
    [...copies.values()].map(async (positions): Promise<Candidate> => {
      const code = codes[positions[0] as number] as string;
      const votes = new Set(positions.map((position) => samples[position]?.model)).size;
      return { code, positions, votes, result: await task.runner.runOnce(code, task.database, seconds) };
    }),
  );

  const evidence: Evidence[] = [];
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
  return { samples: evidence, programs: candidates.length, disputes: peers.listDisputes() };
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
  // A statement shows every cell as text, and rounds numbers.
  const asShown = (cell: unknown): Cell => {
    const number = cell === null || cell === "" ? Number.NaN : Number(cell);
    return Number.isFinite(number)
      ? Number(number.toFixed(decimals))
      : cell === null || cell === ""
        ? null
        : String(cell);
  };
  const decimals = Math.max(
    2,
    ...expected
      .flat()
      .slice(0, 1000)
      .map((cell) => (typeof cell === "number" ? (String(cell).split(".")[1]?.length ?? 0) : 0)),
  );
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

function describeObstacle(error: unknown): Evidence {
  if (error instanceof SetUpFault) return obstructed("sample", error.unscoredAs, error.message);
  if (error instanceof SandboxFailure)
    return obstructed("machine", "sandbox_error", `The sandbox failed: ${error.message}`);
  // The cache could not be written, which the user can mend before resuming.
  if (error instanceof AssizeError) return obstructed("machine", "sandbox_error", error.message);
  throw error;
}
