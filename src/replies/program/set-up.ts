/** Finds the statements that a program needs although it never names what they define. */
import { isDefinition, type Statement } from "../../syntax/statements/statements.js";
import type { Block, Material, ReplyStatement } from "./material.js";
import { buildsNeeded, type Tested } from "./usage.js";

/** What has been gathered so far. The sets of names grow. */
interface Gathered {
  tested: Tested;
  usage: Set<Statement>;
  mentioned: Set<string>;
  needed: Set<string>;
}

/** `main` is the block that the program is built around. */
export function setUpTest(
  { blocks, language }: Material,
  main: Block,
  { tested, usage, mentioned, needed }: Gathered,
): (statement: ReplyStatement) => boolean {
  const all = blocks.flatMap(({ statements }) => statements);
  const defined = new Set(all.flatMap(({ names }) => names));
  const effects = new Set(
    all.filter(isDefinition).flatMap(({ names, changes }) => (changes?.length ? names : [])),
  );
  const own = new Set(main.statements);
  // A method such as `pattern.exec` is no reflection, unless its name is a reserved one.
  const reflects = (name: string): boolean =>
    (name === "eval" || tested.signs.reflects?.test(name) === true) &&
    (needed.has(name) || name.startsWith("__"));
  return (statement) => {
    const isOwn = own.has(statement);
    if (statement.isBroken) return false;
    if (statement.kind === "import") return statement.names.length === 0;
    const isUsage = usage.has(statement);
    if (statement.isImplicit)
      return statement.names.length === 0 || (isOwn && (!isUsage || statement.classHead !== undefined));
    if (isDefinition(statement)) return isOwn && !isUsage && [...mentioned].some(reflects);
    if (isUsage) return buildsNeeded(statement, needed, tested);
    // A variable's initialiser may be there for what it does.
    if (language.replies.main) return isOwn && statement.names.length > 0;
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
