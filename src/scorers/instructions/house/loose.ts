/**
 * Bans with words that nothing here knows. Code without the banned thing follows such a ban, whatever those words
 * narrow it to. So the reading has a proviso, and code with the thing goes to the judge.
 */
import type { Wording } from "../../../languages/parts/checks.js";
import { type Demand, joined, withProviso } from "../demand.js";
import { readByName } from "./by-name.js";
import { countNegations, holdsBan, masked } from "./phrases.js";
import { readingOf, readTopic, topicsOf } from "./topics.js";

/** With these, the sentence may lift the ban, ask for the thing, or ban a second one. */
const SAYS_MORE =
  /[,;:()/\d]|\b(?:and|n?or|but|without|instead|rather|than|unless|except|only|omit|skip|forget|miss|lack|remov|replac|bypass|reimplement|reinvent|avoid(?<!^avoid)|need|required|fine|ok|allowed|optional|afraid|hesitate|comments?(?= \w+ing)|docstring|as (?:\w+ ){0,2}name)/i;
/** Straight before a name, these say that it is the banned thing. */
const USES =
  /^(?:no|avoid|(?:do not|never|must not) (?:use|call|invoke|import|access|touch|read|leave))(?: (?!outside|beyond|inside|in |from|besides|to )\w+){0,2} $|\b(?:with|via|using|by calling) $|^(?:the )?$/i;
const MOST_WORDS = 16;

export function readLoosely(sentence: string, wording: Wording): Demand | undefined {
  const shape = masked(sentence);
  const plain = shape.replace(/`(?:,? (?:or|and) |, | ?\/ ?)`/g, "");
  if (countNegations(sentence) !== 1 || SAYS_MORE.test(plain) || shape.split(" ").length > MOST_WORDS)
    return undefined;
  const spans = sentence.match(/`[^`]*`/g) ?? [];
  const topic = spans.length > 1 ? undefined : topicsOf(wording).find((each) => holdsBan(sentence, each));
  const demand = readNames(spans, plain, wording) ?? (topic && readingOf(topic)?.demand);
  return demand && withProviso(demand, "the rule's other words");
}

function readNames(spans: string[], plain: string, wording: Wording): Demand | undefined {
  if (plain.split("`").length !== 3 || !USES.test(plain.slice(0, plain.indexOf("`")))) return undefined;
  const bans = spans.map((span) => `Do not use ${span}`);
  return joined(
    "all",
    bans.map((ban) => readTopic(ban, wording)?.demand ?? readByName(ban, wording)),
  );
}
