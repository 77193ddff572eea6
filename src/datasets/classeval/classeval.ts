/** ClassEval's tasks. Its files of answers are the same rows with `predict`. */

import { asTexts } from "../../records/field-values.js";
import { structureIn } from "../../records/read/list-cell.js";
import { columnOf } from "../../records/tests/test-columns.js";
import type { Dataset, Layout } from "../dataset.js";

/** A class may count on the task's imports, so they are its starter code. */
const layout: Layout = (columns) => {
  if (!columns.has("skeleton") || !columns.has("import_statement")) return undefined;
  const imports = asTexts(structureIn(columns.peek("import_statement")))?.join("\n");
  return {
    fields: {
      problem: columns.peek("skeleton"),
      prompt: imports ? `${imports}\n` : undefined,
      test_imports: imports || undefined,
      reference: columns.peek("solution_code"),
      language: "python",
    },
  };
};

export const classEval: Dataset = {
  layout,
  // Its harness puts the task's imports before the program.
  readTests: ({ fields, readPlainly }) =>
    columnOf(fields, ["import_statement"]) === undefined
      ? undefined
      : { ...readPlainly(), followsStarter: true },
};
