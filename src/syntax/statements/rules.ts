/** What a language tells the finder of statements. */
import type { Piece, Source } from "../shape.js";

export interface StatementRules {
  /** From `delimitedBlocks` or `indentedBlocks`. */
  blocks: Blocks;
  /** What one statement declares. What it leaves unsaid, the finder works out by the rules below. */
  read(head: Head, place: Place): Reading;
  /** The first group of each of these global patterns holds names of local variables. */
  locals?: RegExp[];
  /** The trimmed shape of a stub's whole body. */
  placeholder?: RegExp;
  /** Every function is a method, so `a.b` may name one of the program's own. */
  functionsNeedClass?: boolean;
}

/** The start of a statement, without the comments before it. */
export interface Head extends Source {
  /** Its shape with the contents of brackets blanked. Long bodies are shortened, so that what follows them shows. */
  outline: string;
}

export interface Place {
  /** All of the statement, with the comments before it. */
  whole: Source;
  /** It stands in a class. */
  isMember: boolean;
  /** It is the last of a text that may have been cut off. */
  mayBeCut: boolean;
  /** Nobody will ask whether it is broken, which may take a parser to tell. */
  isUnchecked: boolean;
}

export interface Reading {
  /** A variable's declaration is an "action", and so is whatever is not understood. */
  kind: "import" | "function" | "type" | "action";
  /** What it defines, imports or assigns. */
  names: string[];
  /** Two statements with one signature cannot both be in a program. */
  signature?: string;
  /** It may be used without being named: an operator, a method, a macro, a function that a decorator registers. */
  isImplicit?: boolean;
  /** It must stand before all others, as a package's clause does. */
  mustLead?: boolean;
  /** A "type" that only groups declarations. Its classes' members count as its own. */
  isNamespace?: boolean;
  /** For a method that is defined outside its type. */
  method?: { name: string; owner: string };
  /** The variables whose contents it alters. */
  changes?: string[];
  locals?: string[];
  /** Its syntax is wrong, or it stops in the middle. */
  isBroken?: boolean;
  /** It is a stub, leaves part of itself out, or may have been cut off. */
  isPartial?: boolean;
}

/** How a language marks where its statements and blocks end. */
export interface Blocks {
  /** The top-level statements, each with the comments before it. After the first `most`, the rest is one. */
  split(source: Source, most: number): Piece[];
  /** What the block of a definition holds. Its end may be missing. */
  findBody(statement: Source): Piece | undefined;
  /** Whether every block, bracket and string ends. */
  isClosed(shape: string): boolean;
  /** Whether one statement ends as a statement should. */
  isFinished(shape: string): boolean;
  /** The text with the ends of blocks that it lacks. If it was cut off in the middle of one, it stays as it is. */
  close(source: Source): string;
  /** The programs that starter code and the body of its last function may have been meant to make, the likeliest first. */
  join(starter: string, body: string, mask: (text: string) => Source): string[];
}

/** The choice among statements takes more than linear time, so text with more of them is not taken apart further. */
export const MOST_STATEMENTS = 1000;

/** A comment that stands for code. */
export const ELISION =
  /(?:#|\/\/|\/\*) ?(?:\.\.\.|…|\(?(?:the )?rest of (?:the |your )?(?:code|function|method|implementation)|(?:code |implementation )?(?:same as|as shown) (?:before|above))/i;
