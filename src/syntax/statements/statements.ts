/** Finds statements and what they declare without a parser, for text that may be broken or unfinished. */
import { readOnce } from "../../base/recent.js";
import { outlineOf } from "../brackets.js";
import { namesCaptured, namesIn, unqualifiedNamesIn, withNames } from "../names.js";
import { type Piece, type Source, sliceOf, sourceOf } from "../shape.js";
import type { Syntax } from "../syntax.js";
import {
  ELISION,
  type Head,
  MOST_STATEMENTS,
  type Place,
  type Reading,
  type StatementRules,
} from "./rules.js";

/** One statement, with the comments before it. `start` is its position in the whole text. */
export interface Statement extends Piece, Reading {
  /** What a type holds. */
  members?: Statement[];
  /** Every name in it. */
  mentions: Set<string>;
  /** Those that it seems to take from outside. */
  needs: Set<string>;
}

const LONGEST_HEAD = 1000;
const MOST_NAMESPACES = 4;
const CHANGED = withNames(/(?:^|[;{})\n])[ \t]{0,40}(NAME)[.[]/g);

/** The top-level statements. A language without rules for them has none. */
export function findStatements(
  text: string,
  syntax: Syntax,
  { mayBeCut = false, isUnchecked = false, most = MOST_STATEMENTS } = {},
): Statement[] {
  return !mayBeCut && !isUnchecked && most === MOST_STATEMENTS
    ? [...readAsUsual(text, syntax)]
    : readText(text, syntax, { mayBeCut, isUnchecked, most });
}

const readAsUsual = readOnce((text, syntax: Syntax) =>
  readText(text, syntax, { mayBeCut: false, isUnchecked: false, most: MOST_STATEMENTS }),
);

function readText(text: string, syntax: Syntax, how: Omit<Within, "isMember" | "depth">): Statement[] {
  const whole = { ...sourceOf(text, syntax), start: 0 };
  return syntax.statements ? readAll(whole, syntax.statements, { ...how, isMember: false, depth: 0 }) : [];
}

type Within = Omit<Place, "whole"> & { most: number; depth: number };

function readAll(source: Piece, rules: StatementRules, within: Within): Statement[] {
  return rules.blocks.split(source, within.most).map(({ text, shape, start }, at, all) => {
    const mayBeCut = within.mayBeCut && at === all.length - 1;
    return readOne({ text, shape, start: source.start + start }, rules, { ...within, mayBeCut });
  });
}

function readOne(whole: Piece, rules: StatementRules, within: Within): Statement {
  const { blocks, locals = [] } = rules;
  const { isMember, mayBeCut, isUnchecked } = within;
  const code = withoutComments(whole);
  const reading: Reading = Object.assign(
    {},
    rules.read(readHead(code), { whole, isMember, mayBeCut, isUnchecked }),
  );
  const body = isDefinition(reading) ? blocks.findBody(whole) : undefined;
  // Spreading objects of many shapes would take longer than reading them.
  reading.changes ??= namesCaptured(code.shape, CHANGED);
  reading.locals ??= namesCaptured(code.shape, ...locals);
  reading.isBroken ??= !(blocks.isClosed(code.shape) && blocks.isFinished(code.shape));
  reading.isPartial ??= body && leavesCodeOut(body, reading, rules);
  const statement: Statement = Object.assign(namesUsed(whole, reading, rules), whole, reading);
  if (!body || reading.kind !== "type" || isMember) return statement;
  const isNamespace = reading.isNamespace && within.depth < MOST_NAMESPACES;
  const inner = readAll({ ...body, start: whole.start + body.start }, rules, {
    ...within,
    isMember: !isNamespace,
    depth: within.depth + 1,
  });
  return { ...statement, members: inner.flatMap((each) => [each, ...(each.members ?? [])]) };
}

/** From a statement's first sign of code to its last. */
export function withoutComments(statement: Piece): Piece {
  const code = sliceOf(
    statement,
    Math.max(0, statement.shape.search(/\S/)),
    statement.shape.trimEnd().length,
  );
  return { text: code.text, shape: code.shape, start: statement.start + code.start };
}

/** The outline is made only for the readers that ask for it. */
function readHead(code: Source): Head {
  let outline: string | undefined;
  return {
    text: code.text.slice(0, LONGEST_HEAD),
    shape: code.shape.slice(0, LONGEST_HEAD),
    get outline() {
      outline ??= shortened(outlineOf(code.shape));
      return outline;
    },
  };
}

function shortened(outline: string): string {
  if (outline.length <= LONGEST_HEAD) return outline;
  return outline.replace(/(\{) +|([([]) {500,}/g, "$1$2").slice(0, LONGEST_HEAD);
}

function leavesCodeOut(body: Source, { kind }: Reading, { placeholder = /^$/ }: StatementRules): boolean {
  const isStub = kind === "function" && placeholder.test(body.shape.trim());
  return isStub || ELISION.test(body.text) || /^[ \t]*\.\.\.[ \t]*$/m.test(body.shape);
}

function namesUsed(
  source: Source,
  reading: Reading,
  rules: StatementRules,
): Pick<Statement, "mentions" | "needs"> {
  const code = reading.kind === "import" ? "" : `${source.shape} ${namesInStrings(source)}`;
  const locals = new Set(reading.locals);
  const names = namesIn(code);
  const outer = rules.functionsNeedClass ? names : unqualifiedNamesIn(code);
  return { mentions: new Set(names), needs: new Set(outer.filter((name) => !locals.has(name))) };
}

/** Code is also named in the holes of a format string, and by a string such as "Node". */
function namesInStrings({ text, shape }: Source): string {
  const found = [...shape.matchAll(/"+/g)].map(({ 0: { length }, index }) => {
    const string = text.slice(index, index + length);
    const prefix = text.slice(Math.max(0, index - 2), index);
    if (/^[`$]/.test(string) || /[f$]/i.test(prefix)) return string.replace(/(?:^|\})[^{}]*(?=\{|$)/g, " ");
    return /^.\w+.$/.test(string) ? string : (string.match(/[#$]\{[^{}]*\}|\$\(?\w+/g)?.join(" ") ?? "");
  });
  return found.join(" ");
}

export function isDefinition({ kind }: Reading): boolean {
  return kind === "function" || kind === "type";
}

export function isWhole({ isBroken, isPartial }: Reading): boolean {
  return !isBroken && !isPartial;
}

/** The statement itself if it gives this name, or else its method of that name. */
export function definitionIn(statement: Statement, name: string): Statement | undefined {
  if (statement.names.includes(name)) return statement;
  return statement.members?.findLast(({ names }) => names.includes(name));
}

/** The code with the ends of blocks that it lacks. */
export function closeBlocks(code: string, syntax: Syntax): string {
  return syntax.statements?.blocks.close(sourceOf(code, syntax)) ?? code;
}
