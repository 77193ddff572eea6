/** Which of a program's functions is the one to call. */

import { dialectOf } from "../../../languages/dialect.js";
import type { RunnableLanguage } from "../../../languages/parts/runner.js";
import { parseStatements } from "../../../replies/program/blocks.js";
import { outermostFunction } from "../../../replies/program/entry-point.js";
import type { Signature } from "../specification.js";
import { type Declaration, declarationsIn } from "./declarations.js";
import { plainName } from "./names.js";

const MOST_CHARACTERS = 100_000;

/** The function of that name, however it is cased. Without a name, the one that no other calls. */
export function signatureIn(code: string, language: RunnableLanguage, name?: string): Signature | undefined {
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
  language: RunnableLanguage,
  statement = "",
): Declaration | undefined {
  if (declarations.every(({ name }) => name === declarations[0]?.name)) return declarations.at(-1);
  const dialect = dialectOf(language);
  const name = outermostFunction(
    parseStatements(code.slice(0, MOST_CHARACTERS), dialect),
    dialect,
    statement,
  );
  return name === undefined ? undefined : named(declarations, name);
}
