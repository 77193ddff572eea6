/** Joins a function's body to the starter code that opens the function. */
import { sourceOf } from "../../syntax/shape.js";
import { findStatements, isDefinition } from "../../syntax/statements/statements.js";
import type { ReadableLanguage } from "../readable.js";

/** Whether the code returns from a function that it does not open. */
export function isBody(code: string, { syntax, replies }: ReadableLanguage): boolean {
  return findStatements(code, syntax).some((statement) => {
    const leaves = statement.shape.search(/\b(?:return|yield)\b/);
    return (
      !isDefinition(statement) &&
      leaves >= 0 &&
      !replies.innerFunction?.test(statement.shape.slice(0, leaves))
    );
  });
}

/** The programs that the two may have been meant to make, the likeliest first. */
export function joinings(starter: string, body: string, { syntax }: ReadableLanguage): string[] {
  return syntax.statements.blocks.join(starter, body, (text) => sourceOf(text, syntax));
}
