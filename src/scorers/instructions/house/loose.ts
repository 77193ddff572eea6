/**
 * Clauses with words that nothing here knows. Code without a banned thing follows the ban, whatever those words narrow it
 * to, so the reading has a proviso. It needs none if the topic is unmistakable and the words stand where they cannot narrow it.
 */
import type { Wording } from "../../../languages/parts/checks.js";
import type { Topic } from "../../../languages/parts/house-rules.js";
import { type Demand, joined, withProviso } from "../demand.js";
import { readByName } from "./by-name.js";
import { countNegations, type Held, isLifted, isNegative, keysHeld, masked } from "./phrases.js";
import { readingOf, readTopic, topicsOf } from "./topics.js";

/** With these, the sentence may lift the rule, turn it round, or hold a second one. */
const SAYS_MORE =
  /[;:()/\d]|[.,] |\b(?:(?:and|n?or|but|instead|rather|than|unless|except|only|fine|ok|okay|allowed|may|can|if)\b|without|omit|skip|forget|miss|lack|remov|replac|bypass|reimplement|reinvent|avoid(?<!^avoid)|optional|afraid|hesitate|comments?(?= \w+ing)|docstring|as (?:\w+ ){0,2}name)/i;
/** Straight before a name, these say that it is the banned thing. */
const USES =
  /^(?:no|avoid|(?:do not|never|must not) (?:use|call|invoke|import|access|touch|read|leave))(?: (?!outside|beyond|inside|in |from|besides|to )\w+){0,2} $|\b(?:with|via|using|by calling) $|^(?:the )?$/i;
const MOST_WORDS = 18;
const OTHER_WORDS = "the rule's other words";

// In these patterns of `Held.shape`, ¤ is a phrase of the topic, and ? an unknown word.
/** An adjective, a place, a purpose or a degree. */
const NARROWED =
  /(?<!^|\b(?:not|never|must|should|always|we) )\? ¤|\b(?:in|inside|within|for|on|when|where|while|with|from|to|as|at|that|of|across|between|outside) (?:\w+ ){0,2}\?|\b(?:too|be|is|are|have|has) (?:an? )?\?/;
/** A demand may have an unknown verb, and no more: "must spell out their return type". */
const ONLY_VERB = /^(?:[^?]*\b(?:must|should|always|we) )?\?(?: \?)? (?!(?:in|of|on|for|from) )[^?]*¤[^?]*$/;
/** "Named exports must be sorted" asks something else of them. */
const ASKS_MORE =
  /¤ \?|\? ¤|¤.*\b(?:must|should|needs?|is|are|ha(?:s|ve)|gets?)\b[^¤]*\?|^(?!use|always|prefer)[^¤]*\?[^¤]*\b(?:in|of|on) /;
/** Other words could turn a demand for types or documents into one for those of other things. */
export const BROAD = /hint|annotat|doc|comment|\btype[sd]?\b(?! assertion)/i;
const TURNING =
  /\b(?:minimi[sz]|limit|reduc|drop|delet|disabl|ignor|over|abus|misus|spar|rare|seldom|stop|less|few|excess|needless|unnecess|redundan|describ|explain|mention|updat|simplif|shorten|test)|ly\b/i;

export function readLoosely(sentence: string, wording: Wording): Demand | undefined {
  if (sentence.split(" ").length > MOST_WORDS || isLifted(sentence)) return undefined;
  const noes = countNegations(sentence);
  const [best] = topicsOf(wording)
    .flatMap((topic) => keysHeld(sentence, topic, noes).map((held) => ({ topic, ...held })))
    .filter(({ rest }) => !SAYS_MORE.test(rest.replace(/, (?=not|never)|(?<=¤),? (?:and |or )?(?=¤)/g, " ")))
    .sort((a, b) => a.unknown.length - b.unknown.length);
  const gist = best && readGist(best, sentence);
  return best?.isDistinct ? (gist ?? readNames(sentence, wording)) : (readNames(sentence, wording) ?? gist);
}

function readGist(
  { topic, shape, unknown, isDistinct }: Held & { topic: Topic },
  sentence: string,
): Demand | undefined {
  const isBan = isNegative(sentence);
  const demand = readingOf(topic)?.demand;
  const isMild = unknown.length <= 3 && !TURNING.test(unknown.join(" "));
  const isPlain = isDistinct && isMild && !NARROWED.test(shape);
  // "Use this or that" leaves a choice.
  if (!isBan && / or /.test(masked(sentence))) return undefined;
  if (!isBan && isPlain && ONLY_VERB.test(shape)) return demand;
  if (!isBan && (!isDistinct || !isMild || ASKS_MORE.test(shape) || BROAD.test(sentence))) return undefined;
  // A lone word straight after "do not" may be any verb.
  if (!isDistinct && /\b(?:not|never) ¤ [^¤]*$/.test(shape)) return undefined;
  return isPlain && isBan ? demand : demand && withProviso(demand, OTHER_WORDS);
}

function readNames(sentence: string, wording: Wording): Demand | undefined {
  const plain = masked(sentence).replace(/`(?:,? (?:or|and) |, | ?\/ ?)`/g, "");
  const [before = "", ...others] = plain.split("`");
  const isBan =
    countNegations(sentence) === 1 && !SAYS_MORE.test(plain) && !/\b(?:need|required)/.test(plain);
  if (!isBan || others.length !== 2 || !USES.test(before)) return undefined;
  const bans = (sentence.match(/`[^`]*`/g) ?? []).map((span) => `Do not use ${span}`);
  const demand = joined(
    "all",
    bans.map((ban) => readTopic(ban, wording)?.demand ?? readByName(ban, wording)),
  );
  return demand && withProviso(demand, OTHER_WORDS);
}
