/** Decides which texts are compared. Starter code that both sides share would make any two answers look alike. */

import { withUnixLineEnds } from "../../base/text.js";
import { guessLanguage } from "../../languages/guess.js";
import { languageNamed } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import { readReply } from "../../replies/chat/read-reply.js";
import { codeBeforeBareFence, programInReply } from "../../replies/chat-reply.js";
import { isStarterCode, joinCompletion } from "../../replies/completion.js";

export interface Side {
  text: string;
  /** The starter code that `text` continues, or "". A parser needs it. */
  prompt: string;
}

export interface Comparison {
  candidate: Side;
  references: Side[];
  /** Absent when it is unknown, and for a patch or several files, which are not one program. */
  language?: string;
}

export function comparisonOf(sample: Sample): Comparison {
  const references = (sample.reference ?? []).map(withUnixLineEnds);
  const whole = (text: string): Side => ({ text, prompt: "" });
  if (sample.patch !== undefined || sample.files)
    return { candidate: whole(sample.code), references: references.map(whole) };

  const language = sample.language ?? guessLanguage(references[0] ?? "");
  const wholePrograms = { candidate: whole(sample.code), references: references.map(whole), language };
  const prompt = withUnixLineEnds(sample.prompt ?? "");
  if (!isStarterCode(prompt)) return wholePrograms;
  const opening = prompt.trimEnd();
  const isCompletion = sample.completion !== undefined;
  const written = isCompletion ? completionOf(sample) : sample.code;
  const continuesPrompt = (text: string): boolean =>
    text.startsWith(opening) || joinCompletion(prompt, text, languageNamed(language)).startsWith(opening);
  if (!(isCompletion || written.startsWith(opening)) || !references.every(continuesPrompt))
    return wholePrograms;
  const rest = (text: string): Side => ({
    text: text.startsWith(opening) ? text.slice(opening.length) : text,
    prompt,
  });
  return { candidate: rest(written), references: references.map(rest), language };
}

/** As written, since `sample.code` has been mended. One that runs on past a fence is no chat reply, and counts in full. */
function completionOf(sample: Sample): string {
  const { text } = readReply(sample.raw, sample);
  const isReply = !withUnixLineEnds(sample.raw).startsWith(text) || codeBeforeBareFence(text) === undefined;
  return isReply ? programInReply(text, sample.language).code : text;
}
