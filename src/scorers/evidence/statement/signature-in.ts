/** Which of a program's functions is the one to call. */

import type { Language } from "../../../languages/language.js";
import { outermostFunction } from "../../../replies/program/entry-point.js";
import { isReadable } from "../../../replies/readable.js";
import { plainName } from "../../../syntax/names.js";
import { findStatements } from "../../../syntax/statements/statements.js";
import type { Signature } from "../specification.js";
import { type Declaration, declarationsIn } from "./declarations.js";

const MOST_CHARACTERS = 100_000;

/** The function of that name, however it is cased. Without a name, the one that no other calls. */
export function signatureIn(code: string, language: Language, name?: string): Signature | undefined {
  const declarations = declarationsIn(code, language);
  const found = name === undefined ? outermost(declarations, code, language) : named(declarations, name);
  return found && { name: found.name, parameters: found.parameters, returns: found.returns };
}

export function named(declarations: Declaration[], name: string): Declaration | undefined {
  const own = name.split(".").at(-1) ?? name;
  return (
    declarations.findLast((each) => each.name === own) ??
    declarations.findLast((each) => plainName(each.name) === plainName(own))
  );
}

export function outermost(
  declarations: Declaration[],
  code: string,
  language: Language,
  statement = "",
): Declaration | undefined {
  if (declarations.every(({ name }) => name === declarations[0]?.name)) return declarations.at(-1);
  if (!isReadable(language)) return undefined;
  const statements = findStatements(code.slice(0, MOST_CHARACTERS), language.syntax);
  const name = outermostFunction(statements, language, statement);
  return name === undefined ? undefined : named(declarations, name);
}
