/** A bug report shows what the code does now, which is just what a right answer does not do. */
import { escapeRegExp } from "../../../base/text.js";
import { resultAt } from "./read-result.js";
import type { Result, Stated } from "./stated.js";

const COMPLAINT = new RegExp(
  [
    String.raw`(?<!['"])\b(?:bug(?! track| ids?\b)|bugs in|buggy|debug (?:this|my|it))\b|\bregression:|(?:^|[.?!] )fix\b|\b(?:please|you|help|me) fix\b|\bfix (?:it|this|that|my)\b`,
    String.raw`(?<!\b(?:if|when|whether|unless|that|which)\b[^.\n]{0,60})\b(?:is|are|seems|looks|goes) (?:wrong|broken|incorrect|off by|failing)\b`,
    String.raw`\b(?:does(?: not|n't)|is(?: not|n't)|not|stopped) work(?:ing)?\b|\bwhat(?:'s| is) wrong\b|\bwhy (?:does|do|is|am)\b|\bthe wrong\b[^.\n]*:$`,
    String.raw`\b(?:current(?:ly)?|actual|observed|old|today's) (?:it |this )?(?:behaviou?r|output|results?|returns|gives|prints)\b`,
    String.raw`^\W*(?:actual|got|received|observed|current(?:ly)?|now|today|before|steps to reproduce|repro)\b ?[:,\n]|\b(?:got|actual):`,
    String.raw`\b(?:right now|at the moment|(?:I|we)(?:'m| am|'re| are| keep)? (?:get|getting|got|see|seeing))\b`,
    String.raw`\)[^\n]{0,120}\b(?:(?:but|when) (?:it |this |I |we )?(?:should|expect\w*|want\w*|need|got|get))\b|\) (?:returns|gives|is|[-=]>) [^\n]{1,80} instead of\b|\bexpected\b[^\n]{0,80}\bgot\b`,
    String.raw`\) ?(?:\)?;? *(?:\/\/|#)|[-=]>|returns|gives) ?[^\s][^\n]{0,80}[ ,(](?:wrong|should be|expected)\b`,
    String.raw`\b(?:today|currently|existing|current|old),? \w+\(|\bchange (?:it|this|that)\b|, which is (?:wrong|incorrect|not)`,
    String.raw`\b(?:users?|customers?|QA|someone|they|I|we) (?:ha(?:ve|s) )?(?:report(?:s|ed)?|complain(?:s|ed)?|noticed)\b|\brepro(?:duction)?:|\bto reproduce:|\bunexpectedly\b|\bsomething(?:'s| is) off\b`,
    String.raw`^output:[^\n]*\n+expected\b`,
  ].join("|"),
  "im",
);
const KEEPS_BEHAVIOUR =
  /\b(?:refactor|simplif|clean(?: |er)|optimi[sz]|speed (?:\w+ )?up|faster|too slow|same behaviou?r|type (?:hints|annotations)|translate|convert)/i;
const ADDS = /(?:^|[.:] |\b[Pp]lease |\byou )(?:[Aa]dd|[Ee]xtend|[Ii]mplement|[Ww]rite) /m;
const SEEN =
  /\b(?:current(?:ly)?|actual(?:ly)?|observed|received|gets?|getting|got|see|now|today|before|but|instead|wrong(?:ly)?|incorrect(?:ly)?|bug(?:gy)?|broken|repro\w*|happens|old|problem|issue)\b/gi;
const WANTED =
  /\b(?:should|must|expect(?:ed)?|desired|wanted|want|need|correct(?:ly)?|after(?: the (?:fix|change))?(?=:|$)|after the (?:fix|change)|so that|such that|still|tests|examples)\b/gi;
