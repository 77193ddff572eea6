/** Fresh names, and renaming that respects scope. */

import { capitalised } from "../base/text.js";
import { keywordsOf } from "../languages/dialect.js";
import { childOf, childOfType } from "../syntax/nodes.js";
import { keyKindOf } from "./bindings.js";
import type { Splice } from "./edit.js";
import { functionAround } from "./functions.js";
import { wordSet } from "./grammar.js";
import { localsOf, type Variable } from "./scopes.js";
import { replace } from "./splice.js";
import { contains, type Node, nodesOf, type Program, perProgram } from "./tree.js";

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

/** What macros say is only text to the parser. */
const macroWordsOf = perProgram(
  (program) => new Set(nodesOf(program, "preproc_arg").flatMap(({ text }) => wordsIn(text))),
);

const takenNamesOf = perProgram((program): Set<string> => {
  const names = program.nodes.filter(({ type }) => type.includes("identifier")).map(({ text }) => text);
  return new Set([...names, ...macroWordsOf(program), ...keywordsOf(program.language)]);
});

/** Whether the program uses this name nowhere. */
export function isFresh(program: Program, name: string): boolean {
  return !takenNamesOf(program).has(name);
}

/** The first of these that is unused, or else the first with a number. `taken` holds names already given out. */
export function freshName(program: Program, wanted: string[], taken = new Set<string>()): string {
  const isFree = (name: string) => isFresh(program, name) && !taken.has(name);
  let name = wanted.find(isFree);
  for (let number = 2; !name; number++) name = [`${wanted[0]}${number}`].find(isFree);
  taken.add(name);
  return name;
}

export function wordsOfName(name: string): string[] {
  return name
    .split(/_+|(?<=[a-z\d])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

export function camelCase([first = "", ...others]: string[]): string {
  return first + others.map(capitalised).join("");
}

/** The words of a name, joined as is usual in this language. */
export function styledName({ dialect }: Program, name: string): string {
  const words = wordsOfName(name);
  return dialect === "python" || dialect === "cpp" ? words.join("_") : camelCase(words);
}

const REFLECTION = wordSet("eval exec locals vars");

/** The parameters and locals whose names nothing can observe. */
export const renamableLocalsOf = perProgram((program): Variable[] => {
  const reflective = nodesOf(program, "identifier").filter(
    (name) => name.field === "function" && REFLECTION.has(name.text),
  );
  const keywords = new Set(nodesOf(program, "keyword_argument").map((node) => childOf(node, "name")?.text));
  const unpacksKeywords = nodesOf(program, "dictionary_splat").length > 0;
  return localsOf(program).filter(({ name, kind, owner, uses }) => {
    if (name === "_" || macroWordsOf(program).has(name) || uses.some(showsItsName)) return false;
    if (!owner || reflective.some((call) => contains(owner, call))) return false;
    if (program.dialect !== "python" || kind !== "parameter") return true;
    // Callers that are not in this file may pass any argument of an outer function by keyword.
    const isPrivate = owner.type === "lambda" || functionAround(program, owner) !== undefined;
    return isPrivate && !keywords.has(name) && !unpacksKeywords;
  });
});

export function showsItsName(use: Node): boolean {
  // TypeScript's `constructor(private x)` declares a field.
  if (childOfType(use.parent, "accessibility_modifier") || childOfType(use.parent, "readonly")) return true;
  for (let above = use.parent; above; above = above.parent)
    if (above.type === "interpolation" && childOfType(above, "=")) return true;
  return keyKindOf(use) === "either";
}

/** `name` must be fresh. */
export function rename({ uses }: Variable, name: string): Splice[] {
  return uses.map((use) => replace(use, use.type.startsWith("shorthand_") ? `${use.text}: ${name}` : name));
}
