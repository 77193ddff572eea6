import type { CheckRules } from "../../parts/checks.js";
import { fragments } from "./fragments.js";
import { libraries } from "./libraries.js";
import { outline } from "./outline.js";
import { types } from "./types.js";

export const checks: CheckRules = {
  outline,
  fragments,
  wording: {
    rewordings: [
      [/\bprint (?:statement|call)s?\b/gi, "print()"],
      [/\blambda(?:s| functions?| expressions?)?\b/gi, "`lambda`"],
      [/\bmatch(?= statement)/gi, "switch"],
    ],
    keywords: {
      for: "for",
      while: "while",
      if: "if",
      switch: "match",
      class: "class",
      function: "def",
      import: "import",
    },
  },
  variables: { hasConstantsByCustom: true, bracketsTellType: true },
  definitions: {
    imposedMethods: /^(?:(?:setUp|tearDown)(?:Class)?|do_[A-Z]+|visit_[A-Z]\w*)$/,
    interfacesAreClasses: true,
    bareBases: /^(?:object|ABC|ABCMeta|Protocol|Generic)$/,
    basesNeedImports: true,
    structuralBase: "Protocol",
    packageDoubt: "A Python package is a folder, which the code does not show.",
  },
  types,
  libraries,
};
