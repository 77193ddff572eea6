/** What lm-evaluation-harness writes with `--log_samples`: the task's row is `doc`. */
import { isRecord } from "../../base/text.js";
import { EITHER_NAMES, fieldOfName, normaliseName } from "../../records/field-names.js";
import { asText, asTexts, labelFromCell } from "../../records/field-values.js";
import { structureIn } from "../../records/read/list-cell.js";
import { membersOf } from "../../records/tests/members.js";
import { parseLiteral } from "../../values/literal.js";
import { exactLiteral } from "../../values/show-value.js";
import type { Dataset, Layout } from "../dataset.js";

const layout: Layout = (columns) => {
  if (!columns.has("doc")) return undefined;
  const doc = structureIn(columns.peek("doc"));
  const replies = structureIn(columns.peek("filtered_resps") ?? columns.peek("resps"));
  const texts = Array.isArray(replies) ? asTexts(replies.flat(2)) : undefined;
  if (!isRecord(doc) || !texts) return undefined;

  // A program in the task's row is no answer of the model's.
  const isProgram = (name: string): boolean => /^(code|patch|completion)$/.test(fieldOfName(name, {}) ?? "");
  const { id, ...task } = Object.fromEntries(
    Object.entries(doc).filter(([name]) => !isProgram(name) && fieldOfName(name, {}) !== "label"),
  );
  const has = (field: string): boolean => Object.keys(task).some((name) => fieldOfName(name, {}) === field);
  const passed = labelFromCell(columns.peek("pass@1") ?? columns.peek("pass_at_1"));
  // A share between the two does not say which of several answers passed.
  const label = passed === 0 || passed === 1 ? passed === 1 : undefined;
  const prompt = asText(doc.prompt)?.trim();
  const isWhole = !prompt || texts.every((text) => text.includes(prompt));
  return {
    fields: {
      ...(!has("task_id") && { task_id: id ?? doc.name ?? columns.peek("doc_id") }),
      ...(!has("reference") && {
        reference: EITHER_NAMES.map((name) => asTexts(structureIn(doc[name]))).find(Boolean),
      }),
      ...task,
    },
    answers: { field: isWhole ? "code" : "completion", programs: texts.map((text) => ({ text, label })) },
    replaces: ["doc", "filtered_resps"],
    exact: (name) => {
      const value = membersOf(parseLiteral(columns.exact("doc")))?.get(normaliseName(name));
      return value === undefined ? undefined : exactLiteral(value);
    },
  };
};

export const lmEval: Dataset = { layout };
