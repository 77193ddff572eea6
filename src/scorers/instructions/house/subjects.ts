/** Whatever a rule asks of every goroutine, or of each call of `open`, code with none follows it. */
import type { Wording } from "../../../languages/parts/checks.js";
import type { Demand } from "../demand.js";
import { masked, saysDemand } from "./phrases.js";

const PREDICATE = "(?:must|should|needs?|ha(?:s|ve)|takes?|gets?|requires?|are|is|uses?|ends?|starts?)";
/** Each captures the subject. */
const FORMS = [
  `^(?:(?:every|each|all|any|an?) )?(.+?) ${PREDICATE} `,
  "^(?:in|inside|for|when (?:using|calling|writing|defining|starting)) ([^,]+), ",
  " (?:(?:for|on|in|to) (?:every|each|all)|(?:when|after) (?:using|calling|writing|defining|starting)) (.+)$",
  "^(?:always )?(?:use|prefer|call) .* (?:in|for) (tests)$",
].map((form) => new RegExp(form, "i"));
/** These may ask for the subject to be there, or go on to another. */
const BEYOND =
  /\b(?:used|preferred|written|added|provided|exists?|replace|cover|accompan\w+|required|mandatory|instead|rather|over|our|standard|only|way to(?! stop| exit)|choice|default$)\b|[;:—]|\. \w|\band\b.* (?:must|should|never|no|use)\b/i;
const CALL = /^(?:calls? (?:to|of) )?`(?:\w+\.)*(\w+)(?:\(\)|(?<=\.\w+)|(?=` calls?))`(?: calls?)?$/;

export function readSubject(sentence: string, { subjects = [] }: Wording): Demand | undefined {
  if (BEYOND.test(masked(sentence))) return undefined;
  for (const form of FORMS) {
    const [said = "", noun] = form.exec(sentence) ?? [];
    if (noun === undefined || /[.,] (?:and |or )?\w+ \w/.test(masked(sentence.replace(said, "")))) continue;
    // "`x()` is …" more often recommends it.
    const called = / (?:is|are) $/.test(said) ? undefined : CALL.exec(noun)?.[1];
    const subject = called
      ? { name: `a use of ${called}`, found: [{ tokens: called }] }
      : subjects.find(({ words }) => saysDemand(noun, { want: words }));
    if (subject) return { kind: "search", name: subject.name, breaks: [], doubts: subject.found };
  }
  return undefined;
}
