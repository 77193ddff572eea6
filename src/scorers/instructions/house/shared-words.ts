/** Lists within a rule, whose items share words: "no unused variables or imports" is two rules that both say "no unused". */
import { type Demand, joined, withProviso } from "../demand.js";
import { isNegative, masked } from "./phrases.js";

const JOINER = /,? (?:and|n?or|&) |, | ?\/ ?(?=`)|(?<=[A-Z]{3})\/(?=[A-Z]{3})| \/ /g;
const VERB =
  /\b(?:must|should|shall|are|is|needs?|requires?|gets?|ha(?:ve|s)|takes?|uses?|go(?:es)?|stays?)\b|^(?:no|not|never|do|always|avoid|prefer|keep|max|at most|add|write|wrap|put)\b/i;
/** These may describe the later items too. */
const ADJECTIVE =
  /\b(?:\w{3,}ed|empty|mutable|anonymous|global|bare|wildcard|relative|inline|default|public|private|long|deep|magic|raw)\b/i;
const SCOPE = /\b(?:in|inside|outside|within|for|on|when|with|without|from|to|except|unless)\b.*/i;
/** In "no `else` after `return` or `raise`", the second item is no ban of its own. */
const PLACE = /(?<=[\w`] )(?:after|before|in|inside|with|for|on|to|from|as)\b.*/;
/** As in "and files under 300 lines". */
const OWN_LIMIT = /^(?:file|module|function|method|line|class)\w* .*\d/i;
const MOST_ITEMS = 12;

function wordsOf(text: string): string[] {
  return text.match(/(?:`[^`]*`|\S)+/g) ?? [];
}

/** Each item takes as many of the first's opening words, and of the last's closing words, as `read` understands. */
export function readList(sentence: string, read: (clause: string) => Demand | undefined): Demand | undefined {
  const joiners = [...masked(sentence).matchAll(JOINER)];
  if (joiners.length === 0 || joiners.length >= MOST_ITEMS) return undefined;
  const items = [undefined, ...joiners].map((joiner, at) =>
    sentence.slice(joiner ? joiner.index + joiner[0].length : 0, joiners[at]?.index),
  );
  const [first = "", last = ""] = [items[0], items.at(-1)];
  const hasVerb = (item: string): boolean => VERB.test(masked(item));
  const isBan = isNegative(first) || (!hasVerb(first) && isNegative(last));
  const hasOr = joiners.some(([joiner]) => joiner.includes("or"));
  // "Use this or that" leaves a choice.
  if (hasOr && !isBan) return undefined;

  const parts = items.map((item, at) => {
    const isClause = hasVerb(item) && hasVerb(first) && !hasOr;
    const starts = at === 0 ? [] : wordsOf(first).slice(0, -1);
    const ends = at === items.length - 1 || (isClause && hasVerb(last)) ? [] : wordsOf(last).slice(1);
    const sizes = [...starts.keys(), starts.length];
    for (const before of isClause || OWN_LIMIT.test(item) ? sizes : sizes.reverse())
      for (let dropped = 0; dropped <= ends.length; dropped++) {
        const clause = [...starts.slice(0, before), item, ...ends.slice(dropped)].join(" ");
        const demand = isClause || isNegative(clause) === isBan ? read(clause) : undefined;
        if (!demand) continue;
        // Words that were left out may have narrowed this item too.
        const adjective =
          /^[a-z]+$/.test(item) && ADJECTIVE.exec(masked(starts.slice(before).join(" ")))?.[0];
        const isName = /^\S+$|^`/.test(item) || demand.kind !== "search";
        const place =
          isName &&
          !isClause &&
          !OWN_LIMIT.test(item) &&
          PLACE.exec(masked(starts.slice(before).join(" ")))?.[0];
        const proviso = adjective || place || SCOPE.exec(ends.slice(0, dropped).join(" "))?.[0];
        return proviso ? withProviso(demand, proviso) : demand;
      }
    return undefined;
  });
  return joined("all", parts);
}
