/** Whether text is a program as it stands. A parser is loaded only when the text's shape leaves that in doubt. */
import { allLanguages } from "../../languages/list.js";
import { sourceOf } from "../../syntax/shape.js";
import { MOST_CHARACTERS_PARSED } from "../../syntax/syntax.js";
import { openParser } from "../../syntax/tree.js";
import { accepts, type ReadableLanguage } from "../readable.js";
import { showsFence } from "./fences.js";
import { hasProse } from "./prose.js";

export async function isProgram(text: string, language: ReadableLanguage): Promise<boolean> {
  const { syntax, replies } = language;
  const source = sourceOf(text, syntax);
  if (showsFence(text, syntax)) return false;
  if (replies.isProgram) return replies.isProgram(source);
  const isClosed = syntax.statements.blocks.isClosed(source.shape);
  if (isClosed && !hasProse(source, language)) return true;
  if (!(isClosed || replies.hidesBrackets?.test(source.shape)) || text.length > MOST_CHARACTERS_PARSED)
    return false;
  // Such a parser takes prose beside the code for a part of a page.
  if (syntax.missingOpening) return false;
  // The stated language may be a subset of the one that the model wrote.
  const superset = allLanguages().find((other) => other.name !== language.name && accepts(other, language));
  const parse = await openParser(superset?.syntax ?? syntax);
  return parse !== undefined && !parse(text).hasError;
}
