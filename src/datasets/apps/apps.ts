/** APPS, and TACO after it. */

import { asTexts } from "../../records/field-values.js";
import { structureIn } from "../../records/read/list-cell.js";
import type { Dataset, Layout } from "../dataset.js";
import { readTests } from "./tests.js";

/** `solutions` is the text of a list, and empty for a task that has none. */
const layout: Layout = (columns) => {
  if (!columns.has("input_output") || typeof columns.peek("solutions") !== "string") return undefined;
  return {
    fields: { solutions: asTexts(structureIn(columns.peek("solutions")) || []) },
    replaces: ["solutions"],
  };
};

export const apps: Dataset = { layout, testColumns: { values: ["input_output"] }, readTests };
