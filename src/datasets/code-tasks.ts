/** Rows of the data sets of tasks that are not simply one file. */
import { JsonSource } from "../records/read/json-source.js";
import { parseJson } from "../values/parse-json.js";

/** An EvalPlus file without its extra tests. */
export function baseRows(text: string): object[] {
  return linesOf(text).map((line) => {
    const { plus_input: _plus, ...row } = parseJson(line) as Record<string, unknown>;
    return { ...row, base_input: new JsonSource(line).at("base_input")?.text };
  });
}

/** The rows of several files of JSON Lines that hold nothing but text. */
export function allRows(...texts: (string | undefined)[]): object[] {
  return texts.flatMap((text) => linesOf(text ?? "")).map((line) => JSON.parse(line));
}

function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => line.trim());
}
