import * as builtIn from "./built-in.js";
import type { Language } from "./language.js";

const LANGUAGES: Language[] = Object.values(builtIn);

const BY_SPELLING = new Map(
  LANGUAGES.flatMap((language) => [language.name, ...language.aliases].map((name) => [name, language])),
);

/** For code that is too short or too broken to show its language, when its task does not either. */
export const USUAL_LANGUAGE: Language = builtIn.python;

export function allLanguages(): Language[] {
  return LANGUAGES;
}

/** By its name, a fence tag or a file extension. */
export function languageNamed(name: string | undefined): Language | undefined {
  return name === undefined ? undefined : BY_SPELLING.get(name.trim().toLowerCase());
}
