/** Loads what the checks need of a language. */

import type { Language } from "../../../languages/language.js";
import { languageNamed } from "../../../languages/list.js";
import type { CheckRules } from "../../../languages/parts/checks.js";
import type { Grammar } from "../../../syntax/grammar.js";
import type { Syntax } from "../../../syntax/syntax.js";
import { openParser, type Parse } from "../../../syntax/tree.js";

export interface Checks {
  rules: CheckRules;
  grammar: Grammar;
  syntax: Syntax;
  parse: Parse;
}

const opened = new WeakMap<Language, Promise<Checks | undefined>>();

export function hasChecks(name: string | undefined): boolean {
  return languageNamed(name)?.checks !== undefined;
}

/** `undefined` for a language without the part. */
export async function openChecks(name: string | undefined): Promise<Checks | undefined> {
  const language = languageNamed(name);
  if (!language) return undefined;
  if (!opened.has(language)) opened.set(language, load(language));
  return opened.get(language);
}

async function load({ checks, grammar, syntax }: Language): Promise<Checks | undefined> {
  if (!checks || !grammar || !syntax) return undefined;
  const parse = await openParser(syntax);
  return parse && { rules: await checks(), grammar: await grammar(), syntax, parse };
}
