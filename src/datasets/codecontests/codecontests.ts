/** DeepMind's CodeContests. */
import { isRecord } from "../../base/text.js";
import { asText } from "../../records/field-values.js";
import { structureIn } from "../../records/read/list-cell.js";
import type { Dataset, Layout, Program } from "../dataset.js";
import { inputOutputOf } from "../shared/stdin-tests.js";

const SUITES = ["public_tests", "private_tests", "generated_tests"];
/** By the number that the data set gives each. */
const LANGUAGES = [undefined, "python2", "cpp", "python", "java"];
const LANGUAGE_NAMES = ["UNKNOWN_LANGUAGE", "PYTHON", "CPP", "PYTHON3", "JAVA"];

const layout: Layout = (columns) => {
  if (!SUITES.some((name) => columns.has(name))) return undefined;
  const tests = inputOutputOf(columns, SUITES);
  if (!tests) return undefined;
  const right = programsIn(columns.peek("solutions"), true);
  const wrong = programsIn(columns.peek("incorrect_solutions"), false);
  const canRun = right?.filter(({ language }) => language !== "python2").map(({ text }) => text);
  const usesFiles = columns.isFilled("input_file") || columns.isFilled("output_file");
  return {
    fields: {
      task_id: columns.peek("name"),
      problem: asText(columns.peek("description")),
      reference: canRun?.slice(0, 1),
      input_output: usesFiles ? undefined : tests,
    },
    solutions: right && [...right, ...(wrong ?? [])],
    replaces: [...SUITES.slice(1), ...(right ? ["solutions", "incorrect_solutions"] : [])],
  };
};

export const codeContests: Dataset = { layout };

/** `{language: […], solution: […]}`, or a list of `{language, solution}`. */
function programsIn(column: unknown, label: boolean): Program[] | undefined {
  const given = structureIn(column);
  const listed =
    isRecord(given) && Array.isArray(given.solution)
      ? given.solution.map((solution, at) => ({ solution, language: (given.language as unknown[])?.[at] }))
      : given;
  if (!Array.isArray(listed) || !listed.every((each) => typeof each?.solution === "string")) return undefined;
  return listed.map(({ solution, language }) => ({
    text: solution,
    label,
    language: LANGUAGES[typeof language === "number" ? language : LANGUAGE_NAMES.indexOf(language)],
  }));
}
