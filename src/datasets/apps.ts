/** APPS, and TACO after it. Their tests are read in `tests/contest.ts`. */
import { asTexts } from "../records/field-values.js";
import { type Layout, structureIn } from "./layout.js";

/** `solutions` is the text of a list, and empty for a task that has none. */
export const apps: Layout = (columns) => {
  if (!columns.has("input_output") || typeof columns.peek("solutions") !== "string") return undefined;
  return {
    fields: { solutions: asTexts(structureIn(columns.peek("solutions")) || []) },
    replaces: ["solutions"],
  };
};
