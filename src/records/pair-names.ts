/** What the columns of a file of pairs may be called. */
import { AssizeError } from "../base/errors.js";
import { type ColumnMap, normaliseName, OTHER_NAMES } from "./field-names.js";

const NOUNS = ["response", "answer", "code", "solution", "output", "completion", "candidate"];

/** Each field's other names, in the order in which they are tried. */
export const PAIR_NAMES = {
  id: ["pair_id"],
  task_id: OTHER_NAMES.task_id,
  kind: [],
  problem: OTHER_NAMES.problem,
  prompt: OTHER_NAMES.prompt,
  language: OTHER_NAMES.language,
  a: NOUNS.map((noun) => `${noun}_a`),
  b: NOUNS.map((noun) => `${noun}_b`),
  pos_response: ["chosen"],
  neg_response: ["rejected"],
  label: [],
  wrong_code: [],
  error: [],
  input_a: ["pos_input"],
  input_b: ["neg_input"],
  model: ["response_model", "author"],
  model_a: [],
  model_b: [],
  difficulty: [],
} as const satisfies Record<string, readonly string[]>;

export type PairField = keyof typeof PAIR_NAMES;
export type PairColumns = Partial<Record<PairField, string>>;

/** The splits of some data sets are named after the models that wrote them. "train" and "test" name nobody. */
export function authorOfSplit(split: unknown): string | undefined {
  return typeof split === "string" && !/^(train|test|validation|valid|val|dev)$/i.test(split)
    ? split
    : undefined;
}

/** `--column` choices under the fields' own names. Those that are no field of `names` are refused. */
export function checkColumnsOf<Field extends string>(
  names: Record<Field, readonly string[]>,
  columns: Record<string, string | undefined>,
): Partial<Record<Field, string>> {
  const fields = Object.keys(names) as Field[];
  const entries = Object.entries(columns).map(([given, column]) => {
    const field = fields.find((own) => [own, ...names[own]].includes(normaliseName(given)));
    if (field) return [field, column];
    throw new AssizeError(
      `--column ${given}=${column}: "${given}" is not a field. The fields are ${fields.join(", ")}.`,
    );
  });
  return Object.fromEntries(entries);
}

/** The readers of tables and of JSON find the header and the rows by the fields of a sample; these stand in for them. */
export function headerHints(columns: Record<string, string | undefined>): ColumnMap {
  const { a = "a", b = "b", id = "pair_id", problem, task_id, label, code, completion } = columns;
  const hints = { code: code ?? a, completion: completion ?? b, id, problem, task_id, label };
  return Object.fromEntries(Object.entries(hints).filter(([, name]) => name !== undefined));
}
