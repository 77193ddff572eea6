/** MultiPL-E's tasks, its files of completions, and its `.results.json` files. */
import { isRecord } from "../../base/text.js";
import { asText } from "../../records/field-values.js";
import type { Dataset, Layout, Meaning } from "../dataset.js";

const layout: Layout = (columns) => {
  const prompt = asText(columns.peek("prompt"));
  const isOwn =
    columns.has("stop_tokens") ||
    (columns.has("tests") && (columns.has("completions") || columns.has("results")));
  if (!isOwn || !columns.has("name") || prompt === undefined) return undefined;
  const answers = answersOf(columns.peek("results"), prompt, asText(columns.peek("tests")) ?? "");
  return {
    fields: {
      task_id: columns.has("id") ? undefined : columns.peek("name"),
      // A language is named by the ending of its files, which for Go is "go_test.go".
      language: asText(columns.peek("language"))?.replace(/^\w+_test\./, ""),
    },
    answers,
    replaces: answers ? ["language", "results"] : ["language"],
  };
};

export const multiplE: Dataset = { layout };

/** Each result has the program that ran: the prompt, the completion, a line break and the tests. */
function answersOf(results: unknown, prompt: string, tests: string): Meaning["answers"] {
  if (
    !Array.isArray(results) ||
    !results.every((each) => isRecord(each) && asText(each.program)?.startsWith(prompt))
  )
    return undefined;
  const ending = `\n${tests}`;
  const programs = results.map(({ program, status }) => ({
    text: program.slice(prompt.length, program.endsWith(ending) ? -ending.length : undefined),
    label: status === undefined ? undefined : status === "OK",
  }));
  return { field: "completion", programs };
}
