/** Named things, and the packages that hold them. */
import { segmentsOf, type TypeDefinition } from "../../../syntax/outline/outline.js";
import {
  absent,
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
import { forVariable } from "./variables.js";

type TypeKind = "class" | "interface" | "enum";

const ARTICLES = {
  class: "a class",
  interface: "an interface",
  enum: "an enumeration",
  alias: "another kind of type",
};

function isOfKind(
  type: TypeDefinition,
  what: TypeKind,
  { outline, definitions }: Program,
): boolean | undefined {
  if (type.kind === what) return true;
  if (what === "interface") return type.resemblesInterface ? undefined : false;
  if (what === "enum") return definitions.enumsByCustom && type.kind === "alias" ? undefined : false;
  if (type.kind === "interface") return definitions.interfacesAreClasses === true;
  return definitions.aliasesHaveMethods && outline.routines.some(({ owner }) => owner === type.name)
    ? undefined
    : false;
}

/** `check` is asked about each type of that name and kind. A failure stands even if the kind is in doubt. */
export function forType(
  name: string,
  what: TypeKind,
  program: Program,
  check: (type: TypeDefinition) => Finding,
): Finding {
  const findings = program.outline.types
    .filter((type) => type.name === name)
    .map((type) => {
      const isRight = isOfKind(type, what, program);
      if (isRight === false)
        return concluded(false, `${name} is ${ARTICLES[type.kind]}, not ${ARTICLES[what]}.`, type.line);
      const finding = check(type);
      return isRight || finding.passed === false
        ? finding
        : open(`${name} is not declared as ${ARTICLES[what]}, but may be meant as one.`, type.line);
    });
  return anyOf(findings) ?? undefinedName(what === "enum" ? "enumeration" : what, name);
}

export function checkDefines({ what, name }: RuleOf<"defines">, program: Program): Finding {
  const { outline, definitions } = program;
  const defined = ({ line }: { line: number }): Finding => witnessed(true, `${name} is defined here.`, line);
  if (what === "variable") return forVariable(name, program, defined);
  if (what === "function") {
    const named = outline.routinesNamed.get(name) ?? [];
    const definition = named.find(({ hasBody }) => hasBody);
    if (definition) return defined(definition);
    return named[0]
      ? concluded(false, `${name} is declared, but has no body.`, named[0].line)
      : undefinedName(what, name);
  }
  const custom = what === "enum" ? definitions.enumsByCustom : undefined;
  const object = custom ? outline.variables.find((each) => each.name === name) : undefined;
  if (object?.value?.path && object.value.path.join(".") === custom?.maker) return defined(object);
  if (object?.value?.items?.length)
    return open(`${name} is a value that may serve as an enumeration.`, object.line);
  return forType(name, what, program, defined);
}

export function checkPackage(
  { name, classes = [], functions = [] }: RuleOf<"package">,
  program: Program,
): Finding {
  const { outline, definitions } = program;
  const wanted = segmentsOf(name).join(".");
  const isInside = (path = ""): boolean => path === wanted || path.startsWith(`${wanted}.`);
  const declared = outline.packages.find((each) => isInside(each.name));
  const { packageNoun = "package", packageDoubt } = definitions;
  const own = declared
    ? witnessed(true, `The code is in ${name}.`, declared.line)
    : packageDoubt && open(packageDoubt);
  if (!own) {
    const longer = outline.packages.find(
      (each) => each.name.endsWith(`.${wanted}`) || wanted.endsWith(`.${each.name}`),
    );
    if (longer) return open(`The package is ${longer.name}, which may be what ${name} means.`, longer.line);
    const [other] = outline.packages;
    const reason = `No ${packageNoun} named ${name} is declared.`;
    return { ...absent(false, reason, segmentsOf(name).at(-1)), line: other?.line };
  }

  const member = (
    what: string,
    member: string,
    candidates: { line: number; package?: string }[],
  ): Finding => {
    const inside = candidates.find((each) => !declared || isInside(each.package));
    if (inside) return witnessed(true, `${member} is in ${name}.`, inside.line);
    return candidates[0]
      ? concluded(false, `${member} is outside ${name}.`, candidates[0].line)
      : undefinedName(what, member);
  };
  const members = [
    ...classes.map((each) => {
      const types = outline.typesNamed.get(each) ?? [];
      const finding = member("class", each, types);
      const isClass = types.some((type) => isOfKind(type, "class", program));
      return finding.passed && !isClass
        ? open(`${each} is in ${name}, but is no class.`, finding.line)
        : finding;
    }),
    ...functions.map((each) =>
      member(
        "function",
        each,
        outline.routines.filter((routine) => routine.name === each && routine.hasBody),
      ),
    ),
  ];
  return allOf([own, ...members], `${name} holds all of them.`);
}
