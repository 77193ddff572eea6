/** Finds and reads what a task's `database` names. */
import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import { AssizeError, messageOf, RowProblem } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import { shorten } from "../../base/text.js";
import { DATASETS } from "../../datasets/list.js";
import type { Queries } from "../../languages/parts/queries.js";
import { type DatabaseFields, isScript, resolveBeside } from "../../records/database.js";
import { collectChunks } from "../../records/read/chunks.js";
import { decodeText } from "../../records/read/decode.js";

/** A script travels with each run. A file stays where it is, and the sandbox may read it. */
export type Database = { script: string; file?: undefined } | { file: string; script?: undefined };

/** A bare name that no file has. It may as well name a server or a system, so it stops no run. */
export class UnknownName extends RowProblem {}

const BARE_NAME = /^[\p{L}\w -]+$/u;
const LONGEST_SCRIPT = 32 * MIB;

/** Throws a `RowProblem` that says what to do. */
export async function readDatabase(fields: DatabaseFields, queries: Queries): Promise<Database> {
  const { database, databaseNamedIn } = fields;
  if (typeof database !== "string")
    throw new RowProblem('"database" should be a path or a script. Fix it, or remove it.');
  if (isScript(database)) return { script: database };
  const Problem = BARE_NAME.test(database) ? UnknownName : RowProblem;
  if (databaseNamedIn === undefined)
    throw new Problem('a request cannot name a database by its path. Send its script as "database".');
  try {
    const path = findFile(database.trim(), databaseNamedIn);
    if (path !== undefined) return await readFile(path, queries);
  } catch (error) {
    const why = error instanceof AssizeError ? error.message : shorten(messageOf(error), 200);
    throw new RowProblem(`${nameDatabase(fields)} cannot be read: ${why}`);
  }
  throw new Problem(
    `${nameDatabase(fields)} is not there: ${shorten(resolveBeside(databaseNamedIn, database), 300)} is no file. Give the path of a database or of its script, relative to the file that names it.`,
  );
}

export function nameDatabase({ database }: DatabaseFields): string {
  const given = String(database);
  return isScript(given) ? 'the script in "database"' : `the database ${shorten(given, 200)}`;
}

function findFile(given: string, namedIn: string): string | undefined {
  // A file that was written on Windows may be read anywhere.
  const paths = [given, given.replaceAll("\\", "/")];
  const habits = DATASETS.flatMap((dataset) => dataset.listDatabasePaths?.(given) ?? []);
  return [...paths, ...(BARE_NAME.test(given) ? habits : [])]
    .map((path) => resolveBeside(namedIn, path))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

async function readFile(path: string, queries: Queries): Promise<Database> {
  if (queries.holdsDatabase(path)) {
    if (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size)
      throw new AssizeError(`some of its rows are still in ${path}-wal. Close the program that has it open.`);
    return { file: resolve(path) };
  }
  const text = await collectChunks(
    decodeText(createReadStream(path), path, { warn: () => {} }),
    LONGEST_SCRIPT,
  );
  if (!text)
    throw new AssizeError(`a script may have ${LONGEST_SCRIPT / MIB} MiB. Make a database file of it.`);
  return { script: text.join("") };
}
