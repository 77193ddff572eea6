/** The `database` of a task in a query language. For any other task it is a plain column. */
import { dirname, isAbsolute, join } from "node:path";
import { guessLanguage } from "../languages/guess.js";
import type { Language } from "../languages/language.js";
import { languageNamed } from "../languages/list.js";
import type { Place } from "./row.js";
import type { Fields, Sample } from "./sample.js";

export type DatabaseFields = Pick<Fields, "database" | "databaseNamedIn">;

/** One of a run's databases, and the first row that names it. */
export interface NamedDatabase extends DatabaseFields {
  language: Language;
  place: Place;
}

/** The sample's language, if that is for queries. An answer that only seems to be in another, such as a refusal, has its reference's. */
export function findQueryLanguage(sample: Sample): Language | undefined {
  const own = languageNamed(sample.language);
  if (own?.queries) return own;
  if (sample.languageSource === "stated" || sample.tests !== undefined) return undefined;
  const ofTask = languageNamed(guessLanguage(sample.reference?.[0] ?? ""));
  return ofTask?.queries && ofTask;
}

/** Whether it is the script itself, and not a file's name. */
export function isScript(database: string): boolean {
  return /[(;\n]/.test(database) && !/\.[a-z]\w{1,7}$/i.test(database.slice(-10));
}

export function resolveBeside(file: string, path: string): string {
  return isAbsolute(path) ? path : join(dirname(file), path);
}
