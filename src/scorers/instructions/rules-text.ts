/** The rules in plain text or Markdown: one for each line or list item. */
import { isNamingKey } from "./house/named-rules.js";
import { KEYS, splitShortForm } from "./wording/short-form.js";

const ITEM = /^(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const NO_RULE = /^(#(?!include|define|pragma)|\/\/|<!--.*-->$|[-=*_]{3,}$)/;
/** A line that only announces a list. Any other, such as "Do not use:" or "In tests:", is part of each item. */
const ANNOUNCEMENT =
  /^(?!(in|for|when|if|unless|do not|don't|never)\b).*\b(rules|instructions|guidelines|conventions|requirements|constraints)\b|^(style|naming|general|structure):$/i;
const HEADING = /^#{1,6} /;
/** A heading that turns the items under it into bans. */
const BAN_HEADING =
  /^#+ ((?:do not|don't|never)(?: use| import| call)?|avoid|forbidden|banned|prohibited|not allowed):?$/i;

interface Entry {
  text: string;
  line: number;
  indent: number;
  isItem: boolean;
  /** It is no rule, and ends the list before it. */
  isHeading?: boolean;
}

export function rulesInText(text: string): { text: string; line: number }[] {
  const entries = entriesIn(text);
  const leads: Entry[] = [];
  return entries.flatMap((entry, at) => {
    while (leads.length > 0 && !isUnder(entry, leads.at(-1) as Entry)) leads.pop();
    const next = entries[at + 1];
    if (entry.text.endsWith(":") && next && isUnder(next, entry)) {
      leads.push(entry);
      return [];
    }
    if (entry.isHeading) return [];
    const starts = leads.map(({ text }) => text).filter((lead) => isKey(lead) || !ANNOUNCEMENT.test(lead));
    return [{ text: [...starts, entry.text].join(" "), line: entry.line }];
  });
}

function isKey(lead: string): boolean {
  return Object.hasOwn(KEYS, splitShortForm(lead)?.key ?? "") || isNamingKey(lead.slice(0, -1));
}

function isUnder(entry: Entry, lead: Entry): boolean {
  return entry.isItem && (!lead.isItem || entry.indent > lead.indent);
}

/** One `#` straight after an item or its lead comments on the list, and does not end it. */
function isComment(lines: string[], at: number): boolean {
  return lines[at]?.startsWith("# ") === true && /^\s*[-*+\d]|:\s*$/.test(lines[at - 1] ?? "");
}

/** An item's wrapped lines, and a fenced example, belong to the rule before them. */
function entriesIn(text: string): Entry[] {
  const entries: Entry[] = [];
  let isFenced = false;
  const lines = text.split("\n");
  for (const [at, line] of lines.entries()) {
    const words = line.trim();
    const indent = line.search(/\S/);
    const last = entries.at(-1);
    const isFence = /^(```|~~~)[^`]*$/.test(words);
    if (isFence) isFenced = !isFenced;
    if (last && (isFence || isFenced)) last.text += `\n${line}`;
    else if (HEADING.test(line) && !isComment(lines, at)) {
      const ban = BAN_HEADING.exec(words)?.[1];
      entries.push({ text: ban ? `${ban}:` : "", line: at + 1, indent, isItem: false, isHeading: true });
    } else if (words === "" || isFence || NO_RULE.test(words)) continue;
    else if (last?.isItem && indent > last.indent && !ITEM.test(words)) last.text += ` ${words}`;
    else entries.push({ text: words.replace(ITEM, ""), line: at + 1, indent, isItem: ITEM.test(words) });
  }
  return entries;
}
