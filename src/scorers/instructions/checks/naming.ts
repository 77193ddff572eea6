import type { Mention, Routine, Variable } from "../../../syntax/outline/outline.js";
import type { Named, NamingStyle } from "../rule.js";
import {
  absent,
  concluded,
  type Finding,
  type Program,
  type RuleOf,
  TYPE_KEYWORDS,
  weighed,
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
  return outline.routines.filter(({ name, owner, isConstructor, overrides, line, lastLine }) => {
    // Markup can name a component only with a capital.
    const hasMarkup = outline.structures.get("markup")?.some((at) => line <= at && at <= lastLine);
    if (hasMarkup && owner === undefined && followsStyle(name, "pascal")) return false;
    if (isConstructor || overrides || name === "main" || DUNDER.test(name)) return false;
    if (definitions.imposedFunctions?.test(name)) return false;
    return owner === undefined || !definitions.imposedMethods.test(name);
  });
}

/** Constants are exempt. A `const` or `final` that holds a computed value under an ordinary name is no constant. */
function isExempt(variable: Variable, { variables }: Program): boolean {
  const { name, role, isConstant, pointsToConstant, value } = variable;
  if (DUNDER.test(name) || (followsStyle(name, "pascal") && variables.standsForType?.(variable))) return true;
  if (variables.hasConstantsByCustom)
    return (
      isConstant ||
      (isConstantByCustom(variable) && (role !== "local" || (value?.kind === "literal" && name.length > 1)))
    );
  if (!isConstant && !pointsToConstant) return false;
  return followsStyle(name, "upper") || variables.isTrueConstant?.(variable) === true;
}

/** A number or a text that is given once, outside any function. */
function isPlainConstant(
  { name, role, isStatic, isConstant, later, value }: Variable,
  { variables }: Program,
): boolean {
  const isFixed = isConstant || (variables.hasConstantsByCustom === true && later.length === 0);
  const isLiteral = value?.kind === "literal" && /["'`\d]|^[tTfF]/.test(value.text);
  return isFixed && isLiteral && (role === "global" || isStatic === true) && !DUNDER.test(name);
}

function namesOf(of: Named, program: Program): (Mention & { isBorrowed?: boolean })[] {
  const { variables, types, routines } = program.outline;
  switch (of) {
    case "variable":
      return variables.filter((each) => isVariable(each) && !isExempt(each, program));
    case "constant":
      return variables.filter((each) => isPlainConstant(each, program));
    case "function":
      return chosenFunctions(program);
    case "method":
      return chosenFunctions(program).filter(({ owner }) => owner !== undefined);
    case "parameter":
      return routines.flatMap(({ parameters, line }) =>
        parameters.filter(({ name }) => /^[\w$]+$/.test(name)).map(({ name }) => ({ name, line })),
      );
    default:
      return types.filter(({ kind }) => kind === of || of === "type");
  }
}

export function checkNaming({ of, style }: RuleOf<"naming">, program: Program): Finding {
  const { label } = STYLES[style];
  const breaks = ({ name }: Mention): boolean => !followsStyle(name, style);
  const named = namesOf(of, program);
  const wrong = named.filter(breaks);
  const saying = (names: Mention[], words: (name: string) => string) =>
    names.map(({ name, line }) => ({ line, reason: words(name) }));
  const lookalikes =
    of === "interface" ? program.outline.types.filter((type) => type.resemblesInterface && breaks(type)) : [];
  return weighed(
    saying(
      wrong.filter(({ isBorrowed }) => !isBorrowed),
      (name) => `The ${of} name ${name} is not ${label}.`,
    ),
    [
      ...saying(
        wrong.filter(({ isBorrowed }) => isBorrowed),
        (name) => `${name} is not ${label}, but may be the name of a field of outside data.`,
      ),
      ...saying(lookalikes, (name) => `${name} is not ${label}, and may be meant as an interface.`),
    ],
    named[0]
      ? concluded(true, `Every ${of} name is ${label}.`, named[0].line)
      : absent(
          true,
          `There is no ${of} name to check.`,
          of === "class" || of === "interface" ? TYPE_KEYWORDS : undefined,
        ),
  );
}
