/** What an answer must hold to follow a rule, as far as another rule could forbid it. */
import type { Wording } from "../../languages/parts/checks.js";
import type { Rule } from "./rule.js";

export interface Needs {
  /** The names that must be defined. */
  variable?: string[];
  function?: string[];
  class?: string[];
  interface?: string[];
  keywords?: string[];
  libraries?: string[];
  calls?: string[];
  parameters?: number;
  global?: boolean;
}

export function needsOf(rule: Rule, { keywords = {} }: Wording): Needs {
  const keywordsFor = (thing: keyof typeof keywords | "variable"): string[] => {
    const keyword = thing === "variable" ? undefined : keywords[thing];
    return keyword ? [keyword] : [];
  };
  const isBan = "wanted" in rule && !rule.wanted;
  if (isBan) return {};
  switch (rule.kind) {
    case "defines":
      return { [rule.what]: [rule.name], keywords: keywordsFor(rule.what) };
    case "statement":
      return { keywords: keywordsFor(rule.statement) };
    case "keyword":
      return { keywords: [rule.keyword] };
    case "variable-global":
      return { global: true };
    case "imports":
      return { libraries: rule.libraries, keywords: keywordsFor("import") };
    case "library-function":
      return { libraries: [rule.library], calls: [rule.name, `${rule.library}.${rule.name}`] };
    case "package":
      return { function: rule.functions, class: rule.classes, keywords: keywordsFor("package") };
    case "instance":
      return { variable: [rule.name] };
    case "members":
      // An interface's methods need no bodies, and only a body makes a function.
      if (rule.of === "interface") return {};
      return rule.what === "methods"
        ? { function: rule.members.filter((name) => name !== rule.name) }
        : { variable: rule.members };
    case "parameters":
      return { parameters: rule.parameters.filter((name) => name !== "self").length };
    default:
      return {};
  }
}
