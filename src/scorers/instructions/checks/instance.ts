/** An object that is built from a class. Its list may name the arguments, the parameters or the values. */
import {
  type Item,
  type Routine,
  segmentsOf,
  type Value,
  type Variable,
} from "../../../syntax/outline/outline.js";
import { typeOfValue, valuesOf } from "./evident-type.js";
import { anyOf, concluded, type Finding, open, type Program, type RuleOf, witnessed } from "./finding.js";
import { isOrPointsTo, matchType } from "./match-type.js";
import { nameIn } from "./signatures.js";
import { forVariable } from "./variables.js";

/** `Credit`, `credit_` and `"credit"` all stand for credit. */
function loosely(text: string): string {
  return text.replace(/^(?:this|self)(?:\.|->)|[_"'`&\s]/g, "").toLowerCase();
}

/** The names that each way of building the class gives to its arguments. */
function parameterLists(className: string, value: Value, { outline, definitions }: Program): string[][] {
  const isMaker = (routine: Routine): boolean =>
    routine.isConstructor ? routine.owner === className : routine.name === value.path?.at(-1);
  const makers = outline.routines.filter(isMaker).map(({ parameters }) => parameters.map(({ name }) => name));
  const fields = outline.variables.filter(({ owner, isStatic }) => owner === className && !isStatic);
  const isLiteral = definitions.constructionsFillFields && value.kind === "new";
  return makers.length > 0 && !isLiteral ? makers : [fields.map(({ name }) => name)];
}

function checkArguments(rule: RuleOf<"instance">, value: Value, line: number, program: Program): Finding {
  const items = value.items ?? [];
  const wanted = rule.arguments;
  const built = `${rule.name} is built as ${value.text.replace(/\s+/g, " ") || rule.class}`;
  const names = ({ key, value }: Item, parameter = ""): string[] =>
    [key ?? parameter, value.text].map(loosely);
  const fits = (parameters: string[]): boolean =>
    wanted.every((each) => {
      const spellings = [each, /^[\d"'`]/.test(each) ? each : nameIn(each, program)].map(loosely);
      return items.some((item, at) =>
        spellings.some((spelling) => names(item, parameters[at]).includes(spelling)),
      );
    });
  const isCovered = [[], ...parameterLists(rule.class, value, program)].some(fits);
  if (isCovered && items.length === wanted.length) return witnessed(true, `${built}.`, line);

  const isUnpacked = items.some((item) => /^(?:\*|\.\.\.)/.test(item.value.text));
  const isTooFew =
    items.length < new Set(wanted).size && !isUnpacked && !wanted.some((each) => each.endsWith("()"));
  return isTooFew || wanted.length === 0
    ? concluded(false, `${built}, not from ${wanted.join(", ") || "no arguments"}.`, line)
    : open(`${built}, whose arguments may stand for ${wanted.join(", ")}.`, line);
}

function constructionsOf(variable: Variable): Value[] {
  // In `Shape s(1, 2)` and `Shape s{1, 2}` the arguments follow the variable's name.
  const given = valuesOf(variable).map(
    (value): Value =>
      value.kind === "collection" && !value.type ? { ...value, kind: "new", type: variable.type } : value,
  );
  return given.length > 0 ? given : [{ text: "", kind: "new", type: variable.type, items: [] }];
}

export function checkInstance(rule: RuleOf<"instance">, program: Program): Finding {
  const { name } = rule;
  const className = segmentsOf(rule.class).at(-1) ?? "";
  const isOfClass = (type: string): boolean => isOrPointsTo(className, type, program);
  return forVariable(name, program, (variable) => {
    const { line } = variable;
    if (!program.variables.buildsOnDeclaration && valuesOf(variable).length === 0)
      return concluded(false, `${name} is never given a value.`, line);
    const findings = constructionsOf(variable).map((value) => {
      const type = value.path?.at(-1) === className ? className : typeOfValue(value, program);
      const isBuilt = value.kind === "new" || value.kind === "call";
      if (type !== undefined && isOfClass(type) && isBuilt)
        return checkArguments({ ...rule, class: className }, value, line, program);
      const isOther =
        type !== undefined && !isOfClass(type) && matchType(className, type, program) === "other";
      return isOther && !(variable.type && isOfClass(variable.type))
        ? concluded(false, `${name} is of type ${type}, not ${className}.`, line)
        : open(`The code does not show how ${name} is built.`, line);
    });
    return anyOf(findings) as Finding;
  });
}
