/** From a plain clause to the rule of a topic: one of the language's, or one that all languages share. */
import type { Wording } from "../../../languages/parts/checks.js";
import type { Topic } from "../../../languages/parts/house-rules.js";
import { comment, FUNCTIONS, nested, select } from "../../../languages/shared/probes.js";
import { joined } from "../demand.js";
import { recognise } from "../recognise.js";
import { limitIn } from "./amounts.js";
import { saysBan, saysContrast, saysDemand } from "./phrases.js";
import type { Reading } from "./reading.js";

const NOTE = "comment|note|marker|tag|leftover|stray|unresolved|lingering|finished|merged|submitted";

const TODO =
  "comment|reference|link|mention|name|cite|number|id|tracking|tracker|associated|accompanied|attached|corresponding|point|jira|github|url";
const TICKET = "ticket|issue|link|jira|bug";
const OWNER = "owner|author|username|assignee";
const BARE_TODO = comment(/\bTODO\b:?[a-z ,.']*$/);
const TEXT = "[type=/^(?:(?:interpreted_|raw_|template_)?string(?:_literal)?|jsx_text)$/]";

// biome-ignore format: a table
const SHARED: Topic[] = [
  ...["TODO", "FIXME", "XXX", "HACK"].map((mark) => ({
    name: `a ${mark} comment`,
    // "No hacks" is not about comments.
    ban: mark === "HACK" ? "hack & comment|marker" : mark,
    also: NOTE,
    breaks: comment(new RegExp(`\\b${mark}\\b|^\\W*${mark}\\s*[:(]`)),
    doubts: comment(new RegExp(`^\\W*${mark}\\b`, "i")),
  })),
  { name: "a TODO with no ticket", want: `todo & ${TICKET}`, also: `${TODO}|${TICKET}|or`, breaks: BARE_TODO, doubts: comment(/\bTODO\b(?!.*(?:[A-Z]-\d|#\d|https?:))/) },
  { name: "a TODO with no owner", want: `todo & ${OWNER}`, also: TODO, breaks: BARE_TODO, doubts: comment(/\bTODO\b(?!\(@?[a-z.]+\))/) },
  { name: "a TODO with no owner or ticket", want: `todo & ${OWNER}|name & or & ${TICKET}`, also: TODO, breaks: BARE_TODO, doubts: comment(/\bTODO\b(?!\(.+\)|.*(?:[A-Z]-\d|#\d|https?:))/) },
  { name: "an emoji", ban: "emoji", also: "comment|string|log|message|output|or|and", breaks: [...comment(/\p{Emoji_Presentation}/u), ...select(`${TEXT}[text=/\\p{Emoji_Presentation}/u]`)], doubts: [...comment(/\p{Extended_Pictographic}/u), ...select(`${TEXT}[text=/\\p{Extended_Pictographic}/u]`)] },
  { name: "a URL in the code", ban: "hard code & url|endpoint", also: "api|base", remedy: "env|environment|config|setting", breaks: select(`:matches(arguments, argument_list) > ${TEXT}[text=/^\\w?.https?:..\\w/]`), doubts: select(`${TEXT}[text=/https?:/]`) },
  { name: "an absolute path in the code", ban: "hard code & path", also: "absolute", breaks: select(`${TEXT}[text=/^\\w?.(?:\\x2f(?:home|tmp|var|etc|usr|opt|Users|mnt|srv)\\x2f|[A-Z]:[\\x2f\\\\])/]`), doubts: select(`${TEXT}[text=/^\\S*(?:\\x2f|\\.\\w{2,4}.$)/]:not([type=/^import|^export/] *)`) },
  { name: "SELECT *", ban: "select [*]", also: "sql|query|queries", remedy: "column", breaks: select(`${TEXT}[text=/\\bselect\\s+\\*\\s+from\\b/i]`) },
  { limit: "nested loop|loop nesting|nest loop", also: "level|deep|depth", upTo: (most) => ({ name: `loops nested over ${most} deep`, breaks: select(nested("[type=/^(?:for|for_in|while|do)_statement$/]", most)) }) },
  { limit: "class & method", upTo: (most) => ({ name: `a class of over ${most} methods`, breaks: [{ select: "[type=/^class_de/]", holding: { select: "[type=/^(?:function|method)_de/]:not([type=/^(?:function|method)_de/] *)", least: most + 1 } }] }) },
  { want: "one class per (?:file|module)", means: "max-classes: 1" },
  { name: "a comment", ban: "comments", breaks: comment(/^(?!#!)\s*(?:#|\/[/*])/) },
  {
    limit: "line & char|character|col|column|length|width || column",
    also: "char|character|col|column|length|width|wide|line|break|format",
    means: "max-line-length: #",
  },
  {
    limit: `${FUNCTIONS} & line|loc`,
    also: "body|bodies|length|size|and|or|short|small|single|individual|span|run|grow|focused",
    means: "max-function-lines: #",
  },
  {
    limit: "parameter|param|argument|arg",
    also: `${FUNCTIONS}|and|or|take|taking|accept|signature|list|count|number|pass|receive|positional`,
    means: "max-parameters: #",
  },
  { limit: "file|module & line|loc", also: "length|size|single|grow|small|short", means: "max-lines: #" },
];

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

export function readContrast(good: string, bad: string, wording: Wording): Reading | undefined {
  const topic = topicsOf(wording).find((each) => saysContrast(good, bad, each));
  return topic && readingOf(topic);
}
