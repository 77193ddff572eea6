/** Finds the function that argument lists are meant for, when the task does not name it. */

import { patternOfName } from "../../syntax/names.js";
import { closeBlocks, findStatements, type Statement } from "../../syntax/statements/statements.js";
import type { ReadableLanguage } from "../readable.js";

const NOT_AN_ENTRY = /^(?:[Mm]ain|constructor|demo|examples?|(?:run_?)?[Tt]ests?(?:[_A-Z].*)?|_.*)$/;

/** The function that starter code leaves to be written: the last, if it has no body yet. */
export function openFunction(
  prompt: string,
  language: ReadableLanguage,
): { name: string; className?: string } | undefined {
  const { syntax } = language;
  const closed = closeBlocks(prompt, syntax);
  const last = findStatements(closed, syntax).at(-1);
  const method = last?.members?.findLast(({ kind }) => kind === "function");
  const open = method ?? last;
  const name = open?.kind === "function" ? open.names[0] : undefined;
  const isOpen = open?.isPartial || !/\breturn\b/.test(open?.shape ?? "") || closed !== prompt;
  return name && isOpen
    ? {
        name,
        className:
          method && (last?.isNamespace ? last.members?.findLast(({ members }) => members) : last)?.names[0],
      }
    : undefined;
}

/** The one function or method that no other calls. Among several, the one that `problem` names. */
export function outermostFunction(
  statements: Statement[],
  language: ReadableLanguage,
  problem = "",
): string | undefined {
  const functions = functionsIn(statements, language);
  const called = new Set(
    functions.flatMap(({ mentions, needs, names, shape }) =>
      [...mentions].filter(
        (name) => !names.includes(name) && (needs.has(name) || shape.includes(`${name}(`)),
      ),
    ),
  );
  const outermost = [...new Set(functions.flatMap(({ names }) => names))].filter((name) => !called.has(name));
  const mentioned =
    outermost.length > 1 ? outermost.filter((name) => patternOfName(name).test(problem)) : outermost;
  return mentioned.length === 1 ? mentioned[0] : undefined;
}

export function functionsIn(statements: Statement[], language: ReadableLanguage): Statement[] {
  const needsClass = language.syntax.statements.functionsNeedClass;
  const outer = statements.flatMap((each) =>
    each.isNamespace && needsClass
      ? (each.members ?? []).filter(({ members, isNamespace }) => members && !isNamespace)
      : each,
  );
  const solutions = outer.filter(({ names }) => names.includes("Solution"));
  const classes = solutions.length === 0 && needsClass ? outer : solutions;
  const classNames = new Set(classes.flatMap(({ members, names }) => (members ? names : [])));
  return [...statements, ...classes.flatMap(({ members }) => members ?? [])].filter(
    ({ kind, names: [name] }) =>
      kind === "function" && name && !NOT_AN_ENTRY.test(name) && !classNames.has(name),
  );
}
