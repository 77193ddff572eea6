/** Reads a rule as teams write them: with a remedy, a reason, a proviso, or a second rule in the same line. */
import type { Wording } from "../../../languages/parts/checks.js";
import { type Demand, isOffence, joined, rulesOf, withProviso } from "../demand.js";
import { LONGEST_RULE, recognise } from "../recognise.js";
import { partsByStyle } from "../wording/naming.js";
import { sentenceOfShortForm, splitShortForm } from "../wording/short-form.js";
import { EXCUSING, narrowings, normalised, withoutAsides } from "./asides.js";
import { readByName } from "./by-name.js";
import { readNamedRule } from "./named-rules.js";
import { isNegative, masked, mentions } from "./phrases.js";
import { readList } from "./shared-words.js";
import { type Reading, readContrast, readSubject, readTopic } from "./topics.js";

/** The search for a reading grows quickly with a sentence's length. */
const LONGEST_SEARCHED = 300;
const MOST_KEPT = 5000;
const CONTRAST =
  /,? (?:instead of|rather than|in place of|in preference to|and not|and never|but not|but never) |(?<!\b(?:do|does|must|should|is|are|shall))(?:,| —| –| -|;)? (?:not|never) (?!counting|even)|(?<=^(?:always )?(?:prefer|favou?r) .+) (?:over|to) /i;
const BREAK =
  /(?<!\b(?:e\.g|i\.e|etc|vs))[.;:!] | ?[—–] ?| --? | (?:->|→) |, (?=(?:use|prefer|always|return|raise|throw|they|it)\b)/gi;
const REMEDY =
  /^(?:(?:always|just|we) )?(?:use|prefer|return|raise|throw|catch|log|go through|inject|open|file|name|extract|narrow|import|call|wrap|handle|default to|delete|remove|move|read|load|pass|replace|be explicit|list|fix|check|model|rely)\b|\binstead$/i;
