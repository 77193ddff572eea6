/** The stretches of a reply that may be code, each with its place in the reply. */

import { countLineBreaks } from "../../../base/text.js";
import { knownLanguage, languageOfPath } from "../../../languages/guess.js";
import { languageNamed, USUAL_LANGUAGE } from "../../../languages/list.js";
import { finalAnswer } from "../../../replies/chat/final-answer.js";
import { withoutCounterExamples } from "../../../replies/program/blocks.js";
import { type Passage, passagesOf } from "../../../replies/program/fences.js";
import { codeRuns } from "../../../replies/program/prose.js";
import { isReadable, type ReadableLanguage } from "../../../replies/readable.js";
import { sourceOf } from "../../../syntax/shape.js";

export interface Stretch {
  text: string;
  /** The line of the reply on which it starts. */
  line: number;
  /** The fence's tag, or the language of the file's name. */
  tag?: string;
  /** The reply quotes it as the code that it replaces. */
  isOld?: boolean;
  /** The reply presents it as the repair. */
  isFix?: boolean;
}

export interface Reply {
  /** All that follows the model's reasoning. */
  whole: Stretch;
  fenced: Stretch[];
  unfenced: Stretch[];
}

/** The tag of a block that has none, and is introduced as what the program prints. */
export const LIKELY_OUTPUT = "output?";

const FILE_HEADING = /^==> (.+) <==\n/gm;
const OLD =
  /\b(?:original|old|buggy|faulty|broken|incorrect|wrong|problematic|offending|your (?:current )?code|you wrote|the (?:bug|mistake) (?:is|lies))\b|^\W*before\W*$/i;
const FIX = /\b(?:the fix|fixed|corrected|refactored|rewritten|revised)\b|^\W*(?:after|better|fix)\W*$/i;
const NEW =
  /\b(?:fix|correct|refactor|rewrit|updat|improv|revis|modifi|new\b|after\b|solution|without|keep|preserv|same\b)/i;
const OUTPUT = /\b(?:outputs?|prints?|results?|input|structure|layout|tree|run|compile)\b[^.]{0,40}$/i;

export function splitReply(text: string, language: string | undefined): Reply {
  const answer = finalAnswer(text);
  let [offset, line] = [0, countLineBreaks(text.slice(0, Math.max(0, text.lastIndexOf(answer)))) + 1];
  const whole = { text: answer, line };
  /** Must be asked in order. */
  const lineOf = (start: number): number => {
    line += countLineBreaks(answer.slice(offset, start));
    offset = start;
    return line;
  };
  const passages = answer.startsWith("==> ")
    ? filesIn(answer)
    : withoutCounterExamples(passagesOf(answer, languageNamed(language) ?? USUAL_LANGUAGE));
  const reply: Reply = { whole, fenced: [], unfenced: [] };
  for (const [index, { text, start, kind, tag }] of passages.entries()) {
    const stretch = { text, line: lineOf(start) };
    const lead = leadOf(passages[index - 1]);
    if (kind === "unfenced") reply.unfenced.push(stretch);
    else
      reply.fenced.push({
        ...stretch,
        tag: knownLanguage(tag) ?? (tag || (OUTPUT.test(lead) && !/[;{}]$/m.test(text) ? LIKELY_OUTPUT : "")),
        isOld: OLD.test(lead) && !NEW.test(lead.replace(/incorrect/gi, "")),
        isFix: FIX.test(lead),
      });
  }
  return reply;
}

/** The sentence or heading that introduces a block. */
function leadOf(before: Passage | undefined): string {
  const prose = before?.kind === "unfenced" ? before.text.trimEnd().slice(-300) : "";
  return prose.split(/[.!?]\s|\n/).at(-1) ?? "";
}

/** A sample of several files comes as one listing. */
function filesIn(listing: string): Passage[] {
  const headings = [...listing.matchAll(FILE_HEADING)];
  return headings.map(({ 0: heading, 1: path = "", index }, at) => ({
    text: listing.slice(index + heading.length, headings[at + 1]?.index),
    start: index + heading.length,
    kind: "code",
    tag: languageOfPath(path) ?? "text",
    isOpen: false,
  }));
}

/** The code between the sentences of a stretch that no fence divides. */
export function codeAmongProse({ text, line }: Stretch, name: string | undefined): Stretch[] {
  const stated = languageNamed(name);
  // Sentences look alike beside any code, so the usual language's rules serve to find them.
  const language = isReadable(stated) ? stated : (USUAL_LANGUAGE as ReadableLanguage);
  let [offset, current] = [0, line];
  return codeRuns(sourceOf(text, language.syntax), language).map((run) => {
    const start = text.indexOf(run, offset);
    const stretch = { text: run, line: current + countLineBreaks(text.slice(offset, start)), tag: "" };
    [offset, current] = [start + run.length, stretch.line + countLineBreaks(run)];
    return stretch;
  });
}
