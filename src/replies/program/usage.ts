/** Tells a demonstration of the code from the set-up that the code needs. */

import { addToGroup } from "../../base/group-by.js";
import { patternOfName } from "./names.js";
import { type Block, definitionIn, isDefinition, type Statement } from "./statement.js";

export const READS_INPUT =
  /(?<![.\w])(?:input|raw_input|open|prompt|scanf|getchar|getline|fgets|fread)\s?\(|\b(?:stdin|Stdin|cin|fileinput|readFileSync|createInterface|System\.in|fmt\.F?[Ss]can\w*|argv|parse_args)\b/;
export const WRITES_OUTPUT =
  /\b(?:p?print|printf|println|puts|putchar|cout|stdout|Stdout|console\.\w+|System\.out|fmt\.F?[Pp]rint\w*)\b/;
const CHECKS = /\b(?:assert\w*|doctest|unittest|pytest|timeit)\b|^\s*(?:describe|it|test|expect)\s?\(/;
const ENDS_PROGRAM = /\b(?:exit|quit|_exit|SystemExit)\b/;
const MAIN_GUARD = /^\s*if\b.{0,40}\b(?:__name__|require\.main|import\.meta|module\.parent)\b/;
const EXPORTS = /^\s*(?:module\.exports|exports\.|export\s*\{|export default \w+;?$)/;

/** The statements that show the entry points off: they call one, talk to a user, or use what such a statement made. */
export function usageIn(blocks: Block[], entries: string[]): Set<Statement> {
  const all = blocks.flatMap(({ statements }) => statements);
  const usage = new Set<Statement>();
  const drivers = driversOf(all.filter(isDefinition), entries, usage);
  for (const { statements } of blocks) {
    const tainted = new Set<string>();
    const clean = new Set<string>();
    for (const statement of statements) {
      if (statement.kind !== "action" || statement.isImplicit || EXPORTS.test(statement.shape)) continue;
      const own = new Set(statement.names);
      const isUsage =
        [READS_INPUT, WRITES_OUTPUT, CHECKS, ENDS_PROGRAM, MAIN_GUARD].some((sign) =>
          sign.test(statement.shape),
        ) ||
        [...statement.needs].some((name) => !own.has(name) && (drivers.has(name) || tainted.has(name))) ||
        callsEntry(statement, entries);
      if (isUsage) usage.add(statement);
      for (const name of own) if (!clean.has(name)) (isUsage ? tainted : clean).add(name);
    }
  }
  return usage;
}

/** The names of the entry points, and of the functions that lead to one or read input. Those go into `usage`. */
function driversOf(definitions: Statement[], entries: string[], usage: Set<Statement>): Set<string> {
  const users = new Map<string, Statement[]>();
  const drivers = new Set(entries);
  const add = (statement: Statement, isUsage: boolean): void => {
    if (isUsage) usage.add(statement);
    for (const name of statement.names) drivers.add(name);
  };
  for (const statement of definitions) {
    if (entries.some((entry) => definitionIn(statement, entry))) add(statement, false);
    else if (READS_INPUT.test(statement.shape) || /^(?:main$|[Tt]est)/.test(statement.names[0] ?? ""))
      add(statement, true);
    else for (const name of statement.needs) addToGroup(users, name, statement);
  }
  for (const name of drivers) for (const user of users.get(name) ?? []) add(user, true);
  return drivers;
}

function callsEntry({ shape, names }: Statement, entries: string[]): boolean {
  // A C++ prototype, or a definition under an `if`, looks like a call.
  const isDeclared = (entry: string): boolean => names.includes(entry) && !/^\s*\S+\s*=/.test(shape);
  return entries.some((entry) => !isDeclared(entry) && patternOfName(entry, "\\s?\\(").test(shape));
}

/** Usage stays only if it also builds something that the program takes from outside its functions. */
export function buildsNeeded(usage: Statement, needed: Set<string>, entries: string[]): boolean {
  if (MAIN_GUARD.test(usage.shape) || ENDS_PROGRAM.test(usage.shape)) return false;
  const targets = [...usage.names, ...(usage.changes ?? [])].filter((name) => needed.has(name));
  const talks = [WRITES_OUTPUT, CHECKS].some((sign) => sign.test(usage.shape));
  const reads = READS_INPUT.test(usage.shape);
  if (!callsEntry(usage, entries) && !reads && !talks) return targets.length > 0;
  if (talks && (reads || callsEntry(usage, entries) || !/^\s*(?:for|while|try|if)\b/.test(usage.shape)))
    return false;
  return targets.some((name) => !entries.includes(name) && !/^(?:sys|process)$/.test(name));
}
