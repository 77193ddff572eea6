/** Tells a library that the machine lacks from one that the sample should not have used. */
import { escapeRegExp, shorten } from "../../base/text.js";
import type { Tools } from "../../execution/workbench.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";

/** A score, or a fault of the set-up, in the light of the library that it says is missing. */
export async function withLibraryAdvice(
  score: Score,
  sample: Sample,
  { runner, language }: Tools,
  warn: (message: string) => void,
): Promise<Score> {
  const texts = score.failures?.flatMap(({ outcome, actual }) => (outcome === "error" ? [actual] : [])) ?? [
    score.reason ?? "",
  ];
  const library =
    score.value === 1 ? undefined : texts.map((text) => runner.missingLibrary?.(text)).find(Boolean);
  if (library === undefined) return score;
  // A sample can say anything in an exception.
  if (runner.hasLibrary?.(library) ?? (await language.libraries?.present())?.includes(library)) return score;
  if (language.libraries?.names.includes(library))
    return unscored("environment", `${library} is not installed. Fetch it with: assize libraries`);
  const ofTask = [sample.prompt, JSON.stringify(sample.tests)].flatMap((text) => text?.split(/\n|\\n/) ?? []);
  const isImported = (line: string): boolean =>
    /^\W*(import|from|#\s*include)\b|require\(/.test(line) &&
    new RegExp(`(?<![\\w-])${escapeRegExp(library)}(?![\\w-])`).test(line);
  if (score.value === null || ofTask.some(isImported))
    return unscored(
      "environment",
      `The task needs ${library}, which is not installed. Add it with --library PATH.`,
    );
  warn(
    `Samples that need ${shorten(library, 60)} failed, since it is not installed. If they may use it, add it with --library PATH.`,
  );
  return score;
}
