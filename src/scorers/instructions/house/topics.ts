/** From a plain clause to the rule of a topic: one of the language's, or one that all languages share. */
import type { Wording } from "../../../languages/parts/checks.js";
import type { Topic } from "../../../languages/parts/house-rules.js";
import { comment, FUNCTIONS } from "../../../languages/shared/probes.js";
import { type Demand, joined } from "../demand.js";
import { recognise } from "../recognise.js";
import { limitIn, masked, saysBan, saysContrast, saysDemand } from "./phrases.js";

const NOTE = "comment|note|marker|tag|leftover|stray|unresolved|lingering|finished|merged|submitted";

const SHARED: Topic[] = [
  ...["TODO", "FIXME", "XXX", "HACK"].map((mark) => ({
    name: `a ${mark} comment`,
    // "No hacks" is not about comments.
    ban: mark === "HACK" ? "hack & comment|marker" : mark,
    also: NOTE,
    breaks: comment(new RegExp(`\\b${mark}\\b|^\\W*${mark}\\s*[:(]`)),
    doubts: comment(new RegExp(`^\\W*${mark}\\b`, "i")),
  })),
  {
    name: "a TODO with no owner or ticket",
    want: "todo & ticket|issue|owner|author|link|jira",
    also: "comment|reference|referencing|link|linked|mention|name|cite|number|id|tracking|associated|or|ticket|issue",
    breaks: comment(/\bTODO\b:?[a-z ,.']*$/),
    doubts: comment(/\bTODO\b/),
  },
  { name: "a comment", ban: "comments", breaks: comment(/^(?!#!)\s*(?:#|\/[/*])/) },
  {
    limit: "line & char|character|col|column|length|width || column",
    also: "char|character|col|column|length|width|wide|line",
    means: "max-line-length: #",
  },
  {
    limit: `${FUNCTIONS} & line|loc`,
    also: "body|bodies|length|size|and|or|short|small|single|individual|span|run|grow",
    means: "max-function-lines: #",
  },
  {
    limit: "parameter|param|argument|arg",
    also: `${FUNCTIONS}|and|or|take|taking|accept|signature|list|count|number`,
    means: "max-parameters: #",
  },
  { limit: "file|module & line|loc", also: "length|size|single|grow", means: "max-lines: #" },
];

export interface Reading {
  demand: Demand;
  topic?: Topic;
}

export function topicsOf({ topics = [] }: Wording): Topic[] {
  return [...topics, ...SHARED];
}

export function readingOf(topic: Topic, most = 0): Reading | undefined {
  if ("means" in topic) {
    const parts = topic.means.replace("#", String(most)).split("; ");
    const demand = joined(
      "all",
      parts.map((part) => recognise(part)),
    );
    return demand && { demand, topic };
  }
  const { name, breaks, doubts, needsWhole } = "upTo" in topic ? topic.upTo(most) : topic;
  return { demand: { kind: "search", name, breaks, doubts, needsWhole }, topic };
}

export function readTopic(clause: string, wording: Wording): Reading | undefined {
  for (const topic of topicsOf(wording)) {
    const most = limitIn(clause, topic);
    if (most !== undefined || saysBan(clause, topic) || saysDemand(clause, topic))
      return readingOf(topic, most);
  }
  return undefined;
}

const PREDICATE = "(?:must|should|needs?|ha(?:s|ve)|takes?|gets?|requires?)";
/** These may ask for the subject to be there, or go on to another. */
const BEYOND =
  /\b(?:used|preferred|written|added|provided|exists?|replace|instead|rather|over)\b|[;:—]|[.,] (?:and |or )?\w+ \w|\band\b.* (?:must|should|never|no|use)\b/i;

/** Whatever a rule asks of every goroutine, code with none follows it. */
export function readSubject(sentence: string, { subjects = [] }: Wording): Reading | undefined {
  const [, noun] =
    new RegExp(`^(?:(?:every|each|all|any|an?) )?(.+?) ${PREDICATE} `, "i").exec(sentence) ?? [];
  if (noun === undefined || BEYOND.test(masked(sentence))) return undefined;
  const subject = subjects.find(({ words }) => saysDemand(noun, { want: words }));
  return subject && { demand: { kind: "search", name: subject.name, breaks: [], doubts: subject.found } };
}

export function readContrast(good: string, bad: string, wording: Wording): Reading | undefined {
  const topic = topicsOf(wording).find((each) => saysContrast(good, bad, each));
  return topic && readingOf(topic);
}
