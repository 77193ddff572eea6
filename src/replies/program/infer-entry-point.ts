import { guessLanguage } from "../../languages/guess.js";
import { languageNamed } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import { patternOfName } from "../../syntax/names.js";
import { findStatements, type Statement } from "../../syntax/statements/statements.js";
import { readReply } from "../chat/read-reply.js";
import { isReadable, type ReadableLanguage } from "../readable.js";
import { findSnippets } from "./blocks.js";
import { functionsIn, openFunction, outermostFunction } from "./entry-point.js";
import { MOST_CHARACTERS, readStarter } from "./wanted.js";

/** The function that argument lists are for, going by the starter code, else the reference, else the sample. */
export function inferEntryPoint(sample: Sample): string | undefined {
  const language = languageNamed(sample.language);
  if (!isReadable(language)) return undefined;
  const opened = openFunction(readStarter(sample.prompt, language), language)?.name;
  if (opened) return opened;
  const read = (reply: string, as: ReadableLanguage): Statement[] =>
    findSnippets(readReply(reply, sample).text.slice(-MOST_CHARACTERS), as).flatMap(({ text }) =>
      findStatements(text, as.syntax),
    );
  const reference = sample.reference?.[0] ?? "";
  const guessed = languageNamed(guessLanguage(reference));
  const ofReference = isReadable(guessed) ? guessed : language;
  const name = outermostFunction(read(reference, ofReference), ofReference, sample.problem);
  if (name && patternOfName(name, "[(`]").test(sample.problem ?? "")) return name;
  // A model cannot know a name that only the reference has.
  const own = read(sample.raw, language);
  const hasIt = name && functionsIn(own, language).some(({ names }) => names.includes(name));
  return hasIt ? name : (outermostFunction(own, language, sample.problem) ?? name);
}
