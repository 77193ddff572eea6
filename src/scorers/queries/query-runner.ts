/** Runs queries through the executor, for `tests` and `evidence`. */
import { RowProblem } from "../../base/errors.js";
import type { EncodedValue } from "../../execution/encoded-value.js";
import type { Executor } from "../../execution/executor.js";
import type { Observation } from "../../execution/observation.js";
import { programOfCode } from "../../execution/program.js";
import { GARBLED } from "../../execution/sandbox/failure.js";
import { retrying } from "../../execution/sandbox/job.js";
import type { Language } from "../../languages/language.js";
import type { Queries, Schema } from "../../languages/parts/queries.js";
import type { Value } from "../../values/value.js";
import { ownFailure } from "../tests/set-up-fault.js";
import type { Database } from "./database.js";
import type { Rows } from "./rows.js";

/** "error" is the database's own complaint. "broken" is a database that does not load. */
export interface NoRows {
  kind: "error" | "timeout" | "limit" | "broken";
  text: string;
}

export type QueryResult = (Rows & { cpu: number }) | NoRows;

const LOAD_SECONDS = 30;
const DESCRIBE_SECONDS = 60;
/** A query that meets a limit costs all of it, and a new process. */
const MOST_STOPPED = 2;

export function hasRows(result: QueryResult | undefined): result is Rows & { cpu: number } {
  return result !== undefined && "rows" in result;
}

export function describeNoRows({ kind, text }: NoRows): string {
  return kind === "error" ? `it fails: ${text}` : text;
}

/** Its methods reject with a `SetUpFault` if the machine cannot run queries, and with a `SandboxFailure`. */
export class QueryRunner {
  constructor(
    private readonly executor: Executor,
    private readonly language: Language,
    readonly queries: Queries,
  ) {}

  /** Rejects with a `RowProblem` that has the database's complaint. */
  async describe(database: Database): Promise<Schema> {
    const [seen] = await this.call("describe", "", [database], DESCRIBE_SECONDS);
    const failure = ownFailure(seen as Observation);
    const [kind, text] = (seen?.returned?.read() ?? []) as string[];
    if (kind === "schema") return JSON.parse(text as string);
    throw new RowProblem(failure?.text ?? text ?? GARBLED.text);
  }

  /** One result for each database, until it has been too slow a few times. A file must come alone. */
  async run(code: string, databases: Database[], seconds: number): Promise<QueryResult[]> {
    return (await this.call("query", code, databases, seconds)).map(readResult);
  }

  async runOnce(code: string, database: Database, seconds: number): Promise<QueryResult> {
    return (await this.run(code, [database], seconds))[0] as QueryResult;
  }

  private call(name: string, code: string, databases: Database[], seconds: number): Promise<Observation[]> {
    const file = databases[0]?.file;
    const environment = file === undefined ? undefined : { libraries: [file] };
    const program = { ...programOfCode(this.language, code), environment };
    const steps = databases.map(({ script = null }) => ({
      kind: "call" as const,
      name,
      args: [script],
      seconds,
      // A script takes far less than a second for each million characters.
      sendSeconds: Math.min(LOAD_SECONDS, 0.2 + (script?.length ?? 0) / 1e6),
    }));
    const options = { cache: !this.queries.isVolatile(code) };
    return retrying(async () => {
      const all: Observation[] = [];
      let stopped = 0;
      for await (const seen of steps.length > 0 ? this.executor.run(program, steps, options) : []) {
        all.push(seen);
        if (seen.failure && ++stopped === MOST_STOPPED) break;
      }
      return all;
    });
  }
}

function readResult(seen: Observation): QueryResult {
  if (seen.raised) return { kind: "error", text: seen.raised.text };
  const failure = ownFailure(seen);
  if (failure) return { kind: failure.kind === "timeout" ? "timeout" : "limit", text: failure.text };
  const [kind, detail, rows] = (seen.returned as EncodedValue).read() as [string, bigint | string, Value[][]];
  if (kind === "rows" || kind === "changes") return { kind, width: Number(detail), rows, cpu: seen.cpu };
  if (kind === "broken") return { kind, text: String(detail) };
  return { kind: "limit", text: `it gives more than ${detail.toLocaleString("en")} rows` };
}
