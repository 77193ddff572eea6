/** The members of a class or an interface, inherited ones included, and what a class implements. */
import { type Routine, segmentsOf, type TypeDefinition } from "../../../syntax/outline/outline.js";
import { forType } from "./definitions.js";
import {
  absent,
  allOf,
  concluded,
  type Finding,
  open,
  type Program,
  type RuleOf,
  witnessed,
} from "./finding.js";

/** The first of these bases that may bring members worth asking for. */
function findHiddenBase(bases: string[], { definitions }: Program): string | undefined {
  return bases.find((base) => base !== "" && !definitions.bareBases?.test(base));
}

/** The type, the answer's types that it descends from, and the names of the bases that are defined elsewhere. */
function ancestryOf(
  type: TypeDefinition,
  { outline }: Program,
): { own: TypeDefinition[]; outside: string[] } {
  const own = new Set([type]);
  const outside: string[] = [];
  for (const { bases } of own)
    for (const base of bases) {
      const name = segmentsOf(base).at(-1) ?? "";
      const found = outline.typesNamed.get(name)?.find((each) => each !== type);
      if (found) own.add(found);
      else outside.push(name);
    }
  return { own: [...own], outside };
}

/** A class does not have a method just because its interface declares it. */
function methodsOf(type: TypeDefinition, program: Program): Routine[] {
  const owners = new Map(ancestryOf(type, program).own.map((each) => [each.name, each]));
  return program.outline.routines.filter(({ owner = "", hasBody, isAbstract }) => {
    if (owner === type.name) return true;
    const isPromise =
      owners.get(owner)?.kind === "interface" &&
      (!hasBody || isAbstract) &&
      !program.definitions.implicitInterfaces;
    return owners.has(owner) && (type.kind === "interface" || !isPromise);
  });
}

export function checkMembers({ of, name, what, members }: RuleOf<"members">, program: Program): Finding {
  return forType(name, of, program, (type) => {
    const { own, outside } = ancestryOf(type, program);
    const owners = new Set(own.map((each) => each.name));
    const methods = methodsOf(type, program);
    const fields = program.outline.variables.filter(({ owner }) => owner !== undefined && owners.has(owner));
    const present =
      what === "methods" ? methods : [...fields, ...methods.filter(({ isProperty }) => isProperty)];
    const noun = what === "methods" ? "method" : "property";

    const findings = members.map((member) => {
      const found = present.find((each) => each.name === member);
      if (found) return witnessed(true, `${name} has the ${noun} ${member}.`, found.line);
      const base = findHiddenBase(outside, program);
      const mustDeclare = what === "methods" && of === "class" && program.outline.words.has("implements");
      if (base && !mustDeclare) return open(`${name} may inherit ${member} from ${base}.`, type.line);
      const isAccessor = /^(?:get|set|is)[A-Z]/.test(member) || fields.some((field) => field.name === member);
      if (what === "methods" && type.hasGeneratedMethods && isAccessor)
        return open(`${member} may be generated for ${name}.`, type.line);
      return { ...absent(false, `${name} has no ${noun} ${member}.`, member), line: type.line };
    });
    const all = allOf(findings, `${name} has all these ${what}.`);
    return all.passed && members.length > 1 ? { ...all, line: type.line } : all;
  });
}

export function checkImplements(rule: RuleOf<"implements">, program: Program): Finding {
  const { outline } = program;
  const { implicitInterfaces: implicit, basesNeedImports, structuralBase } = program.definitions;
  const wanted = segmentsOf(rule.interface).at(-1) ?? "";
  const target = outline.types.find(({ name }) => name === wanted);
  return forType(rule.name, "class", program, (type) => {
    const { name, line } = type;
    const { own, outside } = ancestryOf(type, program);
    const implemented = (): Finding => witnessed(true, `${name} implements ${wanted}.`, line);
    if (!implicit && outside.includes(wanted)) {
      const isKnown =
        !basesNeedImports || outline.imports.some(({ path, isStar }) => isStar || path.includes(wanted));
      return isKnown ? implemented() : open(`${wanted} is a base of ${name}, but is not defined.`, line);
    }
    if (!target) {
      const isForeign = implicit && (rule.interface.includes(".") || implicit.standard.test(wanted));
      return isForeign
        ? open(`The methods of ${rule.interface} are not in the answer.`, line)
        : { ...absent(false, `${name} does not implement ${wanted}.`, wanted), line };
    }
    if (target === type) return concluded(false, `${name} cannot implement itself.`, line);
    if (!implicit && own.includes(target))
      return target.kind === "interface" || target.resemblesInterface
        ? implemented()
        : open(`${name} extends ${wanted}, which is not plainly an interface.`, line);

    const isStructural =
      implicit || target.bases.some((base) => structuralBase && base.endsWith(structuralBase));
    if (!isStructural) return concluded(false, `${wanted} is not among the bases of ${name}.`, line);
    if (target.kind !== "interface") return concluded(false, `${wanted} is not an interface.`, target.line);
    const keyOf = implicit?.describe ?? ((method: Routine): string => method.name);
    const has = new Set(methodsOf(type, program).map(keyOf));
    const missing = methodsOf(target, program).find((method) => !has.has(keyOf(method)));
    const hidden = findHiddenBase(missing ? outside : ancestryOf(target, program).outside, program);
    if (hidden) return open(`The methods of ${hidden} are not in the answer.`, line);
    return missing
      ? concluded(false, `${name} lacks the method ${missing.name} as ${wanted} declares it.`, missing.line)
      : concluded(true, `${name} has every method of ${wanted}.`, line);
  });
}
