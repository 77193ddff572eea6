/** What a named function takes and returns. */
import type { Routine } from "../../../syntax/outline/outline.js";
import { isNull, typeOfValue } from "./evident-type.js";
import {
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

/** "Should take integers as parameters" says what they are, not what they are called. */
const KINDS = /^(?:integers|ints|floats|numbers|strings|booleans|lists|arrays)$/;

function forFunction(name: string, { outline }: Program, check: (routine: Routine) => Finding): Finding {
  const named = outline.routinesNamed.get(name) ?? [];
  const defined = named.filter(({ hasBody }) => hasBody);
  // An abstract method says nothing that its implementations do not say better.
  const concrete = defined.filter(({ isAbstract, owner }) => !isAbstract || owner === undefined);
  const finding = anyOf((concrete.length > 0 ? concrete : defined).map(check));
  if (finding) return finding;
  const declared = anyOf(named.map(check));
  if (declared?.passed) return open(`${name} is declared so, but has no body.`, declared.line);
  return declared ?? undefinedName("function", name);
}

/** The name in `count`, `int count`, `count int`, `count: int` or `*args`. */
export function nameIn(item: string, { definitions }: Program): string {
  const words = item.replace(/(?:=|(?<!:):(?!:)).*/s, "").match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
  return (definitions.putsNameFirst ? words[0] : words.at(-1)) ?? item;
}

export function checkParameters({ name, parameters }: RuleOf<"parameters">, program: Program): Finding {
  const wanted = parameters.filter((item, at) => at > 0 || !/^(?:self|cls|void)$/.test(item));
  return forFunction(name, program, (routine) => {
    const fits = (item: string, at: number): boolean => {
      const actual = routine.parameters[at];
      if (actual?.name === nameIn(item, program) || actual?.name === item) return true;
      // A rule may give a type in place of a name.
      const isType = /^[A-Z]|[*&>\]]$|^(?:int|long|float\d*|double|char|bool(?:ean)?|str(?:ing)?)$/.test(
        item,
      );
      return isType && actual?.type !== undefined && matchType(item, actual.type, program) === "same";
    };
    const takes = `${name} takes ${routine.parameters.map((each) => each.name || each.type).join(", ") || "no parameters"}`;
    if (routine.parameters.length === wanted.length && wanted.every(fits))
      return witnessed(true, `${takes}.`, routine.line);
    if (wanted.length === 1 && KINDS.test(wanted[0] ?? ""))
      return open(`${takes}, which may be ${wanted[0]}.`, routine.line);
    return routine.parameters.some((each) => /^[{[]/.test(each.name))
      ? open(`${takes}, which unpacks its argument.`, routine.line)
      : concluded(false, `${takes}, not ${wanted.join(", ") || "none"}.`, routine.line);
  });
}

export function checkReturns({ name, type: wanted }: RuleOf<"returns">, program: Program): Finding {
  return forFunction(name, program, (routine) => {
    const { returns, results, line } = routine;
    const values = results.filter(({ text }) => !isNull(text));
    const given =
      values.length > 0 ? values.map((value) => typeOfValue(value, program)) : [program.types.nothing];
    const types = returns ? [returns] : given;
    const relations = types.map((type) =>
      type === undefined ? undefined : matchType(wanted, type, program),
    );
    const shown = [...new Set(types.filter(Boolean))].join(" or ");

    if (relations.includes("same") && relations.every((each) => each === "same" || each === undefined))
      return (returns ? witnessed : concluded)(true, `${name} returns ${shown}.`, line);
    if (relations.includes(undefined))
      return open(`What ${name} returns is neither declared nor evident.`, line);
    const mayHold = returns !== undefined && isWider(returns, wanted, program);
    return relations.every((each) => each === "other") && !mayHold
      ? concluded(false, `${name} returns ${shown}, not ${wanted}.`, line)
      : open(`${name} returns ${shown}, which may count as ${wanted}.`, line);
  });
}
