import { guessLanguage } from "../../languages/guess.js";
import { ANSWER_NAMES, REFERENCE_NAMES } from "../../records/field-names.js";
import { asText } from "../../records/field-values.js";
import type { RowColumns } from "../../records/row-columns.js";
import type { Dataset } from "../dataset.js";

const ANSWER_COLUMNS = ANSWER_NAMES.marked.filter((name) => name.endsWith("_sql"));
/** Spider's and BIRD's names for the right query. */
const GOLD_COLUMNS = ["query", "sql"];
const FOLDERS = ["database", "test_database", "dev_databases", "train_databases", "databases", "."];

/** Spider and BIRD, whose rows name a database, and show their language only in their columns. */
export const spider: Dataset = {
  layout(columns) {
    const implies = { language: "sql" };
    const hasAnswer = ANSWER_COLUMNS.some((name) => columns.has(name));
    if (!columns.isFilled("db_id")) return hasAnswer ? { implies } : undefined;
    const reference = findGold(columns);
    return {
      fields: { database: columns.peek("db_id"), reference },
      implies: hasAnswer || reference ? implies : undefined,
    };
  },
  listDatabasePaths: (name) =>
    FOLDERS.flatMap((folder) =>
      [`${name}/${name}.sqlite`, `${name}.sqlite`, `${name}.sql`].map((file) => `${folder}/${file}`),
    ),
};

function findGold(columns: RowColumns): string | undefined {
  if (REFERENCE_NAMES.some((name) => columns.isFilled(name))) return undefined;
  return GOLD_COLUMNS.filter((name) => columns.freeNames().includes(name))
    .map((name) => asText(columns.peek(name)))
    .find((text) => guessLanguage(text ?? "") === "sql");
}
