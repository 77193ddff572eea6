import type { Routine } from "../../../syntax/outline/outline.js";
import type { CheckRules } from "../../parts/checks.js";
import { findZero } from "../../shared/checks.js";
import { fragments } from "./fragments.js";
import { outline, packagePath } from "./outline.js";
import { places, subjects, topics } from "./topics/topics.js";
import { types } from "./types.js";

/** The names of standard packages recur inside others: `os` is not `github.com/x/os/y`, nor `net` `x/net`. */
const STANDARD_PACKAGES =
  /^(?:bytes|context|errors|fmt|io|log|math|net|os|sort|strconv|strings|sync|time|unsafe|reflect)$/;

/** Two packages of one answer spell a type with and without its package. */
function describe({ name, parameters, returns }: Routine): string {
  return `${name}(${parameters.map(({ type }) => type)})${returns}`
    .replace(/\w+\.|\s/g, "")
    .replaceAll("interface{}", "any");
}

export const checks: CheckRules = {
  outline,
  fragments,
  wording: {
    topics,
    subjects,
    places,
    modules: new Set(["fmt", "log", "os", "sort", "sync", "runtime", "regexp", "flag"]),
    libraries:
      /^(?:unsafe|reflect|ioutil|io\/ioutil|math\/rand|pkg\/errors|logrus|zap|zerolog|testify|gorm|gin|viper|cobra|syscall)$/i,
    rewordings: [[/\b(?:an? )?slices?\b/gi, "data structure slice"]],
    keywords: {
      for: "for",
      while: "for",
      if: "if",
      switch: "switch",
      function: "func",
      class: "struct",
      interface: "interface",
      import: "import",
      package: "package",
    },
  },
  variables: {
    isTrueConstant: () => true,
    findDefault: (variable) =>
      findZero(variable, /^[*[]|^map/.test(variable.type ?? "") ? "null" : undefined),
    buildsOnDeclaration: true,
  },
  definitions: {
    imposedMethods: /^(?:String|Error|Len|Less|Swap|ServeHTTP|(?:Unm|M)arshalJSON)$/,
    imposedFunctions: /^init$/,
    putsNameFirst: true,
    aliasesHaveMethods: true,
    constructionsFillFields: true,
    enumsByCustom: {},
    bareBases: /^(?:Mutex|RWMutex)$/,
    implicitInterfaces: { describe, standard: /^(?:error|Stringer|Reader|Writer|Handler)$/ },
  },
  types,
  libraries: {
    readName: packagePath,
    isNamedByAnyPart: true,
    isStandard: (root) => STANDARD_PACKAGES.test(root),
    nesting: "separate",
    listTypeNames: ({ kind, paths }) => (kind === "library" ? paths.flat() : []),
  },
};
