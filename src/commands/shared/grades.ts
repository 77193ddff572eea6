/** Scores and labels as people and tools write them. */

import { ifReadable, RowProblem } from "../../base/errors.js";
import { isRecord, shorten } from "../../base/text.js";
import { normaliseName } from "../../records/field-names.js";
import { labelFromCell } from "../../records/field-values.js";
import { structureIn } from "../../records/read/list-cell.js";
import { mean } from "../../stats/describe.js";

const PASS = /^(pass(ed|es)?|yes|y|t|true|correct|right|ok|resolved|success|accept(ed)?|✓|✔|✅)$/;
const FAIL =
  /^(fail(ed|s|ure)?(:.*)?|no|n|f|false|incorrect|wrong|unresolved|reject(ed)?|timed out|timeout|✗|✘|❌)$/s;
const MISSING = /^(|[-–—?]+|n\/?a|#n\/a|nan|null|none|nil|missing|unknown|unscored)$/;
/** Where tools keep the grade, inside an object that says more. */
const VALUE_KEYS = ["value", "score", "label", "pass", "passed", "resolved"];

/** A number, or `undefined` for a missing grade. */
function readGrade(given: unknown, name: string): number | undefined {
  const key = isRecord(given) ? VALUE_KEYS.find((candidate) => Object.hasOwn(given, candidate)) : undefined;
  if (key) return readGrade((given as Record<string, unknown>)[key], name);
  const value = labelFromCell(given);
  if (value === undefined || value === null) return undefined;
  // Adding 0 turns -0 into 0.
  if (typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value)))
    return Number(value) + 0;
  if (typeof value === "string") {
    const word = value
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\.$|\ufe0f/g, "");
    if (MISSING.test(word)) return undefined;
    if (PASS.test(word) || FAIL.test(word)) return Number(PASS.test(word));
    const percent = word.endsWith("%") ? labelFromCell(word.slice(0, -1)) : undefined;
    if (typeof percent === "number") return percent / 100;
  }
  throw new RowProblem(
    `"${name}" is ${shorten(JSON.stringify(given), 60)}. Write a number, or a word such as pass, fail, yes or no; leave it empty if there is none.`,
  );
}

export function holdsOneGrade(object: Record<string, unknown>): boolean {
  return VALUE_KEYS.some((key) => Object.hasOwn(object, key));
}

/** One grade or several, by who gave them: a list, or an object by rater. */
export function readGrades(given: unknown, name: string): [rater: string, grade: number][] {
  const value = structureIn(given);
  const isSeveral = Array.isArray(value) || (isRecord(value) && !holdsOneGrade(value));
  const graded = (rater: string, grade: unknown): [string, number][] => {
    const number = readGrade(grade, rater);
    return number === undefined ? [] : [[rater, number]];
  };
  if (!isSeveral) return graded(name, value);
  return Object.entries(value as object).flatMap(([rater, grade]) => graded(`${name}.${rater}`, grade));
}

/** The mean of a label's grades: `undefined` if it has none, and `null` if it cannot be read. */
export function readMeanGrade(label: unknown): number | null | undefined {
  const grades = ifReadable(() => readGrades(label, "label"));
  if (!grades) return null;
  return grades.length > 0 ? mean(grades.map(([, grade]) => grade)) : undefined;
}

/** NaN for a label that is missing, or is no grade. Ranking does not need one, so that is no error. */
export function gradeOfLabel(label: unknown): number {
  return readMeanGrade(label) ?? Number.NaN;
}

/** A column, a metric of a run, or a path into either, such as `correctness.expected`. `undefined` if there is none. */
export function lookUp(values: Record<string, unknown>, name: string): unknown {
  const ofRun = isRecord(values.scores) ? atPath(values.scores, name) : undefined;
  return ofRun === undefined ? atPath(values, name) : ofRun;
}

function atPath(value: unknown, path: string): unknown {
  if (!isRecord(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const keys = Object.keys(value);
  const whole = keys.find((key) => normaliseName(key) === normaliseName(path));
  if (whole !== undefined) return value[whole];
  // Keys hold dots themselves, as model names do.
  const start = keys.find((key) => path.startsWith(`${key}.`) && isRecord(value[key]));
  return start === undefined ? undefined : atPath(value[start], path.slice(start.length + 1));
}

/** The first of these columns that holds a name. */
export function nameIn(
  values: Record<string, unknown>,
  columns: readonly (string | undefined)[],
): string | undefined {
  for (const column of columns) {
    const value = column === undefined ? undefined : atPath(values, column);
    if (["string", "number", "boolean"].includes(typeof value) && String(value).trim() !== "")
      return String(value).trim();
  }
  return undefined;
}