const CORRECTION =
  /(?:(?:^|[.,;(#/!–—-]|\b(?:it|this|that|which|but|and|when|result|output|answer))\s*(?:should|must|ought to|is supposed to|needs to) (?:have )?(?:be(?:en)?|return(?:ed)?|give|produce|equal|output|yield)|(?:^|[.,;(#/!–—-]|\b(?:I|we|but|the))\s*(?:(?:would )?expect(?:ed)?|want(?:ed)?|need)(?: (?:output|result|value|answer))?(?: is| to (?:get|see)| it to (?:be|return))?)\b:?\s*|(?<!\.\s[\s\S]*|\n[\s\S]*)\b(?:instead of|rather than) /im;
const ASSERTS = /\b(?:assert|expect\b)|^(?:[-*] )?\) ?={2,3} /i;
const LONGEST_REMARK = 400;

/** `isShown`: the statement holds an implementation, so it asks for some change. */
export function isBugReport(text: string, { isShown = false, hasStarter = false }): boolean {
  const lines = text.slice(0, 20_000).replace(/^(.{400}).+$/gm, "$1");
  const complains = COMPLAINT.test(lines);
  const isPlan =
    KEEPS_BEHAVIOUR.test(text) || (ADDS.test(lines) && !/>>>|\) (?:returns|gives)\b/.test(lines));
  return hasStarter ? complains && isShown : complains || (isShown && !isPlan);
}

/** Each example with the result that is wanted, or with none. `documented` holds the statement's docstrings. */
export function asWanted(examples: Stated[], text: string, name: string, documented: string): Stated[] {
  const nextExample = new RegExp(
    `\\b${escapeRegExp(name)} ?\\(|^\\W*input\\b|^(?:def|function|export) `,
    "im",
  );
  // Then each wanted result stands before its call, and not after it.
  const isWantedFirst = /^\W*expected\b[^\n]*: *[-\d[{"']/im.test(text.slice(0, examples[0]?.at));
  return examples.map((example) => {
    const { at, end = at + 1, result } = example;
    const [after = ""] = text.slice(end, end + LONGEST_REMARK).split(nextExample, 1);
    const corrected = isWantedFirst ? undefined : correctionIn(after);
    if (corrected) return { ...example, result: corrected };
    const isKept = isWanted(text, at, after) ?? (end > at + 1 && documented.includes(text.slice(at, end)));
    return { ...example, result: isKept ? result : undefined };
  });
}

function correctionIn(after: string): Result | undefined {
  const found = CORRECTION.exec(after);
  if (!found) return undefined;
  const [wanted = ""] = after
    .slice(found.index + found[0].length)
    .split(/,? (?:but|instead|not|got|actual|received|rather)\b/i, 1);
  const result = resultAt(wanted, 0);
  return result?.value === undefined ? undefined : { ...result, bare: undefined };
}

/** By the last word that says so: on its own line, or else in what introduces its block. */
function isWanted(text: string, at: number, after: string): boolean | undefined {
  const lines = text.slice(Math.max(0, at - 2000), at).split("\n");
  const before =
    lines
      .pop()
      ?.split(/[.!?] /)
      .at(-1) ?? "";
  const [rest = ""] = after.split(/\n|\. /, 1);
  if (/\b(?:wrong|bug|incorrect|currently|now|but)\b|[✗❌]/i.test(rest)) return false;
  const isProse = (line: string): boolean =>
    /^[A-Za-z]/.test(line) && !/^(?:\w+ )?[\w.]+ ?[(=]|^(?:in|out)put\b/i.test(line);
  const heading =
    lines
      .findLast(isProse)
      ?.split(/[.!?] /)
      .at(-1) ?? "";
  const introduces = /:$|^[^.!?]{0,40}$/.test(heading);
  const asserts = ASSERTS.test(`${before})${rest}`) || undefined;
  return cueIn(before) ?? (introduces ? cueIn(heading) : undefined) ?? asserts;
}

function cueIn(words: string): boolean | undefined {
  const [seen = -1, wanted = -1] = [SEEN, WANTED].map((cue) => [...words.matchAll(cue)].at(-1)?.index);
  return seen === wanted ? undefined : wanted > seen;
}
