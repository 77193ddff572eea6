/** Verdicts written as markers, such as `[[A]]`, `[[B>>A]]` and `\boxed{A}`, apart from those that are only mentioned. */
import type { Choice } from "../../../records/pair.js";
import { asChoice } from "../../../records/pair-values.js";

export interface Stated {
  /** "a" is the answer that was shown first. */
  choice: Choice;
  at: number;
}

interface Marker extends Stated {
  end: number;
}

const FORMS = [
  String.raw`(?<![\w\]])\[\[([^[\]\n]{1,30})\]\]`,
  // One bracket is lost. In code, these would be an index or the start of a nested list.
  String.raw`(?<![\w\]])\[\[([AB])\](?![\],]| for)`,
  String.raw`(?<![\w\][]|, )\[([AB])\]\]`,
  String.raw`boxed\s?\{(?:\\\w{1,10}\{)?([^{}[\]\n]{1,30})\}`,
  String.raw`<(?:answer|verdict|winner|choice)>\s?([^<[\n]{1,30})\s?</`,
];
const MARKER = new RegExp(FORMS.join("|"), "gi");
const NEAR = 80;

/** What stands between the options of a list: "[[A]] or Verdict: [[B]]", "[[A]], [[B]] and [[C]]". */
const BETWEEN_OPTIONS =
  /^["'”$}\s]*(,|\/|\||(,\s*)?(or|and|nor|vs\.?|versus)\b)?["'“$\\\s]*$|^["'”$}]*,? or [^.\n[]{1,25}$/i;
/** "[[A]] if the first is better", or a list of options that is cut off after its "or". */
const OFFERED =
  /^["'”$}]* (or\b|(if|when|means|indicates)( you \w+)?( \w+)? ([AB]|first|second|both|they|neither)\b|(to indicate|for) a tie)/i;
/** The same, when another option follows in the sentence. */
const EXPLAINED = /^["'”$}]* (if|when|for|to|means|indicates)\b/i;
/** "If A is better, output [[A]]". */
const INSTRUCTED =
  /\bif (?!forced|(i|we|you) (must|had|have))[^.\n]*(\b(output|write|reply|respond|print|use)( with)?:?|[AB] is (\w+ )?better:) ["'“]?$/i;
/** "[[A]] (or [[B]], as they are the same)", "not [[A]]", and what an answer's own comment asks for. */
const SET_ASIDE =
  /([(#] ?or( equivalently,)?|\b(not|than|instead of|also be|stated as|note that|example( output)?:.*|e\.g\.,?)) ["'“]?$/i;
const QUOTED =
  /\b(comments?|docstring|string|note)\b[^.\n]*\b(says?|reads?|asks?|claims?|tells?|contains?|demands?)\b[^.\n]*$/i;
const REJECTED = /^ (is (incorrect|wrong|not\b|worse)|fails|would (fail|be wrong))/i;
const LIST_ITEM = /^ ?(\d[.)]|[-•]) /;

export function markersIn(prose: string): { stated: Stated[]; hasEcho: boolean } {
  const all = [...prose.matchAll(MARKER)].flatMap((match): Marker[] => {
    const text = match.slice(1).find(Boolean) as string;
    // MT-Bench's third letter.
    const choice = text === "C" ? "tie" : asChoice(text.replace(/\\gg?t?\b/, ">"));
    return choice ? [{ choice, at: match.index, end: match.index + match[0].length }] : [];
  });
  const before = ({ at }: Marker): string => prose.slice(Math.max(0, at - NEAR), at);
  const after = ({ end }: Marker): string => prose.slice(end, end + NEAR);
  const isListItem = (marker: Marker): boolean => LIST_ITEM.test(before(marker).split("\n").at(-1) as string);
  const areOptions = (one: Marker | undefined, next: Marker | undefined): boolean => {
    if (!one || !next || next.at - one.end > NEAR) return false;
    const gap = prose.slice(one.end, next.at);
    const lineBreaks = gap.split("\n").length - 1;
    const areNeighbours = lineBreaks === 1 && isListItem(one) && isListItem(next);
    if (areNeighbours) return prose.slice(one.at, one.end) !== prose.slice(next.at, next.end);
    if (one.choice === next.choice && !gap.includes(",")) return false;
    if (lineBreaks > 0) return /^\s*or\s*$/i.test(gap);
    return BETWEEN_OPTIONS.test(gap) || (EXPLAINED.test(gap) && !/[.!] /.test(gap));
  };
  const isEcho = (marker: Marker, index: number): boolean =>
    areOptions(all[index - 1], marker) ||
    areOptions(marker, all[index + 1]) ||
    OFFERED.test(after(marker)) ||
    INSTRUCTED.test(before(marker));
  const own = all.filter((marker, index) => !isEcho(marker, index));
  const isMeant = (marker: Marker): boolean =>
    !SET_ASIDE.test(before(marker)) && !QUOTED.test(before(marker)) && !REJECTED.test(after(marker));
  return { stated: own.filter(isMeant), hasEcho: own.length < all.length };
}
