/** Pairs of instructions that no answer can both follow. Each is still graded alone. */

import { count } from "../../base/text.js";
import { knownLanguage } from "../../languages/guess.js";
import type { Wording } from "../../languages/parts/checks.js";
import type { Conflict } from "../../records/check.js";
import { followsStyle, STYLES } from "./checks/naming.js";
import { type Demand, rulesOf } from "./demand.js";
import { type Needs, needsOf } from "./needs.js";
import type { Rule } from "./rule.js";

/** Every pair is compared, so a longer list is left alone. */
const MOST_RULES = 200;
/** Names that a language or its library chooses, which no style binds. */
const IMPOSED = /^(main|__\w+__|operator\W+|toString|equals|hashCode|compareTo|String|Error|ServeHTTP)$/;

export function conflictsIn(demands: (Demand | undefined)[], wording: Wording = {}): Conflict[] {
  // One of several choices may clash while another is free.
  const stated = demands.flatMap((demand, at) =>
    demand && demand.kind !== "any"
      ? rulesOf(demand)
          .filter(({ proviso }) => !proviso)
          .map((rule) => ({ rule, at, needs: needsOf(rule, wording) }))
      : [],
  );
  if (stated.length > MOST_RULES) return [];
  const constants = stated.flatMap(({ rule }) =>
    rule.kind === "variable-constant" && rule.wanted ? [rule.name] : [],
  );
  const found = new Map<string, Conflict>();
  for (const limit of stated) {
    const counted = new Set<string>();
    for (const { rule, at, needs } of stated) {
      const reason =
        contradiction(limit.rule, rule) ??
        refusal(limit.rule, needs, constants) ??
        excess(limit.rule, needs, counted);
      if (reason === undefined || at === limit.at) continue;
      const between: Conflict["between"] = [Math.min(at, limit.at), Math.max(at, limit.at)];
      found.set(String(between), { between, reason });
    }
  }
  return [...found.values()].sort((a, b) => a.between[0] - b.between[0] || a.between[1] - b.between[1]);
}

function contradiction(one: Rule, other: Rule): string | undefined {
  if (one.kind === "language" && other.kind === "language")
    return knownLanguage(one.language) === knownLanguage(other.language)
      ? undefined
      : "Two languages are demanded.";
  if (!("wanted" in one) || one.wanted || one.kind !== other.kind) return undefined;
  const isOpposite = Object.entries({ ...one, wanted: true }).every(
    ([key, value]) => other[key as keyof Rule] === value,
  );
  return isOpposite ? "The same thing is both demanded and banned." : undefined;
}

/** Why `limit` rules out something that another instruction needs. A constant may have any style. */
function refusal(limit: Rule, needs: Needs, constants: string[]): string | undefined {
  const banned = (name: string | undefined): string | undefined =>
    name && `\`${name}\` is both needed and banned.`;
  switch (limit.kind) {
    case "naming": {
      const names = limit.of in needs ? needs[limit.of as "variable"] : undefined;
      const odd = names?.find(
        (name) => !constants.includes(name) && !IMPOSED.test(name) && !followsStyle(name, limit.style),
      );
      return odd && `The required name \`${odd}\` is not in ${STYLES[limit.style].label}.`;
    }
    case "max-line-length": {
      const names = [needs.variable, needs.function, needs.class, needs.interface, needs.keywords].flatMap(
        (list) => list ?? [],
      );
      const long = names.find((name) => [...name].length > limit.most);
      return long && `The required \`${long}\` does not fit a line of ${count(limit.most, "character")}.`;
    }
    case "max-parameters":
      return (needs.parameters ?? 0) > limit.most
        ? `A function needs ${count(needs.parameters ?? 0, "parameter")}, and the limit is ${limit.most}.`
        : undefined;
    case "globals":
      return !limit.wanted && needs.global ? "A global variable is both needed and banned." : undefined;
    case "keyword":
      return limit.wanted ? undefined : banned(needs.keywords?.find((word) => word === limit.keyword));
    case "imports":
      return limit.wanted
        ? undefined
        : banned(needs.libraries?.find((name) => isWithin(name, limit.libraries)));
    case "banned-functions":
      return banned(needs.calls?.find((name) => isWithin(name, limit.names)));
    default:
      return undefined;
  }
}

function isWithin(name: string, others: string[]): boolean {
  return others.some((other) => name === other || name.startsWith(`${other}.`));
}

/** Blames the instruction whose names, added to those `counted` before it, go over a limit. */
function excess(limit: Rule, needs: Needs, counted: Set<string>): string | undefined {
  if (limit.kind !== "max-functions" && limit.kind !== "max-classes") return undefined;
  const [names = [], things] =
    limit.kind === "max-functions" ? [needs.function, "functions"] : [needs.class, "classes"];
  const wasWithin = counted.size <= limit.most;
  for (const name of names) counted.add(name);
  return wasWithin && counted.size > limit.most
    ? `The required ${things} number ${counted.size}, and the limit is ${limit.most}.`
    : undefined;
}
