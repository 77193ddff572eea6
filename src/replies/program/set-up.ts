/** Finds the statements that a program needs although it never names what they define. */
import { startsAtMain } from "../../languages/dialect.js";
import { type Block, isDefinition, type Material, type Statement } from "./statement.js";
import { buildsNeeded } from "./usage.js";

/** What has been gathered so far. The sets of names grow. */
interface Gathered {
  entries: string[];
  usage: Set<Statement>;
  mentioned: Set<string>;
  needed: Set<string>;
}

const LOOKS_UP_NAMES = ["globals", "eval", "exec"];

/** `isOwn` says that the statement is in the block that the program is built around. */
export function setUpTest(
  { blocks, dialect }: Material,
  { entries, usage, mentioned, needed }: Gathered,
): (statement: Statement, isOwn: boolean) => boolean {
  const all = blocks.flatMap(({ statements }) => statements);
  const defined = new Set(all.flatMap(({ names }) => names));
  const effects = new Set(
    all.filter(isDefinition).flatMap(({ names, changes }) => (changes?.length ? names : [])),
  );
  return (statement, isOwn) => {
    if (statement.isBroken) return false;
    if (statement.kind === "import") return statement.names.length === 0;
    const isUsage = usage.has(statement);
    if (statement.isImplicit)
      return statement.names.length === 0 || (isOwn && (!isUsage || statement.owner !== undefined));
    if (isDefinition(statement))
      return (
        isOwn &&
        !isUsage &&
        (mentioned.has("__subclasses__") || LOOKS_UP_NAMES.some((name) => needed.has(name)))
      );
    if (isUsage) return buildsNeeded(statement, needed, entries);
    // A variable's initialiser may be there for what it does.
    if (startsAtMain(dialect)) return isOwn && statement.names.length > 0;
    return hasEffect(statement, mentioned, effects, defined);
  };
}

/** Imports and settings that were given a fence of their own. */
export function isPreamble({ statements }: Block, usage: Set<Statement>): boolean {
  return (
    statements.some(({ kind, isImplicit }) => kind === "import" || isImplicit) &&
    !statements.some((each) => usage.has(each) || (isDefinition(each) && each.names.length > 0))
  );
}

/**
 * Whether a statement can matter to the functions, though they use no name that it assigns.
 * `effects` names the functions that alter something outside themselves.
 */
function hasEffect(
  action: Statement,
  mentioned: Set<string>,
  effects: Set<string>,
  defined: Set<string>,
): boolean {
  const code = action.shape.trim();
  if (/^(?:return|yield|break|continue|raise|throw)\b/.test(code)) return false;
  if (action.changes?.some((name) => mentioned.has(name))) return true;
  if (/^"+;?$/.test(code)) return /^\s*["']use strict/.test(action.text);
  if (/^(?:for|while|if|try|with|do)\b/.test(code)) return true;
  if (action.names.length > 0) return [...action.needs].some((name) => effects.has(name));
  const called = /^([\w$]+)\s?\(/.exec(code)?.[1];
  if (called) return defined.has(called) || /^(?:set|get)[a-z]/.test(called);
  return /^(?:[\w$]+[.[].*[=(]|[(!;].*\(|export\b)/s.test(code.slice(0, 1000));
}
