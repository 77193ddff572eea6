/** Finds the function that argument lists are meant for, when the task does not name it. */

import type { Dialect } from "../../languages/dialect.js";
import { parseStatements } from "./blocks.js";
import { withClosingBraces } from "./brace-statements.js";
import { patternOfName } from "./names.js";
import type { Statement } from "./statement.js";

const NOT_AN_ENTRY = /^(?:main|constructor|demo|examples?|(?:run_?)?[Tt]ests?(?:[_A-Z].*)?|_.*)$/;

/** The function that starter code leaves to be written: the last, if it has no body yet. */
export function openFunction(
  prompt: string,
  dialect: Dialect,
): { name: string; className?: string } | undefined {
  const last = parseStatements(withClosingBraces(prompt, dialect), dialect).at(-1);
  const method = last?.members?.findLast(({ kind }) => kind === "function");
  const open = method ?? last;
  const name = open?.kind === "function" ? open.names[0] : undefined;
  const isOpen =
    open?.isPartial || !/\breturn\b/.test(open?.shape ?? "") || withClosingBraces(prompt, dialect) !== prompt;
  return name && isOpen ? { name, className: method && last?.names[0] } : undefined;
}

/** The one function or method that no other calls. Among several, the one that `problem` names. */
export function outermostFunction(
  statements: Statement[],
  dialect: Dialect,
  problem = "",
): string | undefined {
  const functions = functionsIn(statements, dialect);
  const called = new Set(
    functions.flatMap(({ mentions, needs, names, shape }) =>
      [...mentions].filter(
        (name) => !names.includes(name) && (needs.has(name) || shape.includes(`${name}(`)),
      ),
    ),
  );
  const outermost = [...new Set(functions.flatMap(({ names }) => names))].filter((name) => !called.has(name));
  const named =
    outermost.length > 1 ? outermost.filter((name) => patternOfName(name).test(problem)) : outermost;
  return named.length === 1 ? named[0] : undefined;
}

export function functionsIn(statements: Statement[], dialect: Dialect): Statement[] {
  const solutions = statements.filter(({ names }) => names.includes("Solution"));
  const classes = solutions.length > 0 || dialect !== "java" ? solutions : statements;
  const classNames = new Set(classes.flatMap(({ members, names }) => (members ? names : [])));
  return [...statements, ...classes.flatMap(({ members }) => members ?? [])].filter(
    ({ kind, names: [name] }) =>
      kind === "function" && name && !NOT_AN_ENTRY.test(name) && !classNames.has(name),
  );
}
