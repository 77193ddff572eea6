/** Parameters that the task's code does not declare. What a sample calls them must not count. */

import { escapeRegExp } from "../../../base/text.js";
import type { Language } from "../../../languages/language.js";
import { maskIn } from "../../../languages/mask.js";
import type { ParameterRole } from "../../../languages/parts/signatures.js";
import { closerAt } from "../../../syntax/brackets.js";
import { type Declaration, declarationsIn } from "./declarations.js";

/** What code in many languages does with a parameter, which stands for `@`. The first that fits is its role. */
const COMMON_USES: [ParameterRole, RegExp][] = [
  [
    "text",
    /@\.(?:split|strip|trim|to(?:Lower|Upper)Case|replace\w*|starts[wW]ith|ends[wW]ith|charAt|match|capitalize|substring)\(/,
  ],
  ["dict", /@\.(?:keys|values|get)\(/],
  ["matrix", /@\[[^\][]*\]\[/],
  [
    "items",
    /@(?:\[|\.(?:length|map|filter|reduce|forEach|sort|slice|append|count|index)\b)|(?:\bin |\.\.\.)@|\b(?:len|sum|min|max)\(@[,)]/,
  ],
];
const MOST_HEADS = 20;

/** A head such as `chunk(items, size)` or `chunk(items: T[], size: number): T[][]`, in the statement's prose. */
export function headIn(statement: string, name: string, language: Language): Declaration | undefined {
  const declare = language.signatures?.declare;
  if (!declare) return undefined;
  const starts = statement.matchAll(
    new RegExp(`(?<![\\w$.])${escapeRegExp(name)}(?:<[^()\\n]{1,60}>)?\\(`, "g"),
  );
  for (const { 0: start, index } of [...starts].slice(0, MOST_HEADS)) {
    const text = statement.slice(index, index + 1000);
    const end = closerAt(text, start.length - 1) + 1;
    const result = /^ ?(?:->|:) ?[^`\n]+(?=`)/.exec(text.slice(end))?.[0] ?? "";
    const [head] = end > 0 ? declarationsIn(declare(text.slice(0, end) + result), language) : [];
    // A call has values where a head has names, or gives every argument by keyword.
    const isCall = /^[^(]*\((?:\s*\)|\w+ ?=)|[(,] ?(?:None|True|False|null|undefined|true|false) ?[,)]/.test(
      text.slice(0, end),
    );
    if (head && !isCall && head.parameters.every((each) => /^[A-Za-z_]\w*$/.test(each.name))) return head;
  }
  return undefined;
}

/** For each parameter, a name that says how this code uses it. */
export function rolesIn(code: string, { parameters }: Declaration, language: Language): string[] {
  const shape = maskIn(code.slice(0, 100_000), language);
  const own = language.signatures?.parameterUses;
  return parameters.map(({ name }) => {
    const word = `(?<![\\w$]|\\w\\.)\\$?${escapeRegExp(name)}(?![\\w$])`;
    const shows = (use?: RegExp): boolean =>
      use !== undefined && new RegExp(use.source.replaceAll("@", () => word)).test(shape);
    return COMMON_USES.find(([role, use]) => shows(use) || shows(own?.[role]))?.[0] ?? "n";
  });
}
