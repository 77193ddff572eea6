// The labelled data sets on which `evidence` is fitted and measured, as rows. Even tasks are for fitting, odd ones for reporting.
import { readdirSync, readFileSync } from "node:fs";
import { humanEvalRows } from "../build/datasets/ice-score/rows.js";
import { dataPath, readLines, SPELLINGS } from "./support.js";

const ICE_LANGUAGES = ["python", "javascript", "java", "cpp"];

export const SETS = {
  ...Object.fromEntries(ICE_LANGUAGES.map((language) => [`ice-${language}`, () => ice(language)])),
  "humaneval+": () => evalPlus("HumanEvalPlus", /^[^/]*(?<!\.mbpp|\.raw)\.jsonl$/),
  "mbpp+": () => evalPlus("MbppPlus", /\.mbpp\.jsonl$/),
  ...Object.fromEntries(
    Object.keys(SPELLINGS).map((language) => [`x-${language}`, () => humanEvalX(language)]),
  ),
  judgebench,
};

export const numberOf = ({ task_id }) => Number(/\d+$/.exec(task_id)[0]);

/** `half` is "even" or "odd". */
export function rowsOf(set, half) {
  if (!SETS[set]) throw new Error(`There is no set ${set}. Choose from ${Object.keys(SETS).join(", ")}.`);
  return SETS[set]().filter((row) => numberOf(row) % 2 === (half === "odd" ? 1 : 0));
}

function ice(language) {
  const path = dataPath(`ice-score/humaneval/humaneval_${SPELLINGS[language]}_grade.json`);
  return humanEvalRows(readFileSync(path, "utf8"), language);
}

/** A sample is right if it passes the base and the plus tests. */
function evalPlus(name, files) {
  const tasks = new Map(
    readTasks(`evalplus/${name}.jsonl.gz`).map(({ task_id, prompt, entry_point }) => [
      task_id,
      { prompt, entry_point },
    ]),
  );
  return readdirSync(dataPath("evalplus/samples"))
    .filter((file) => files.test(file))
    .flatMap((file) => {
      const passed = new Map(
        readLines(dataPath(`evalplus/expected/${file}`)).map((row) => [
          row.task_id,
          Number(row.base_status === "pass" && row.plus_status === "pass"),
        ]),
      );
      return readLines(dataPath(`evalplus/samples/${file}`))
        .filter(({ task_id }) => tasks.has(task_id))
        .map((row) => ({
          ...tasks.get(row.task_id),
          ...row,
          model: file,
          language: "python",
          label: passed.get(row.task_id),
        }));
    });
}

/** The files write infinities and NaN as Python does, which is no JSON. They occur only in tests, which are not needed here. */
function readTasks(name) {
  return readLines(dataPath(name), (line) => line.replace(/(?<=[[ ])-?(?:Infinity|NaN)(?=[,\]])/g, "null"));
}

function humanEvalX(language) {
  const files = readdirSync(dataPath("humaneval-x/samples")).filter((file) =>
    file.startsWith(`${SPELLINGS[language]}_`),
  );
  return files
    .flatMap((file) => readLines(dataPath(`humaneval-x/samples/${file}`)))
    .map(({ task_id, prompt, generation, passed }) => ({
      task_id,
      prompt,
      generation,
      label: Number(passed),
    }));
}

/** Each pair is a task of two samples, numbered by its line. */
function judgebench() {
  return readLines(dataPath("judge-replies/judgebench/pairs.jsonl")).flatMap((pair, at) =>
    ["A", "B"].map((side) => ({
      task_id: `pair/${at + 1}`,
      problem: pair.question,
      code: pair[`response_${side}`],
      label: Number(pair.label.startsWith(side)),
    })),
  );
}
