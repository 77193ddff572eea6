/** MapCoder's tasks and results. A result is its task's row, with every attempt in `source_codes`. */
import { asText, asTexts } from "../../records/field-values.js";
import { structureIn } from "../../records/read/list-cell.js";
import type { Dataset, Layout } from "../dataset.js";
import { examplesText, inputOutputOf } from "../shared/stdin-tests.js";

const layout: Layout = (columns) => {
  if (!columns.has("source_codes") && !columns.has("sample_io")) return undefined;
  const last = asTexts(structureIn(columns.peek("source_codes")))?.at(-1);
  const tests = inputOutputOf(columns, ["test_list"]);
  const description = asText(columns.peek("description"));
  // Where APPS calls a function, MapCoder hides the starter code, shows one example and asks for a whole program.
  const examples =
    tests && columns.isFilled("starter_code") ? inputOutputOf(columns, ["sample_io"]) : undefined;
  const request = examples && examplesText({ ...examples, inputs: examples.inputs.slice(0, 1) });
  return {
    fields: {
      problem:
        description && request
          ? `${description}\n\nUse standard input and output.\n\n${request}`
          : description,
      input_output: tests,
    },
    answers: last === undefined ? undefined : { field: "code", programs: [{ text: last }] },
    replaces: tests && ["test_list", "starter_code"],
  };
};

export const mapCoder: Dataset = { layout };
