/** EvalPlus's tasks. What is special to one follows its id, so that it holds in any copy or part of the file. */

import { RowProblem } from "../../base/errors.js";
import { firstName, listIn, within, wrongShape } from "../../records/tests/members.js";
import type { CallSuite, TestPlan } from "../../records/tests/test-plan.js";
import { sequenceOf } from "../../values/value-parts.js";
import type { FoundTests } from "../dataset.js";
import { acceptsAsEvalPlus } from "./accept.js";
import { mbppConversion } from "./mbpp-inputs.js";
import type { OracleName } from "./oracles.js";

/** With each task's entry point, so that an unrelated task of the same id gets none. */
const ORACLES: Record<string, [entryPoint: string, oracle: OracleName]> = {
  "humaneval/32": ["find_zero", "polynomial-root"],
  "mbpp/2": ["similar_elements", "same-set"],
  "mbpp/7": ["find_char_long", "same-set"],
  "mbpp/111": ["common_in_nested_lists", "same-set"],
  "mbpp/140": ["extract_singly", "same-set"],
  "mbpp/232": ["larg_nnum", "same-set"],
  "mbpp/249": ["intersection_array", "same-set"],
  "mbpp/579": ["find_dissimilar", "same-set"],
  "mbpp/769": ["Diff", "same-set"],
  "mbpp/737": ["check_str", "is-not-none"],
  "mbpp/787": ["text_match_three", "is-not-none"],
  "mbpp/794": ["text_starta_endb", "is-not-none"],
  "mbpp/581": ["surface_Area", "pyramid-by-height"],
  "mbpp/558": ["digit_distance_nums", "padded-digit-distance"],
  "mbpp/164": ["are_equivalent", "any-value"],
  "mbpp/295": ["sum_div", "or-zero"],
};

export function readTests({ members: columns, fields, entryPoint }: FoundTests): TestPlan | undefined {
  if (!firstName(columns, ["base_input", "plus_input"])) return undefined;
  const [, family, number] = /^(humaneval|mbpp)[/_-](\d+)$/.exec(fields.task_id?.toLowerCase() ?? "") ?? [];
  const convert = family === "mbpp" ? mbppConversion(Number(number)) : undefined;
  const suiteOf = (name: string): CallSuite => ({
    name,
    form: "calls",
    cases: within(`"${name}_input"`, () =>
      listIn(columns.get(`${name}_input`) ?? [], "a list of argument lists").map((input, at) => {
        const args = sequenceOf(input);
        if (!args)
          throw new RowProblem(`test ${at + 1}: ${wrongShape(input, "a list of arguments").message}`);
        return { args: convert ? args.map(convert) : args };
      }),
    ),
  });
  const [ownEntryPoint, oracle] = ORACLES[`${family}/${number}`] ?? [];
  return {
    suites: (columns.has("plus_input") ? ["base", "plus"] : ["base"]).map(suiteOf),
    conventions: {},
    accepts: acceptsAsEvalPlus,
    isVetted: true,
    isPuzzle: true,
    language: "python",
    oracle: entryPoint === undefined || entryPoint === ownEntryPoint ? oracle : undefined,
  };
}
