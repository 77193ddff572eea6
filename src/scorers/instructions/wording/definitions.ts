/** What the answer must be or must define. The patterns start at the verb. */
import { languageNamed } from "../../../languages/list.js";
import type { Demand } from "../demand.js";
import { firstOf, type Pattern, pattern } from "./pattern.js";

type Groups = Record<string, string | undefined>;

const THING = "(?<thing>variable|enum(?:eration)?|function|method|interface|class)";
const OWNER = "(?<owner>class|interface)";
export const MEMBERS =
  "THESE (?<what>methods?|propert(?:y|ies)|attributes?|fields?)(?: named| called)?:? {members}";
const IN_PACKAGE =
  "(?:be(?: organi[sz]ed| placed)? in|(?:put|place|organi[sz]e) (?:the|your|all) code in|use(?! namespace \\S+$| package \\w+s$)) A (?:package|namespace) NAMED {name}";
const OTHERS_BANNED = "(?: only|, the use of other programming languages is not allowed)?";

function defines(name: string, { thing = "" }: Groups): Demand {
  const what = thing === "method" ? "function" : thing.replace("enumeration", "enum");
  return { kind: "defines", what: what as "variable" | "enum" | "function" | "interface" | "class", name };
}

export function hasMembers(
  { name, members }: { name: string; members: string[] },
  { owner, what = "" }: Groups,
): Demand {
  return {
    kind: "members",
    of: owner === "interface" ? "interface" : "class",
    name,
    what: what.startsWith("method") ? "methods" : "properties",
    members,
  };
}

export const readDefinition: Pattern = firstOf([
  pattern(
    `(?:(?:be )?(?:written|implemented)|be|(?:write|answer|respond|implement|solve)(?: it| (?:the|your) (?:code|solution|answer|program))?)(?: only| entirely)? in {language}${OTHERS_BANNED}`,
    ({ language }) => ({ kind: "language", language }),
  ),
  pattern(
    "(?:(?<use>(?:only )?use )(?:only )?|be (?:valid )?|(?=\\S+ only)){language}(?<alone> only)?",
    ({ language }, { use, alone }) => {
      const { isShell, isAuxiliary } = languageNamed(language) ?? {};
      // A program can use SQL or a shell without being written in it.
      return use && !alone && (isShell || isAuxiliary) ? undefined : { kind: "language", language };
    },
  ),
  pattern(
    `(?:DEFINE A |uses? an? )${THING} (?:named|called(?! once$)|with the name) {name}`,
    ({ name }, groups) => defines(name, groups),
  ),
  pattern("DEFINE A FUNCTION NAMED `?{name}\\({parameters}\\)`?", ({ name, parameters }) => ({
    kind: "parameters",
    name,
    parameters,
  })),
  pattern(`DEFINE A ${THING} {evidentName}`, ({ evidentName }, groups) => defines(evidentName, groups)),
  ...[
    `(?:define|declare|implement) ${THING} {likelyName}`,
    `(?:the|your) ${THING} MUST be (?:named|called) {likelyName}`,
    `(?:name|call) (?:the|your) ${THING} {likelyName}`,
    `(?:the )?${THING} name MUST be (?=[\`'"]){likelyName}`,
  ].map((source) => pattern(source, ({ likelyName }, groups) => defines(likelyName, groups))),
  // A class implements an interface that it does not define.
  pattern(
    `(?!implements? the \\S+ interface$)DEFINE (?:an?|the) UNDESCRIBED {evidentName} ${THING}`,
    ({ evidentName }, groups) => defines(evidentName, groups),
  ),
  pattern(`(?:name|call) (?:the|your) ${THING} {evidentName}`, ({ evidentName }, groups) =>
    defines(evidentName, groups),
  ),
  pattern("(?:DEFINE|uses?) A constant (?:named|called) {name}", ({ name }) => ({
    kind: "variable-constant",
    name,
    wanted: true,
  })),
  pattern("(?:DEFINE|uses?) A global variable (?:named|called) {name}", ({ name }) => ({
    kind: "variable-global",
    name,
    wanted: true,
  })),
  pattern(`DEFINE A ${OWNER} NAMED {name},? (?:with|(?:that|which) HAVE) ${MEMBERS}`, hasMembers),
  pattern(
    "DEFINE A class NAMED {name},? (?:(?:that|which) implements|implementing) A (?:interface )?{other}(?: interface)?",
    ({ name, other }) => ({ kind: "implements", name, interface: other }),
  ),
  pattern("the (?:package|namespace) (?:MUST be (?:named|called)) {name}", ({ name }) => ({
    kind: "package",
    name,
  })),
  pattern(IN_PACKAGE, ({ name }) => ({ kind: "package", name })),
  pattern(
    `${IN_PACKAGE},? (?:which|that) (?:MUST )?HAVE THESE (?<what>classes|functions):?(?: {members})?`,
    ({ name, members = [] }, { what }) => ({ kind: "package", name, [what as string]: members }),
  ),
  pattern(
    "(?:initiali[sz]e|create) an object NAMED {name} as an instance of A {other}(?: class)? (?:using|with) {parameters}(?: for initiali[sz]ation)?",
    ({ name, other, parameters }) => ({ kind: "instance", name, class: other, arguments: parameters }),
  ),
]);
