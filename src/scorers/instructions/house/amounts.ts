/** Upper limits, in any of their wordings. */
import type { Phrases } from "../../../languages/parts/house-rules.js";
import { isLifted, says } from "./phrases.js";

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const NUMBER = new RegExp(`(?<![\\w.-])(?:\\d+|${NUMBERS.slice(1).join("|")})(?![\\w]|\\.\\d)`, "gi");
const AT_MOST =
  /\b(?:at most|max(?:imum)?|up to|limit(?:ed)?|cap(?:ped)?|within|(?:or|and) (?:fewer|less|shorter|lower|below|under)|at or (?:below|under)|hard|wrap(?:ped)?|fits?|tops?(?: out)?|budget|ceiling|restrict(?:ed)?|upper bound)\b|<=|≤|(?<=^keep .*) to(?= #)/gi;
const BELOW = /\b(?:(?:fewer|less|shorter|lower) than|under|below)\b|</gi;
const ABOVE =
  /\b(?:(?:more|longer|greater|wider|deeper|higher|larger|bigger) than|exceed(?:s|ing)?|over|beyond|above|past)\b|>/gi;

/** The largest amount that the sentence allows of the topic. */
export function limitIn(sentence: string, { limit, also }: Phrases): number | undefined {
  const [number, ...others] = limit === undefined ? [] : (sentence.match(NUMBER) ?? []);
  if (number === undefined || others.length > 0 || isLifted(sentence)) return undefined;
  const amount = /\d/.test(number) ? Number(number) : NUMBERS.indexOf(number.toLowerCase());
  const marked = sentence.replace(NUMBER, "#");
  const rest = marked.replace(AT_MOST, " ");
  const [isBelow, isAbove] = [BELOW, ABOVE].map((words) => rest.search(words) >= 0);
  const words = rest.replace(BELOW, " ").replace(ABOVE, (found) => (/^deeper/i.test(found) ? "deep" : " "));
  const fits = says(
    words.replace(
      /#|\b(?:may|can|per|long|allowed|total(?=$)|low|short|small|shallow|flat|simple|focused|narrow|enforced)\b/g,
      " ",
    ),
    isAbove ? 1 : 0,
    limit,
    also,
  );
  if (!fits || (isAbove && isBelow)) return undefined;
  if (isBelow) return amount > 0 ? amount - 1 : undefined;
  return isAbove || rest !== marked || /: #|(?:length|width) (?:is|of) #/i.test(marked) ? amount : undefined;
}
