/** Tells a demonstration of the code from the set-up that the code needs. */
import { addToGroup } from "../../base/group-by.js";
import type { UsageSigns } from "../../languages/parts/replies.js";
import { patternOfName } from "../../syntax/names.js";
import { definitionIn, isDefinition, type Statement } from "../../syntax/statements/statements.js";
import type { Material } from "./material.js";

/** Whether a function of this name starts a program or tests one. */
export const DRIVER_NAME = /^(?:[Mm]ain$|[Tt]est)/;

/** The functions that the tests call, and what shows usage in their language. */
export interface Tested {
  entries: string[];
  signs: UsageSigns;
}

const checks = ({ shape }: Statement, signs: UsageSigns): boolean =>
  /\bassert/.test(shape) || signs.checks?.test(shape) === true;
const isWholeProgram = ({ shape }: Statement, { exits, mainGuard }: UsageSigns): boolean =>
  [/\bexit\b/, exits, mainGuard].some((sign) => sign?.test(shape));

/** The statements that show the entry points off: they call one, talk to a user, or use what such a statement made. */
export function findUsage({ starter, blocks }: Material, tested: Tested): Set<Statement> {
  const { entries, signs } = tested;
  const all = [starter, ...blocks].map(({ statements }) => statements);
  const { drivers, usage } = findDrivers(all.flat().filter(isDefinition), tested);
  for (const statements of all) {
    const tainted = new Set<string>();
    const clean = new Set<string>();
    for (const statement of statements) {
      const { kind, isImplicit, shape, needs } = statement;
      if (kind !== "action" || isImplicit || signs.exports?.test(shape)) continue;
      const own = new Set(statement.names);
      const isUsage =
        signs.reads.test(shape) ||
        signs.writes.test(shape) ||
        checks(statement, signs) ||
        isWholeProgram(statement, signs) ||
        [...needs].some((name) => !own.has(name) && (drivers.has(name) || tainted.has(name))) ||
        callsEntry(statement, entries);
      if (isUsage) usage.add(statement);
      for (const name of own) if (!clean.has(name)) (isUsage ? tainted : clean).add(name);
    }
  }
  return usage;
}

/** `drivers` name the entry points, and the functions that lead to one or read input. Those functions are `usage`. */
function findDrivers(
  definitions: Statement[],
  { entries, signs }: Tested,
): { drivers: Set<string>; usage: Set<Statement> } {
  const users = new Map<string, Statement[]>();
  const drivers = new Set(entries);
  const usage = new Set<Statement>();
  const addUsage = (statement: Statement): void => {
    usage.add(statement);
    for (const name of statement.names) drivers.add(name);
  };
  for (const statement of definitions) {
    if (entries.some((entry) => definitionIn(statement, entry)))
      for (const name of statement.names) drivers.add(name);
    else if (signs.reads.test(statement.shape) || DRIVER_NAME.test(statement.names[0] ?? ""))
      addUsage(statement);
    else for (const name of statement.needs) addToGroup(users, name, statement);
  }
  for (const name of drivers) for (const user of users.get(name) ?? []) addUsage(user);
  return { drivers, usage };
}

function callsEntry({ shape, names }: Statement, entries: string[]): boolean {
  // A prototype, or a definition under an `if`, looks like a call.
  const isDeclared = (entry: string): boolean => names.includes(entry) && !/^\s*\S+\s*=/.test(shape);
  return entries.some((entry) => !isDeclared(entry) && patternOfName(entry, "\\s?\\(").test(shape));
}

/** Usage stays only if it also builds something that the program takes from outside its functions. */
export function buildsNeeded(usage: Statement, needed: Set<string>, { entries, signs }: Tested): boolean {
  if (isWholeProgram(usage, signs)) return false;
  const targets = [...usage.names, ...(usage.changes ?? [])].filter((name) => needed.has(name));
  const talks = signs.writes.test(usage.shape) || checks(usage, signs);
  const reads = signs.reads.test(usage.shape);
  if (!callsEntry(usage, entries) && !reads && !talks) return targets.length > 0;
  if (talks && (reads || callsEntry(usage, entries) || !/^\s*(?:for|while|try|if)\b/.test(usage.shape)))
    return false;
  return targets.some((name) => !entries.includes(name) && !signs.runtime?.test(name));
}
