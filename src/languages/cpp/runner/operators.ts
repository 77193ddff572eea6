/** Finds the sample's comparisons that give one answer whatever they are given, as a result that equals everything needs. */

import { replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { wordsIn } from "../../shared/names.js";
import { syntax } from "../syntax.js";
import { declarationsOf } from "./names.js";

/** Up to the brace of a body that does nothing but return a constant. */
const CONSTANT =
  /\boperator\s*(==|!=|<=>|<=?|>=?|-)\s*\(([^()]*)\)[\w\s:>-]*\{(?=(?:\s*\(\s*void\s*\)\s*\w+\s*;)*\s*return\s*\(?\s*(?:true|false|[\d.]+f?|std::\w+_ordering::\w+)\s*\)?\s*;\s*\})/g;

/** Up to the brace of an equality that takes any type. Its parameters and its body are captured. */
const GENERIC =
  /\btemplate\s*<\s*(?:class|typename)\s+(\w+)\s*>[\w\s]{0,60}\boperator\s*(==|!=)\s*\(([^()]*)\)[\w\s]*\{(?=([^{}]*)\})/g;

const refusal = (operator = ""): string =>
  ` if (!__builtin_is_constant_evaluated()) ::assize::refuse_operator("${operator}");`;

export function withoutBlindOperators(sample: string): string {
  const code = shapeOf(sample, syntax);
  const checked = replaceWhere(
    sample,
    code,
    GENERIC,
    (header, [, type, operator, parameters = "", body = ""]) => {
      const generic = new RegExp(
        String.raw`(?:^|,)\s*(?:const\s+)?${type}\b(?:\s*const\b)?[\s&]*(\w*)\s*(?:,|$)`,
      ).exec(parameters);
      const used = wordsIn(body.replace(/\(\s*void\s*\)\s*\w+|\bsizeof\s*\(\w+\)/g, ""));
      return generic && !used.has(generic[1] as string) ? header + refusal(operator) : header;
    },
  );
  return withoutConstantOperators(checked);
}

/** Such an operator fails the tests when it is used, unless it compares a type that has only one value. */
function withoutConstantOperators(sample: string): string {
  const code = shapeOf(sample, syntax);
  if (code.search(CONSTANT) < 0) return sample;
  const singletons = declarationsOf(sample)
    .filter(({ kind, name, start, end }) => {
      const members = code.slice(code.indexOf("{", start) + 1, end - 1).replace(/\{[^{}]*\}\s*;?/g, "");
      return (
        kind === "type" && !/;\s*\S/.test(members) && !new RegExp(String.raw`\b${name}\s*\(`).test(members)
      );
    })
    .map(({ name }) => name);
  const hasOneValue = (parameter: string): boolean =>
    /alloc|monostate|sentinel/i.test(parameter) ||
    singletons.some((name) => parameter.split(/\W+/).includes(name));
  return replaceWhere(sample, code, CONSTANT, (header, [, operator, parameters = ""]) =>
    parameters.split(",").every(hasOneValue) ? header : header + refusal(operator),
  );
}
