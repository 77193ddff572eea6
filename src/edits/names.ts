/** Fresh names, and renaming that respects scope. */

import { capitalised } from "../base/text.js";
import { listNodes, perProgram } from "../syntax/program.js";
import { listLocals, type Variable } from "../syntax/scopes.js";
import { replace, type Splice } from "../syntax/splice.js";
import type { Program } from "./program.js";

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

/** What macros say is only text to the parser. */
const listMacroWords = perProgram(
  (program) => new Set(listNodes(program, "macroText").flatMap(({ text }) => wordsIn(text))),
);

const listTakenNames = perProgram((program: Program): Set<string> => {
  const names = listNodes(program, "name").map(({ text }) => text);
  return new Set([...names, ...listMacroWords(program), ...program.syntax.keywords]);
});

/** Whether the program uses this name nowhere. */
export function isFresh(program: Program, name: string): boolean {
  return !listTakenNames(program).has(name);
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
export function styledName({ rules }: Program, name: string): string {
  const parts = wordsOfName(name);
  return rules.writing.nameStyle === "snake_case" ? parts.join("_") : camelCase(parts);
}

/** The parameters and locals whose names nothing can observe. */
export const listRenamable = perProgram((program: Program): Variable[] =>
  listLocals(program).filter(
    (variable) =>
      variable.name !== "_" &&
      !listMacroWords(program).has(variable.name) &&
      !program.rules.isNameObserved?.(program, variable),
  ),
);

/** `name` must be fresh. */
export function rename({ rules }: Program, { uses }: Variable, name: string): Splice[] {
  return uses.map((use) => replace(use, rules.writeRenamed?.(use, name) ?? name));
}
