/** Code that fails as one language may be right in another. */

import { isPlainly } from "../languages/guess.js";
import type { Language } from "../languages/language.js";
import { maskIn } from "../languages/mask.js";
import type { Sample } from "../records/sample.js";
import { splitFences } from "./markdown.js";
import { isTagFor } from "./readable.js";
import { syntaxProblem } from "./syntax-check.js";

const SENTENCES = /^[A-Z][a-z']*,? (?:[\p{L}\d'’,.!?:-]+\s+)*[\p{L}\d'’]+[.!?]$/u;
const LONGEST_REFUSAL = 2000;

/** For a program that failed: why that may be no fault of the sample's. `language` is the one that it was run as. */
export async function doubtAboutLanguage(
  sample: Sample,
  code: string,
  language: Language,
  { hasLoaded }: { hasLoaded: boolean },
): Promise<string | undefined> {
  if (sample.languageSource !== "guessed" || holdsNoCode(sample.code, language)) return undefined;
  // Much of C# parses as Java, and some shell commands as Python.
  const isWeak = language.replies?.main ? !isPlainly(language.name, code) : sample.language === undefined;
  if (!(isWeak && !hasLoaded) && !(await syntaxProblem(code, language))) return undefined;
  return `The code does not load as ${language.name}, which was only a guess. State its "language", or pass --language.`;
}

/** The tag of a reply's fenced code, if none of that code is in the language, as with a Vue file, a diff or a session. */
export function foreignTag({ raw }: Sample, language: Language): string | undefined {
  const tags = splitFences(raw).flatMap((part) =>
    typeof part === "string" ? [] : part.body.startsWith(">>> ") ? "a session" : part.tag,
  );
  return tags.some((tag) => isTagFor(tag, language)) ? undefined : tags[0];
}

/** It is blank, only comments, or plain sentences such as a refusal. That is wrong in any language. */
export function holdsNoCode(text: string, language: Language): boolean {
  const trimmed = text.trim();
  return (
    maskIn(trimmed, language).trim() === "" || (trimmed.length <= LONGEST_REFUSAL && SENTENCES.test(trimmed))
  );
}
