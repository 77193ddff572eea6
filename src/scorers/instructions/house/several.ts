/** Rules of several sentences or clauses. */
import { rulesOf } from "../demand.js";
import { isNegative, masked, mentions } from "./phrases.js";
import { withNouns } from "./pointers.js";
import { both, isBan, type PartReader, type Reading, under } from "./reading.js";
import { type Part, partsOf, roleOf } from "./sentences.js";
import { readContrast } from "./topics.js";

/** After a rule may come another, a remedy, a reason or an exception. */
export function readSentences(reader: PartReader, text: string): Reading | undefined {
  const [{ words: head }, ...others] = partsOf(text) as [Part, ...Part[]];
  const [second] = others;
  if (!second) return undefined;
  const first = reader.read(head);
  const paired = others.length === 1 ? pairOf(reader, head, second.words, first) : undefined;
  const rest = text.slice(second.start);
  if (paired) return paired;
  if (!first)
    return (
      afterLead(reader, head, second, rest) ??
      (others.length === 1 && /^, so/.test(second.joint) ? withPronoun(reader, rest, head) : undefined) ??
      (/^,|^$/.test(second.joint) ? undefined : afterOrder(reader, head, rest))
    );

  const isAfterBan = isNegative(head) || first.topic?.limit !== undefined || /\d/.test(head);
  const parts = [first.demand];
  const isNarrow = rulesOf(first.demand).some(({ proviso }) => proviso);
  const excuses: string[] = [];
  for (const part of others) {
    const { words } = part;
    const role = roleOf(part, isAfterBan);
    const read = reader.read(words) ?? withPronoun(reader, words, head);
    const own = role === "remark" && read?.isLoose ? undefined : read;
    // A remedy may be a rule too, as in "no `any`; use return types", unless it is the known one.
    const isRemedy =
      isAfterBan &&
      !isNegative(words) &&
      (mentions(words, first.topic?.remedy) || (role === "remark" && (!own?.topic || isNarrow)));
    if (own && !isRemedy) parts.push(own.demand);
    else if (role === "unclear") return undefined;
    else if (role === "excuse") excuses.push(words);
    else if (role === "demand" && !isRemedy) parts.push({ kind: "unread", words });
  }
  const all = both(parts, first.topic);
  return all && excuses.length > 0 ? under(all, excuses.join("; ")) : all;
}

/** "No this; use that" and "use that; no this" are contrasts too. */
function pairOf(
  reader: PartReader,
  head: string,
  second: string,
  first: Reading | undefined,
): Reading | undefined {
  if (isNegative(head) === isNegative(second)) return undefined;
  const [good, ban] = isNegative(head) ? [second, head] : [head, second];
  const paired = readContrast(
    good.replace(/ instead$/, ""),
    ban.replace(/^(?:no|not|never|do not|avoid) /i, ""),
    reader.wording,
  );
  if (paired || ban === head || isBan(first)) return paired;
  const banned = reader.whole(ban);
  const isRemedy =
    mentions(good, banned?.topic?.remedy) || (!banned?.topic && /^use \S+(?: for .*)?$/i.test(good));
  return isRemedy ? banned : undefined;
}

/** Before a colon or a dash stands either a saying that the rest spells out, or a few words that may be a scope. */
function afterLead(reader: PartReader, lead: string, { joint }: Part, rest: string): Reading | undefined {
  if (!/^[:—–-]/.test(joint) || roleOf({ words: lead, joint }, false) === "excuse") return undefined;
  // What a number counts may be said in the lead.
  const counted = /\d/.test(rest)
    ? /\b(?:function|method|file|line|class|comment|docstring|test|nesting|interface)/i.exec(lead)?.[0]
    : undefined;
  const isSaying =
    (lead.split(" ").length > 3 || isNegative(lead)) &&
    !/\b(?:in|inside|for|when|if|within|tests?)\b/i.test(lead);
  const found = counted ? reader.topic(`${counted}: ${rest}`) : reader.read(rest);
  if (!isBan(found) || /^(?:bad|wrong|examples?)\b/i.test(lead) || (isNegative(lead) && !isNegative(rest)))
    return undefined;
  // Two names and no verb are an example.
  if (!found.topic && /^`[^`]*`,? not `/.test(rest)) return undefined;
  if (isSaying || (counted && found.topic)) return found;
  return isNegative(rest) || found.topic?.over ? under(found, lead) : undefined;
}

/** What stands before a ban is the way to do without the thing, or else a rule of its own. */
function afterOrder(reader: PartReader, order: string, rest: string): Reading | undefined {
  const found =
    isNegative(rest) && roleOf({ words: order, joint: "" }, false) !== "excuse"
      ? reader.read(rest)
      : undefined;
  if (!isBan(found) || /\b(?:in|inside|for|when|if|tests?)\b/i.test(masked(order))) return undefined;
  const isRemedy =
    !isNegative(order) &&
    (mentions(order, found.topic?.remedy) || /\bdirectly\b/.test(rest) || /^use /i.test(order));
  return isRemedy ? found : both([found.demand, { kind: "unread", words: order }]);
}

function withPronoun(reader: PartReader, words: string, before: string): Reading | undefined {
  return withNouns(words, before)
    .map((each) => reader.topic(each))
    .find(Boolean);
}
