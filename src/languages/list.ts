import * as builtIn from "./built-in.js";
import type { Language } from "./language.js";
import type { Toolchain } from "./parts/runner.js";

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

/** Each toolchain once, with the first of the languages that it runs. */
export async function allToolchains(): Promise<Map<Toolchain, Language>> {
  const toolchains = new Map<Toolchain, Language>();
  for (const language of allLanguages()) {
    const toolchain = await language.runner?.();
    if (toolchain && !toolchains.has(toolchain)) toolchains.set(toolchain, language);
  }
  return toolchains;
}
