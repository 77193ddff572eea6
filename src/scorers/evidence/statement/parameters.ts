/** Takes a list of parameters apart. */

import type { RunnableLanguage } from "../../../languages/parts/runner.js";
import { splitOutside } from "../../../syntax/brackets.js";

export interface WrittenParameter {
  name: string;
  /** Empty where none is declared. */
  type: string;
  isOptional: boolean;
  /** It takes any number of arguments. */
  isRest: boolean;
}

export function parametersIn(list: string, language: RunnableLanguage): WrittenParameter[] {
  const parts = splitOutside(list, ",");
  if (language === "go") return goParameters(parts);
  if (language === "java" || language === "cpp")
    return parts.filter((part) => part !== "void").map(typeFirst);
  return parts.filter((part) => !/^(?:(?:self|cls|this)\b|[*/]$|\*\*)/.test(part)).map(nameFirst);
}

function nameFirst(part: string): WrittenParameter {
  const [declared = "", initial] = splitOutside(part, "=");
  const [name = "", type = ""] = splitOutside(declared, ":");
  const isRest = /^(?:\*|\.\.\.)/.test(name);
  return {
    name: name.replace(/^[*.]+|\?$/g, ""),
    type: isRest || type.includes('"') ? "" : type,
    isOptional: isRest || initial !== undefined || name.endsWith("?"),
    isRest,
  };
}

/** The harnesses of these languages pass every argument, so a default makes none optional. */
function typeFirst(part: string): WrittenParameter {
  const [declared = ""] = splitOutside(part, "=");
  const [, type = declared, name = "", brackets = ""] =
    /^(.*[^\w:])(\w+) ?((?:\[\w*\])*)$/s.exec(declared) ?? [];
  return { name, type: type + brackets.replace(/\w/g, ""), isOptional: false, isRest: false };
}

/** In `a, b int` both have the type. */
function goParameters(parts: string[]): WrittenParameter[] {
  let type = "";
  return parts
    .toReversed()
    .map((part) => {
      const [, name = "", own] = /^(\w*)\s*(.*)$/s.exec(part) ?? [];
      type = own || type;
      return { name, type, isOptional: false, isRest: false };
    })
    .reverse();
}
