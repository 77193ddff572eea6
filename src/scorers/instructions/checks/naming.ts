import type { Routine, Variable } from "../../../syntax/outline/outline.js";
import type { NamingStyle } from "../rule.js";
import {
  absent,
  concluded,
  type Finding,
  open,
  type Program,
  type RuleOf,
  TYPE_KEYWORDS,
  witnessed,
} from "./finding.js";
import { isConstantByCustom, isVariable } from "./variables.js";

export const STYLES: Record<NamingStyle, { label: string; pattern: RegExp }> = {
  camel: { label: "camelCase", pattern: /^\p{Ll}[\p{Ll}\p{Lu}\d]*$/u },
  pascal: { label: "PascalCase", pattern: /^\p{Lu}[\p{Ll}\p{Lu}\d]*$/u },
  snake: { label: "snake_case", pattern: /^\p{Ll}[\p{Ll}\d]*(?:_[\p{Ll}\d]+)*$/u },
  upper: { label: "UPPER_CASE", pattern: /^\p{Lu}[\p{Lu}\d]*(?:_[\p{Lu}\d]+)*$/u },
};

/** Outer underscores do not count, so `_` follows every style. */
export function followsStyle(name: string, style: NamingStyle): boolean {
  const core = name.replace(/^[_$]+/, "").replace(/(?<!_)_+$/, "");
  return core === "" || STYLES[style].pattern.test(core);
}

const DUNDER = /^__\w+__$/;

function chosenFunctions({ outline, definitions }: Program): Routine[] {
  // An override has its name from what it overrides, which is checked if the answer defines it.
  return outline.routines.filter(({ name, owner, isConstructor, overrides }) => {
    if (isConstructor || overrides || name === "main" || DUNDER.test(name)) return false;
    if (definitions.imposedFunctions?.test(name)) return false;
    return owner === undefined || !definitions.imposedMethods.test(name);
  });
}

/** Constants are exempt. A `const` or `final` that holds a computed value under an ordinary name is no constant. */
function isExempt(variable: Variable, { variables }: Program): boolean {
  const { name, role, isConstant, pointsToConstant, value } = variable;
  if (DUNDER.test(name)) return true;
  if (variables.hasConstantsByCustom)
    return (
      isConstant ||
      (isConstantByCustom(variable) && (role !== "local" || (value?.kind === "literal" && name.length > 1)))
    );
  if (!isConstant && !pointsToConstant) return false;
  return followsStyle(name, "upper") || variables.isTrueConstant?.(variable) === true;
}

export function checkNaming({ of, style }: RuleOf<"naming">, program: Program): Finding {
  const { variables, types } = program.outline;
  const { label } = STYLES[style];
  const breaks = ({ name }: { name: string }): boolean => !followsStyle(name, style);
  let named: { name: string; line: number }[] = types.filter(({ kind }) => kind === of);
  if (of === "variable") named = variables.filter((each) => isVariable(each) && !isExempt(each, program));
  if (of === "function") named = chosenFunctions(program);

  const wrong = named.find(breaks);
  if (wrong) return witnessed(false, `The ${of} name ${wrong.name} is not ${label}.`, wrong.line);
  const doubtful = of === "interface" && types.find((type) => type.resemblesInterface && breaks(type));
  if (doubtful)
    return open(`${doubtful.name} is not ${label}, and may be meant as an interface.`, doubtful.line);
  return named[0]
    ? concluded(true, `Every ${of} name is ${label}.`, named[0].line)
    : absent(
        true,
        `There is no ${of} name to check.`,
        of === "class" || of === "interface" ? TYPE_KEYWORDS : undefined,
      );
}
