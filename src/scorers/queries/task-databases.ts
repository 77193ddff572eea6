/** The databases of a run's tasks. */
import { RowProblem } from "../../base/errors.js";
import { count, sha256, shorten } from "../../base/text.js";
import type { Language } from "../../languages/language.js";
import type { Cell, Queries, Schema } from "../../languages/parts/queries.js";
import type { DatabaseFields } from "../../records/database.js";
import { type BadRow, hasSeenEnough, InputError } from "../../records/row.js";
import { type Sample, statementOf } from "../../records/sample.js";
import type { RunStart } from "../../runs/scorer.js";
import { SetUpFault } from "../tests/set-up-fault.js";
import { type Database, nameDatabase, readDatabase, UnknownName } from "./database.js";
import { QueryRunner } from "./query-runner.js";
import { keepRecent } from "./recent.js";

export interface TaskDatabase {
  /** Changes with the database. */
  key: string;
  runner: QueryRunner;
  database: Database;
  schema: Schema;
  /** It was read from the statement, which may say more than was understood. */
  isStated: boolean;
  /** The result that the statement shows. */
  expected?: Cell[][];
}

/** Rejects with an `InputError` if some database that the input names is missing or broken. */
export async function openTaskDatabases(run: RunStart): Promise<TaskDatabases> {
  const databases = new TaskDatabases(run);
  await databases.check();
  return databases;
}

export class TaskDatabases {
  private readonly recent = keepRecent<TaskDatabase>(16);

  constructor(private readonly run: RunStart) {}

  async check(): Promise<void> {
    const bad: BadRow[] = [];
    const unknown: string[] = [];
    for (const { language, place, ...fields } of this.run.databases) {
      await this.open(fields, "", language).catch((error) => {
        if (error instanceof UnknownName) unknown.push(String(fields.database));
        else if (error instanceof RowProblem) bad.push({ place, problem: error.message });
        else if (!(error instanceof SetUpFault)) throw error;
      });
      if (hasSeenEnough(bad)) break;
    }
    if (bad.length > 0) throw new InputError(bad);
    if (unknown.length > 0)
      this.run.feedback.warn(
        `No file was found for ${count(unknown.length, "database")}: ${shorten(unknown.join(", "), 300)}. Their queries run only where the statement shows the tables.`,
      );
  }

  /** Rejects with a `SetUpFault` if the sample's database cannot be used. */
  async find(sample: Sample, language: Language): Promise<TaskDatabase> {
    const statement = statementOf(sample);
    const fallBack = async (error: unknown): Promise<TaskDatabase> => {
      const showsTables =
        error instanceof UnknownName && (await language.queries?.())?.readStatement(statement).script;
      if (showsTables) return this.open({}, statement, language);
      throw error;
    };
    try {
      return await this.open(sample, statement, language).catch(fallBack);
    } catch (error) {
      throw error instanceof RowProblem ? new SetUpFault(`No query was run: ${error.message}`) : error;
    }
  }

  private open(fields: DatabaseFields, statement: string, language: Language): Promise<TaskDatabase> {
    const { database, databaseNamedIn } = fields;
    const key = sha256(JSON.stringify([language.name, database ?? [statement], databaseNamedIn]));
    return this.recent(key, async () => {
      const queries = (await language.queries?.()) as Queries;
      const runner = new QueryRunner(this.run.executor, language, queries);
      const found = database === undefined ? openStated(statement, runner) : this.openNamed(fields, runner);
      return { key, runner, ...(await found) };
    });
  }

  private async openNamed(fields: DatabaseFields, runner: QueryRunner): Promise<Opened> {
    const database = await readDatabase(fields, runner.queries);
    const name = nameDatabase(fields);
    if (database.file !== undefined && this.run.queue)
      throw new RowProblem(
        `${name} is a file, which cannot be sent to workers. Give its script, or leave out --queue.`,
      );
    const schema = await runner.describe(database).catch((error) => {
      const fix = database.file ? "Copy or export it again." : "Mend the script, in SQLite's dialect.";
      throw error instanceof RowProblem
        ? new RowProblem(`${name} does not load: ${error.message}. ${fix}`)
        : error;
    });
    if (schema.tables.length === 0)
      throw new RowProblem(`${name} has no table. Check that it is the right one.`);
    return { database, schema, isStated: false };
  }
}

type Opened = Omit<TaskDatabase, "key" | "runner">;

async function openStated(statement: string, runner: QueryRunner): Promise<Opened> {
  const { script, expected } = runner.queries.readStatement(statement);
  const schema = await runner.describe({ script }).catch((error) => {
    if (!(error instanceof RowProblem)) throw error;
    const complaint = error.message.replace(/, in the statement at line \d+$/, "");
    throw new RowProblem(`the statement's tables do not load: ${complaint}. Give the task a "database".`);
  });
  return { database: { script }, schema, isStated: true, expected };
}
