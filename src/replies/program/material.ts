import type { Statement } from "../../syntax/statements/statements.js";
import type { ReadableLanguage } from "../readable.js";

/** A statement of a reply, whose tested class may have been taken apart. */
export interface ReplyStatement extends Statement {
  /** The head of the class that it is a member of; empty if it was written without one. */
  classHead?: string;
}

/** The statements of one fence, or of one stretch of code amid prose. */
export interface Block {
  text: string;
  statements: ReplyStatement[];
}

/** All that a program can be made from. */
export interface Material {
  language: ReadableLanguage;
  blocks: Block[];
  /** The starter code, without the function that is to be written. */
  starter: Block;
}

/** With "any", broken or partial code will do, so that the run says what is wrong with it. */
export type Demand = "complete" | "any";

/** Where the tests look for the code. */
export interface Target {
  language: ReadableLanguage;
  entry?: string;
  /** The class whose method `entry` must be. */
  className?: string;
}
