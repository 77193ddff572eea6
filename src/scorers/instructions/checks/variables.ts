/** Rules about one named variable. If several have the name, one meets a demand, and all must meet a ban. */
import type { Variable } from "../../../syntax/outline/outline.js";
import { typeOfValue, valuesOf } from "./evident-type.js";
import {
  allOf,
  anyOf,
  concluded,
  type Finding,
  open,
  type Program,
  type RuleOf,
  undefinedName,
  witnessed,
} from "./finding.js";
import { isWider, matchType } from "./match-type.js";

export function isVariable({ role }: Variable): boolean {
  return role === "global" || role === "field" || role === "local";
}

export function forVariable(
  name: string,
  { outline }: Program,
  check: (variable: Variable) => Finding,
  mustAll = false,
): Finding {
  const named = outline.variables.filter((variable) => variable.name === name);
  const findings = named.filter((each) => each.role !== "macro").map(check);
  if (findings.length === 0)
    return named[0]
      ? open(`${name} is a macro, not a variable.`, named[0].line)
      : undefinedName("variable", name);
  if (!mustAll) return anyOf(findings) as Finding;
  const all = allOf(findings, findings[0]?.reason ?? "");
  return all.passed ? { ...all, isWitnessed: false } : all;
}

export function checkVariableGlobal({ name, wanted }: RuleOf<"variable-global">, program: Program): Finding {
  const check = ({ role, line }: Variable): Finding =>
    witnessed(
      (role === "global") === wanted,
      `${name} is ${role === "field" ? "a field" : role === "function" ? "a function" : role}.`,
      line,
    );
  return forVariable(name, program, check, !wanted);
}

/** Where nothing enforces constants, a name in capitals that is bound once is one. */
export function isConstantByCustom({ name, later }: Variable): boolean {
  return later.length === 0 && /^_*\p{Lu}[\p{Lu}\p{N}_]*$/u.test(name);
}

export function checkVariableConstant(
  { name, wanted }: RuleOf<"variable-constant">,
  program: Program,
): Finding {
  const check = (variable: Variable): Finding => {
    const { line, isConstant, pointsToConstant, later } = variable;
    const { hasConstantsByCustom } = program.variables;
    if (later[0] && (hasConstantsByCustom || pointsToConstant))
      return witnessed(!wanted, `${name} is assigned again.`, later[0].line);
    if (isConstant) return witnessed(wanted, `${name} is declared constant.`, line);
    if (pointsToConstant) return open(`${name} points to a constant, but is not one itself.`, line);
    if (hasConstantsByCustom && isConstantByCustom(variable))
      return concluded(wanted, `${name} is in capitals and is bound once.`, line);
    if (hasConstantsByCustom && wanted)
      return open(`${name} is bound once, but nothing marks it as a constant.`, line);
    return witnessed(!wanted, `${name} is not declared constant.`, line);
  };
  return forVariable(name, program, check, !wanted);
}

export function checkVariableType(
  { name, type: wanted }: RuleOf<"variable-type">,
  program: Program,
): Finding {
  return forVariable(name, program, (variable) => {
    const { line } = variable;
    const declared = variable.type;
    const given = valuesOf(variable).map((value) => typeOfValue(value, program));
    // `List<String> names = new ArrayList<>()` is both.
    const isMade = variable.value?.kind === "new" && program.types.declaresGenerally;
    const made = isMade ? [given[0]?.replace("<>", () => /<.*>/s.exec(declared ?? "")?.[0] ?? "")] : [];
    const isFixed = !program.types.isDynamic;
    const types = declared ? [declared, ...made] : given.slice(0, isFixed ? 1 : undefined);
    const relations = types.map((type) => (type === undefined ? "near" : matchType(wanted, type, program)));
    const match = types[relations.indexOf("same")];
    if (match) return witnessed(true, `${name} is of type ${match}.`, line);
    if (types[0] === undefined) return open(`The type of ${name} is neither declared nor evident.`, line);

    const mayGrow =
      !declared && !isFixed && types[0] === "int" && /^float$/i.test(wanted) && variable.later.length > 0;
    const mayHold = declared !== undefined && made.length === 0 && isWider(declared, wanted, program);
    return relations.includes("near") || mayGrow || mayHold
      ? open(`${name} is of type ${types[0]}, which may count as ${wanted}.`, line)
      : concluded(false, `${name} is of type ${types[0]}, not ${wanted}.`, line);
  });
}
