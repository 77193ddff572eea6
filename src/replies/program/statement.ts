import type { Dialect } from "../../languages/dialect.js";
import type { Source } from "../../syntax/shape.js";
import { namesIn, unqualifiedNamesIn } from "./names.js";

/** One top-level statement, with the comments before it. */
export interface Statement extends Source, Reading {
  /** Every name in it. */
  mentions: Set<string>;
  /** Those that it seems to take from outside. */
  needs: Set<string>;
}

/** What a language's reader finds out about a statement. */
export interface Reading {
  kind: "import" | "function" | "type" | "action";
  /** What it defines, imports or assigns. */
  names: string[];
  /** The methods of a class. */
  members?: Statement[];
  /** The variables whose contents it alters. */
  changes?: string[];
  locals?: string[];
  /** It may be used without being named: an operator, a method, a macro, a function that a decorator registers. */
  isImplicit?: boolean;
  /** Two statements with one signature cannot both be in a program. */
  signature?: string;
  /** Its syntax is wrong, or it stops in the middle. */
  isBroken?: boolean;
  /** It is a stub, leaves part of itself out, or may have been cut off. */
  isPartial?: boolean;
  /** The head of the Java class that it is a member of; empty if it was written without one. */
  owner?: string;
}

/** The statements of one fence, or of one stretch of code amid prose. */
export interface Block {
  text: string;
  statements: Statement[];
}

/** All that a program can be made from. */
export interface Material {
  dialect: Dialect;
  blocks: Block[];
  /** The starter code, without the function that is to be written. */
  starter: Block;
}

/** The choice among statements takes more than linear time, so text with more of them is not taken apart further. */
export const MOST_STATEMENTS = 1000;

/** A comment that stands for code. */
export const ELISION =
  /(?:#|\/\/|\/\*) ?(?:\.\.\.|…|\(?(?:the )?rest of (?:the |your )?(?:code|function|method|implementation)|(?:code |implementation )?(?:same as|as shown) (?:before|above))/i;

export function statementOf(source: Source, reading: Reading, dialect: Dialect): Statement {
  const code = reading.kind === "import" ? "" : `${source.shape} ${namesInStrings(source)}`;
  const locals = new Set(reading.locals);
  const outer = dialect === "java" ? namesIn(code) : unqualifiedNamesIn(code);
  return {
    text: source.text,
    shape: source.shape,
    ...reading,
    mentions: new Set(namesIn(code)),
    needs: new Set(outer.filter((name) => !locals.has(name))),
  };
}

/** Code is also named in the holes of a format string, and by a string such as "Node". */
function namesInStrings({ text, shape }: Source): string {
  const found = [...shape.matchAll(/"+/g)].map(({ 0: { length }, index }) => {
    const string = text.slice(index, index + length);
    const isFormat = string.startsWith("`") || /f/i.test(text.slice(Math.max(0, index - 2), index));
    return isFormat ? string.replace(/(?:^|\})[^{}]*(?=\{|$)/g, " ") : /^.\w+.$/.test(string) ? string : "";
  });
  return found.join(" ");
}

export function isDefinition({ kind }: Statement): boolean {
  return kind === "function" || kind === "type";
}

export function isWhole({ isBroken, isPartial }: Statement): boolean {
  return !isBroken && !isPartial;
}

/** The statement itself if it gives this name, or else its method of that name. */
export function definitionIn(statement: Statement, name: string): Statement | undefined {
  if (statement.names.includes(name)) return statement;
  return statement.members?.findLast(({ names }) => names.includes(name));
}
