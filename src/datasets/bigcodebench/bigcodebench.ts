/** BigCodeBench's tasks. */
import { columnOf } from "../../records/tests/test-columns.js";
import type { Dataset, Layout } from "../dataset.js";

/** `canonical_solution` continues `complete_prompt`. */
const layout: Layout = (columns) =>
  columns.has("complete_prompt") && columns.has("code_prompt")
    ? { fields: { prompt: columns.peek("complete_prompt"), language: "python" } }
    : undefined;

export const bigCodeBench: Dataset = {
  layout,
  // Its harness puts the task's imports before the program.
  readTests: ({ fields, readPlainly }) =>
    columnOf(fields, ["code_prompt"]) === undefined ? undefined : { ...readPlainly(), followsStarter: true },
  runsSolution: (taskId) => /^BigCodeBench\/\d+$/.test(taskId),
};
