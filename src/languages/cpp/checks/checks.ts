import type { Value, Variable } from "../../../syntax/outline/outline.js";
import type { CheckRules } from "../../parts/checks.js";
import { findZero, isSharedOrLiteral } from "../../shared/checks.js";
import { fragments } from "./fragments.js";
import { libraries } from "./libraries.js";
import { outline } from "./outline.js";
import { types } from "./types.js";

/** Containers start empty, and other variables as zero only if they are global. */
function findDefault(variable: Variable): Value | undefined {
  const { role, type = "" } = variable;
  if (/\b(?:vector|map|set|list|deque|queue|stack)\b/.test(type))
    return { text: "{}", kind: "collection", items: [] };
  return role === "global" ? findZero(variable, type.endsWith("*") ? "null" : undefined) : undefined;
}

export const checks: CheckRules = {
  outline,
  fragments,
  wording: {
    rewordings: [[/\bdelete\b/g, "`delete`"]],
    keywords: { for: "for", while: "while", if: "if", switch: "switch", enum: "enum", package: "namespace" },
  },
  variables: { isTrueConstant: isSharedOrLiteral, findDefault, buildsOnDeclaration: true },
  definitions: {
    imposedMethods: /^what$/,
    imposedFunctions: /^operator\b/,
    interfacesAreClasses: true,
    packageNoun: "namespace",
  },
  types,
  libraries,
};
