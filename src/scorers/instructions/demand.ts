import type { Rule } from "./rule.js";

/** What one instruction asks: a rule, or several. "No loops" bans two statements, and "use a loop" takes either. */
export type Demand = Rule | { kind: "all"; rules: Rule[] } | { kind: "any"; rules: Rule[] };

export function rulesOf(demand: Demand): Rule[] {
  return "rules" in demand ? demand.rules : [demand];
}

/** `undefined` unless every part was understood, and the whole needs no nesting. */
export function joined(kind: "all" | "any", parts: (Demand | undefined)[]): Demand | undefined {
  if (parts.length <= 1) return parts[0];
  const fits = (part: Demand | undefined): part is Demand =>
    part !== undefined && (!("rules" in part) || part.kind === kind);
  return parts.every(fits) ? { kind, rules: parts.flatMap(rulesOf) } : undefined;
}

/** Whether code breaks it by having something, so that a proviso can only make it easier to follow. */
export function isOffence(rule: Rule): boolean {
  if ("wanted" in rule) return !rule.wanted && !("name" in rule);
  if (rule.kind === "search") return !rule.isRequired;
  return "most" in rule || ["naming", "banned-functions", "unread"].includes(rule.kind);
}

export function withProviso(demand: Demand, proviso: string): Demand | undefined {
  if (demand.kind === "any" || !rulesOf(demand).every(isOffence)) return undefined;
  const narrowed = (rule: Rule): Rule => ({
    ...rule,
    proviso: rule.proviso ? `${rule.proviso}; ${proviso}` : proviso,
  });
  return joined("all", rulesOf(demand).map(narrowed));
}

/** CodeIF's eight types, for instructions that state none. */
export function typeOf(demand: Demand): string {
  const rule = rulesOf(demand)[0] as Rule;
  switch (rule.kind) {
    case "data-structure":
    case "statement":
      return "structural control";
    case "defines":
      return rule.what === "enum" ? "variable" : rule.what;
    case "naming":
      return /^(?:function|class|interface)$/.test(rule.of) ? rule.of : "variable";
    case "search":
    case "unread":
      return "other";
    case "variable-type":
    case "variable-global":
    case "variable-value":
    case "variable-constant":
      return "variable";
    case "banned-functions":
      return "function";
    case "package":
      return rule.classes || rule.functions ? "combination" : "file";
    case "imports":
    case "library-function":
      return "file";
    case "instance":
    case "members":
    case "implements":
    case "parameters":
    case "returns":
      return "combination";
    default:
      return "global";
  }
}
