/** Tells a library that the machine lacks from one that the sample should not have used. */
import { escapeRegExp, shorten } from "../../base/text.js";
import type { MissingLibrary } from "../../execution/missing-library.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";

const IMPORT = /^\W*((import|from|#\s*include)\b|(use|using) [\w.\\]+(;|::))|require(\(| \\?["'])/;

/** What may name a missing library, in a score or a fault of the set-up. */
export function errorsIn({ value, failures, reason = "" }: Score): string[] {
  if (value === 1) return [];
  return failures?.flatMap(({ outcome, actual }) => (outcome === "error" ? [actual] : [])) ?? [reason];
}

export function withLibraryAdvice(
  score: Score,
  library: MissingLibrary,
  sample: Sample,
  warn: (message: string) => void,
): Score {
  if ("advice" in library) return unscored("environment", library.advice);
  const { name } = library;
  const ofTask = [sample.prompt, JSON.stringify(sample.tests)].flatMap((text) => text?.split(/\n|\\n/) ?? []);
  const named = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`);
  if (score.value === null || ofTask.some((line) => IMPORT.test(line) && named.test(line)))
    return unscored(
      "environment",
      `The task needs ${name}, which is not installed. Add it with --library PATH.`,
    );
  warn(
    `Samples that need ${shorten(name, 60)} failed, since it is not installed. If they may use it, add it with --library PATH.`,
  );
  return score;
}
