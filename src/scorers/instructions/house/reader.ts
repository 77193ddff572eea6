/** Takes a rule apart until each piece is a topic, a name or a plain sentence. */
import type { Wording } from "../../../languages/parts/checks.js";
import { type Demand, isOffence, joined, rulesOf, withProviso } from "../demand.js";
import { recognise } from "../recognise.js";
import { partsByStyle } from "../wording/naming.js";
import { narrowings, withoutAsides } from "./asides.js";
import { readByName } from "./by-name.js";
import { readLoosely } from "./loose.js";
import { isNegative, masked, mentions } from "./phrases.js";
import { type Part, partsOf, roleOf } from "./sentences.js";
import { readList } from "./shared-words.js";
import { readSubject } from "./subjects.js";
import { type Reading, readContrast, readTopic } from "./topics.js";

const CONTRAST =
  /,? (?:instead of|rather than|in place of|in preference to|(?:and|but) (?:not|never)) |(?<!\b(?:do|does|must|should|is|are|shall))(?:,| —| –| -|;)? (?:not|never) (?!counting|even)|, no |(?<=^(?:always |we )?(?:prefer|favou?r) .+) (?:over|to) /i;

const isBan = (reading: Reading | undefined): reading is Reading =>
  reading !== undefined && rulesOf(reading.demand).every(isOffence);

function under({ demand, topic }: Reading, proviso: string): Reading | undefined {
  const narrowed = withProviso(demand, proviso);
  return narrowed && { demand: narrowed, topic };
}

function both(parts: (Demand | undefined)[], topic?: Reading["topic"]): Reading | undefined {
  const demand = joined("all", parts);
  return demand && { demand, topic };
}

export class Reader {
  private readonly topics = new Map<string, Reading | undefined>();

  constructor(private readonly wording: Wording) {}

  read(text: string): Reading | undefined {
    const shorter = withoutAsides(text);
    return (
      this.topic(text) ??
      (shorter === text ? undefined : this.read(shorter)) ??
      this.sentences(text) ??
      this.whole(text) ??
      this.spelledOut(text) ??
      this.narrowed(text) ??
      both([readLoosely(text, this.wording) ?? readSubject(text, this.wording)])
    );
  }

  private topic(text: string): Reading | undefined {
    if (!this.topics.has(text)) this.topics.set(text, readTopic(text, this.wording));
    return this.topics.get(text);
  }

  private clause(text: string): Reading | undefined {
    return this.topic(text) ?? both([readByName(text, this.wording) ?? recognise(text, this.wording)]);
  }

  private whole(text: string): Reading | undefined {
    const found = this.topic(text) ?? this.contrast(text);
    if (found) return found;
    const styled = partsByStyle(text);
    const listed = styled
      ? styled.map((part) => this.whole(part)?.demand)
      : [readList(text, (item) => (this.clause(item) ?? this.contrast(item))?.demand)];
    return both(listed) ?? this.clause(text);
  }

