/** What a language's parts allow to be done with a reply. */
import type { Language } from "../languages/language.js";
import { languageNamed } from "../languages/list.js";
import type { ReplyRules } from "../languages/parts/replies.js";
import type { StatementRules } from "../syntax/statements/rules.js";
import type { Syntax } from "../syntax/syntax.js";
import { BLOCK_COMMENT, CHARACTER, DOUBLE_QUOTED, SLASH_COMMENT, tokens } from "../syntax/tokens.js";

/** A language whose replies can be taken apart into statements. */
export interface ReadableLanguage extends Language {
  syntax: Syntax & { statements: StatementRules };
  replies: ReplyRules;
}

export function isReadable(language: Language | undefined): language is ReadableLanguage {
  return language?.syntax?.statements !== undefined && language.replies !== undefined;
}

/** Braces can be counted in a language without `syntax`, since those that have them write comments and strings alike. */
const BESIDE_BRACES = { tokens: tokens(SLASH_COMMENT, BLOCK_COMMENT, DOUBLE_QUOTED, CHARACTER) };

export function maskingForBraces(language: Language | undefined): Pick<Syntax, "tokens"> {
  return language?.syntax ?? BESIDE_BRACES;
}

/** Whether programs in `other` are programs in `language` too. */
export function accepts(language: Language, other: Language): boolean {
  const subsets = [language.name, language.signs?.extends, ...(language.replies?.accepts ?? [])];
  return subsets.includes(other.name);
}

/** Models tag a fence with a language's near relative as often as with the language. */
export function isTagFor(tag: string, language: Language): boolean {
  const tagged = languageNamed(tag);
  return tag === "" || (tagged !== undefined && (accepts(language, tagged) || accepts(tagged, language)));
}
