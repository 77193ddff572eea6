/** ClassEval's tasks. Its files of answers are the same rows with `predict`. */
import { asTexts } from "../records/field-values.js";
import { type Layout, structureIn } from "./layout.js";

/** A class may count on the task's imports, so they are its starter code. */
export const classEval: Layout = (columns) => {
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
