/** What all sample cases have in common. A new case must keep all of it, since any of it may be a constraint. */

import { times } from "../../../base/lists.js";
import {
  type Case,
  type Count,
  countIn,
  type Line,
  type Part,
  variablesOf,
  wholeNumber,
} from "./stdin-layout.js";
import { hasTrait } from "./traits.js";

/** The tokens that have one meaning: a column of a part, or all of a part whose width varies. */
export interface Slot {
  part: number;
  column?: number;
}

export type Rule = { slot: Slot } & (
  | { kind: "at most" | "length"; count: Count }
  | {
      kind:
        | "ascending"
        | "descending"
        | "distinct"
        | "permutation"
        | "distinct rows"
        | "tree"
        | "same length";
    }
  | { kind: "below" | "not above" | "not below" | "unlike"; other: number }
  | { kind: "once"; character: string }
);

export function slotsOf(parts: Part[]): Slot[] {
  return parts.flatMap(({ width }, part) =>
    width.of ? [{ part }] : times(width.more, (column) => ({ part, column })),
  );
}

export function tokensAt(each: Case, { part, column }: Slot): string[] {
  return (each[part] ?? []).flatMap((line) => (column === undefined ? line : line.slice(column, column + 1)));
}

export function findRules(parts: Part[], cases: Case[]): Rule[] {
  const counts = variablesOf(parts).map((of): Count => ({ of, more: 0 }));
  const candidates = slotsOf(parts).flatMap((slot): Rule[] => {
    const { rows, width } = parts[slot.part] as Part;
    const earlier = counts.filter(({ of }) => of && of.part < slot.part);
    const tokens = cases.flatMap((each) => tokensAt(each, slot));
    const isMany = Boolean(rows.of ?? width.of);
    const rules: Rule[] = earlier.map((count) => ({ slot, kind: "length", count }));
    if (isMany) rules.push({ slot, kind: "distinct" });
    if (rows.of && !slot.column) rules.push({ slot, kind: "distinct rows" });
    if (tokens.some((token) => Number.isNaN(wholeNumber(token)))) {
      const marks = [...new Set(tokens.join(""))].filter((character) => /[^a-z\d]/.test(character));
      return [
        ...rules,
        { slot, kind: "same length" },
        ...marks.map((character): Rule => ({ slot, kind: "once", character })),
      ];
    }
    // Numbers of one digit have length 1 by accident.
    if (tokens.every((token) => token.length < 3)) rules.splice(0, earlier.length);
    rules.push(...earlier.map((count): Rule => ({ slot, kind: "at most", count })));
    if (isMany)
      for (const kind of ["ascending", "descending", "permutation"] as const) rules.push({ slot, kind });
    if (rows.more === -1 && slot.column === 1) rules.push({ slot, kind: "tree" });
    for (let other = 0; other < (slot.column ?? 0); other++)
      for (const kind of ["below", "not above", "not below", "unlike"] as const)
        rules.push({ slot, kind, other });
    return rules;
  });
  return candidates.filter((rule) => cases.every((each) => keeps(each, rule)));
}

export function keeps(each: Case, rule: Rule): boolean {
  const tokens = tokensAt(each, rule.slot);
  const lines = each[rule.slot.part] ?? [];
  // In a table whose width varies, each line is a list of its own.
  const lists = rule.slot.column === undefined ? lines : [tokens];
  switch (rule.kind) {
    case "at most":
      return tokens.every((token) => Number(token) <= countIn(each, rule.count));
    case "length":
      return tokens.every((token) => token.length === countIn(each, rule.count));
    case "same length":
      return tokens.every((token) => token.length === tokens[0]?.length);
    case "once":
      return tokens.join("").split(rule.character).length === 2;
    case "distinct rows":
      return new Set(lines.map(String)).size === lines.length;
    case "tree":
      return isTree(lines);
    case "below":
    case "not above":
    case "not below":
    case "unlike":
      return lines.every((line, at) => {
        const gap = Number(tokens[at]) - Number(line[rule.other]);
        return { below: gap > 0, "not above": gap >= 0, "not below": gap <= 0, unlike: gap !== 0 }[rule.kind];
      });
    default: {
      const trait = rule.kind;
      return lists.every((list) =>
        hasTrait(
          list.map((token) => (Number.isNaN(wholeNumber(token)) ? token : BigInt(token))),
          trait,
        ),
      );
    }
  }
}

/** The first two columns join the nodes from 1 up, without a cycle. */
function isTree(edges: Line[]): boolean {
  let groups = times(edges.length + 2, (node) => node);
  return edges.every(([from, to]) => {
    const [a, b] = [groups[Number(from)], groups[Number(to)]];
    groups = groups.map((group) => (group === a ? (b ?? 0) : group));
    return a && b && a !== b;
  });
}