  /** "Use this, not that" bans that. */
  private contrast(text: string): Reading | undefined {
    const { 0: joint, index = 0 } = CONTRAST.exec(masked(text)) ?? {};
    const [good, bad] = [text.slice(0, index), text.slice(index + (joint?.length ?? 0))];
    if (
      !joint ||
      isNegative(good) ||
      (/^ (?:not|never) $/.test(joint) && !/^(?:use|prefer|always) /i.test(good))
    )
      return undefined;
    const paired = readContrast(good, bad, this.wording);
    if (paired) return paired;
    const wanted = this.topic(good);
    const alternative = wanted?.topic?.over?.[1].split(/ & | \|\| /)[0];
    const banned = this.banned(good, bad);
    if (mentions(bad, alternative) && !banned?.topic) return wanted;
    const maySayMore = /and|never|, no $/.test(joint);
    if (!banned) return maySayMore || bad.includes("`") ? undefined : wanted;
    const { topic, demand } = banned;
    if (mentions(good, topic?.remedy) || (topic && wanted?.topic === topic)) return banned;
    const hasScope = / (?:for|when|in|to|with|on|if|where) (?!`)/.test(
      masked(good).replace(/^(?:stick|reach|opt|go) \w+/i, ""),
    );
    if (wanted) return both([wanted.demand, hasScope && !topic ? withProviso(demand, good) : demand]);
    if (/and|, no $/.test(joint)) return undefined;
    // The good thing may be a kind of the bad one, as `for…of` is a `for`.
    const overlaps =
      !topic &&
      (good.split(/[^\w.]+|\.{2,}/).includes(bad.replace(/[`()]/g, "").split(" ")[0] ?? "") ||
        rulesOf(demand).some(({ kind }) => kind === "statement" || kind === "data-structure"));
    // Quoted code says where it applies.
    const isQuoted = !topic && demand.kind === "search" && /\w/.test(bad.replace(/`[a-z]`|\b[a-z]\b/g, ""));
    return !isQuoted && (overlaps || hasScope) ? under(banned, good) : banned;
  }

  private banned(good: string, bad: string): Reading | undefined {
    if (/\b(?:and|but) (?!`)\w+ \w|[;,] \w+ \w+ \w/.test(masked(good))) return undefined;
    const verb = /^(?:always |only )?(raise|catch|throw|return|pass|import) /i.exec(good)?.[1] ?? "use";
    const thing = bad.replace(/^(?:use|using) /, "");
    const ban = `Do not ${verb} ${thing}`;
    const found =
      this.whole(ban) ??
      this.topic(`No ${thing}`) ??
      (/^`[^`]*`$/.test(thing) ? both([readLoosely(ban, this.wording)]) : undefined);
    return isBan(found) ? found : undefined;
  }

  /** "Do not silence errors with `x`" is about `x`, whatever else its words bring to mind. */
  private spelledOut(text: string): Reading | undefined {
    const hasMeans = /^(?:do not|never|no|avoid) [^`]+ (?:with|via|using) `[^`]+`$/i.test(text);
    return hasMeans ? both([readLoosely(text, this.wording)]) : undefined;
  }

  private narrowed(text: string): Reading | undefined {
    for (const { clause, proviso, isException } of narrowings(text)) {
      const isOpenToScope =
        isException || isNegative(clause) || CONTRAST.test(masked(clause)) || /\d/.test(clause);
      const found = isOpenToScope ? this.whole(clause) : this.topic(clause);
      // A topic that names what it replaces is a ban of that.
      if (found && (isOpenToScope || found.topic?.over)) return under(found, proviso);
    }
    return undefined;
  }

  /** After a rule may come another, a remedy, a reason or an exception. */
  private sentences(text: string): Reading | undefined {
    const [{ words: head }, ...others] = partsOf(text) as [Part, ...Part[]];
    const [second] = others;
    if (!second) return undefined;
    const first = this.read(head);
    const paired = others.length === 1 ? this.pairOf(head, second.words, first) : undefined;
    const rest = text.slice(second.start);
    if (paired || !first) return paired ?? this.afterLead(head, second, rest) ?? this.afterOrder(head, rest);

    const isAfterBan = isNegative(head) || first.topic?.limit !== undefined || /\d/.test(head);
    const parts = [first.demand];
    const isNarrow = rulesOf(first.demand).some(({ proviso }) => proviso);
    const excuses: string[] = [];
    for (const part of others) {
      const { words } = part;
      const role = roleOf(part, isAfterBan);
      const own = this.read(words);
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
  private pairOf(head: string, second: string, first: Reading | undefined): Reading | undefined {
    if (isNegative(head) === isNegative(second)) return undefined;
    const [good, ban] = isNegative(head) ? [second, head] : [head, second];
    const paired = readContrast(
      good.replace(/ instead$/, ""),
      ban.replace(/^(?:no|not|never|do not|avoid) /i, ""),
      this.wording,
    );
    if (paired || ban === head || isBan(first)) return paired;
    const banned = this.whole(ban);
    const isRemedy =
      mentions(good, banned?.topic?.remedy) || (!banned?.topic && /^use \S+(?: for .*)?$/i.test(good));
    return isRemedy ? banned : undefined;
  }

  /** Before a colon or a dash stands either a saying that the rest spells out, or a few words that may be a scope. */
  private afterLead(lead: string, { joint }: Part, rest: string): Reading | undefined {
    if (!/^[:—–-]/.test(joint) || roleOf({ words: lead, joint }, false) === "excuse") return undefined;
    // What a number counts may be said in the lead.
    const counted = /\d/.test(rest)
      ? /\b(?:function|method|file|line|class|comment|docstring|test)/i.exec(lead)?.[0]
      : undefined;
    const isSaying =
      (lead.split(" ").length > 3 || isNegative(lead)) &&
      !/\b(?:in|inside|for|when|if|within|tests?)\b/i.test(lead);
    const found = counted ? this.topic(`${counted}: ${rest}`) : this.read(rest);
    if (!isBan(found) || /^(?:bad|wrong|examples?)\b/i.test(lead) || (isNegative(lead) && !isNegative(rest)))
      return undefined;
    // Two names and no verb are an example.
    if (!found.topic && /^`[^`]*`,? not `/.test(rest)) return undefined;
    if (isSaying || (counted && found.topic)) return found;
    return isNegative(rest) || found.topic?.over ? under(found, lead) : undefined;
  }

  /** What stands before a ban is the way to do without the thing, or else a rule of its own. */
  private afterOrder(order: string, rest: string): Reading | undefined {
    const found =
      isNegative(rest) && roleOf({ words: order, joint: "" }, false) !== "excuse"
        ? this.read(rest)
        : undefined;
    if (!isBan(found) || /\b(?:in|inside|for|when|if|tests?)\b/i.test(masked(order))) return undefined;
    const isRemedy =
      !isNegative(order) && (mentions(order, found.topic?.remedy) || /\bdirectly\b/.test(rest));
    return isRemedy ? found : both([found.demand, { kind: "unread", words: order }]);
  }
}
