import { sourceOf } from "../../../syntax/shape.js";
import type { CheckRules } from "../../parts/checks.js";
import { asMembers, closeBraces, findZero, isSharedOrLiteral, withoutElisions } from "../../shared/checks.js";
import { syntax } from "../syntax.js";
import { libraries } from "./libraries.js";
import { outline } from "./outline.js";
import { types } from "./types.js";

export const checks: CheckRules = {
  outline,
  fragments: {
    mend: (text) => [withoutElisions(text), asMembers(withoutElisions(text))],
    close: (text) => closeBraces(sourceOf(text, syntax)),
  },
  wording: {
    rewordings: [[/\bmethod(?<plural>s?)\b/gi, "function$<plural>"]],
    keywords: {
      for: "for",
      if: "if",
      switch: "switch",
      enum: "enum",
      interface: "interface",
      import: "import",
      package: "package",
    },
    annotations: new Map([["override", "Override"]]),
  },
  variables: {
    isTrueConstant: isSharedOrLiteral,
    findDefault: (variable) => (variable.role === "local" ? undefined : findZero(variable, "null")),
  },
  definitions: {
    imposedMethods: /^(?:toString|equals|hashCode|compareTo)$/,
    bareBases: /^(?:Serializable|Cloneable|Comparable)$/,
  },
  types,
  libraries,
};
