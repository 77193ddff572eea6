import { ANSWER_NAMES } from "../../records/field-names.js";
import type { Dataset } from "../dataset.js";

const ANSWER_COLUMNS = ANSWER_NAMES.marked.filter((name) => name.endsWith("_sql"));

/** Files of answers to Spider name their language only in their columns. */
export const spider: Dataset = {
  layout: (columns) =>
    ANSWER_COLUMNS.some((name) => columns.has(name)) ? { implies: { language: "sql" } } : undefined,
};