const REASON =
  /^(?:they|it|it's|its|this|these|that|that's|git|because|we have|we've|ever$|no exceptions$|(?:`x*`|and|or|not|etc|[ ,/])+$)/i;

const kept = new WeakMap<Wording, Map<string, Demand | undefined>>();
const NO_WORDING: Wording = {};

/** Every sample has the same rules, so readings are kept. */
export function readHouseRule(text: string, wording: Wording = NO_WORDING): Demand | undefined {
  const known = kept.get(wording) ?? new Map<string, Demand | undefined>();
  kept.set(wording, known);
  if (known.size > MOST_KEPT) known.clear();
  if (!known.has(text)) known.set(text, readAfresh(text, wording));
  return known.get(text);
}

function readAfresh(text: string, wording: Wording): Demand | undefined {
  if (text.length > LONGEST_RULE) return undefined;
  const named = readNamedRule(text);
  if (named) return typeof named === "string" ? undefined : named;
  const plain = recognise(text, wording);
  const isKeyed = splitShortForm(text) && sentenceOfShortForm(text);
  // What must be defined, and how, has exact wordings, whose lists are not to be taken apart.
  const isExact = plain && rulesOf(plain).every((rule) => "name" in rule && rule.kind !== "library-function");
  if (isExact || text.length > LONGEST_SEARCHED) return plain;
  const sentence = normalised(isKeyed || text);
  return (isKeyed && plain?.kind === "keyword" ? plain : new Reader(wording).read(sentence)?.demand) ?? plain;
}

class Reader {
  private readonly clauses = new Map<string, Reading | undefined>();

  constructor(private readonly wording: Wording) {}

  read(text: string): Reading | undefined {
    const shorter = withoutAsides(text);
    return (
      this.clause(text, { isTopic: true }) ??
      (shorter === text ? undefined : this.read(shorter)) ??
      this.sentences(text) ??
      this.whole(text) ??
      this.narrowed(text) ??
      readSubject(text, this.wording)
    );
  }

  private whole(text: string): Reading | undefined {
    const found = this.clause(text, { isTopic: true }) ?? this.contrast(text);
    if (found) return found;
    const styled = partsByStyle(text);
    const demand = styled
      ? joined(
          "all",
          styled.map((part) => this.whole(part)?.demand),
        )
      : readList(text, (item) => (this.clause(item) ?? this.contrast(item))?.demand);
    return demand ? { demand } : this.clause(text);
  }

  private clause(text: string, { isTopic = false } = {}): Reading | undefined {
    if (!this.clauses.has(text)) this.clauses.set(text, readTopic(text, this.wording));
    const found = this.clauses.get(text);
    if (found || isTopic) return found;
    const demand = readByName(text, this.wording) ?? recognise(text, this.wording);
    return demand && { demand };
  }

  /** "Use this, not that" bans that. */
  private contrast(text: string): Reading | undefined {
    const { 0: joint, index = 0 } = CONTRAST.exec(masked(text)) ?? {};
    if (!joint) return undefined;
    const [good, bad] = [text.slice(0, index), text.slice(index + joint.length)];
    if (isNegative(good) || (/^ (?:not|never) $/.test(joint) && !/^(?:use|prefer|always) /i.test(good)))
      return undefined;
    return this.inPlaceOf(good, bad, /^(?:always )?(?:prefer|favou?r) /i.test(good));
  }

  private inPlaceOf(good: string, bad: string, isSoft: boolean): Reading | undefined {
    const paired = readContrast(good, bad, this.wording);
    if (paired) return paired;
    const isOneClause = !/\b(?:and|but) (?!`)\w+ \w|[;,] \w+ \w+ \w/.test(masked(good));
    const verb = /^(?:always |only )?(raise|catch|throw|return|pass|import) /i.exec(good)?.[1] ?? "use";
    const thing = bad.replace(/^(?:use|using) /, "");
    const banned = isOneClause
      ? (this.whole(`Do not ${verb} ${thing}`) ?? this.clause(`No ${thing}`, { isTopic: true }))
      : undefined;
    if (!banned || !rulesOf(banned.demand).every(isOffence)) return undefined;
    const { topic, demand } = banned;
    const isKnownPair =
      mentions(good, topic?.remedy) || this.clause(good, { isTopic: true })?.topic === (topic ?? null);
    // The good thing may be a kind of the bad one, as `for…of` is a `for`.
    const overlaps =
      !topic &&
      (good.includes(bad.replace(/[`()]/g, "").split(" ")[0] ?? "") ||
        rulesOf(demand).some(({ kind }) => kind === "statement" || kind === "data-structure"));
    const isOnlyFor = / (?:for|when|in|to|with|on|if|where) (?!`)/.exec(masked(good));
    const isDoubtful = overlaps || (!isKnownPair && (isOnlyFor || (isSoft && demand.kind !== "imports")));
    return isDoubtful ? this.under(banned, `where "${good}" applies`) : banned;
  }

  private under({ demand, topic }: Reading, proviso: string): Reading | undefined {
    const narrowed = withProviso(demand, proviso);
    return narrowed && { demand: narrowed, topic };
  }

  private narrowed(text: string): Reading | undefined {
    for (const { clause, proviso, isException } of narrowings(text)) {
      const isOpenToScope =
        isException || isNegative(clause) || CONTRAST.test(masked(clause)) || /\d/.test(clause);
      const found = isOpenToScope ? this.whole(clause) : undefined;
      if (found) return this.under(found, proviso);
    }
    return undefined;
  }

  /** After a rule may come another, a remedy, a reason or an exception. */
  private sentences(text: string): Reading | undefined {
    const breaks = [...masked(text).matchAll(BREAK)];
    if (breaks.length === 0) return undefined;
    const [head = "", ...others] = [undefined, ...breaks].map((each, at) =>
      text.slice(each ? each.index + each[0].length : 0, breaks[at]?.index),
    );
    const [second = ""] = others;
    const first = this.read(head);
    const paired = others.length === 1 ? this.pairOf(head, second, first) : undefined;
    if (paired || !first) return paired;

    const parts = [first.demand];
    const provisos: string[] = [];
    for (const [at, other] of others.entries()) {
      const shape = masked(other);
      const own = this.read(other);
      const isRemedy =
        (isNegative(head) || first.topic?.limit !== undefined) &&
        !isNegative(other) &&
        (mentions(other, first.topic?.remedy) ||
          (breaks[at]?.[0] === ". " ? /^(?:use|prefer) |instead$/i : REMEDY).test(shape));
      // A remedy may be a rule too, as in "no `any`; use return types", unless it is the known one.
      const isKnown = isRemedy && (mentions(other, first.topic?.remedy) || !own?.topic);
      const isRule = own && !isKnown;
      if (isRule) parts.push(own.demand);
      else if (EXCUSING.test(isRemedy ? shape.replace(/\b(?:if|when|where|only|can)\b/g, "") : shape))
        provisos.push(other);
      else if (!isRemedy && !REASON.test(shape)) parts.push({ kind: "unread", words: other });
    }
    const demand = joined("all", parts);
    if (!demand || provisos.length === 0) return demand && { demand, topic: first.topic };
    // What excuses may also demand, so that such a rule is followed only by the judge's word.
    const isOnlyExcuse = provisos.every(
      (words) => !/\b(?:must|should|use|always|never|needs?)\b|\d/i.test(words),
    );
    return isOnlyExcuse ? this.under({ demand }, provisos.join("; ")) : undefined;
  }

  /** "No this; use that" and "use that; no this" are contrasts too. */
  private pairOf(head: string, second: string, first: Reading | undefined): Reading | undefined {
    if (isNegative(head) === isNegative(second)) return undefined;
    const [good, ban] = isNegative(head) ? [second, head] : [head, second];
    const bad = ban.replace(/^(?:no|not|never|do not|avoid) /i, "");
    const paired = readContrast(good.replace(/ instead$/, ""), bad, this.wording);
    if (paired || ban === head || (first && rulesOf(first.demand).every(isOffence))) return paired;
    const banned = this.whole(ban);
    const isRemedy =
      mentions(good, banned?.topic?.remedy) || (!banned?.topic && /^use \S+(?: for .*)?$/i.test(good));
    return isRemedy ? banned : undefined;
  }
}
