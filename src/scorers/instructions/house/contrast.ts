/** Rules that set one thing against another. */
import { rulesOf, withProviso } from "../demand.js";
import { isNegative, masked, mentions } from "./phrases.js";
import { both, isBan, type PartReader, type Reading, under } from "./reading.js";
import { readContrast } from "./topics.js";

export const CONTRAST =
  /,? (?:instead of|rather than|in place of|in preference to|(?:and|but) (?:not|never)) |(?<!\b(?:do|does|must|should|is|are|shall))(?:,| —| –| -|;)? (?:not|never) (?!counting|even)|, no |(?<=^(?:always |we )?(?:prefer|favou?r) .+) (?:over|to) |(?<=^(?:always |we )?(?:use|choose|pick) .+)(?<!iterat\w+|loop\w*) over /i;

/** "Use this, not that" bans that. */
export function readContrasted(reader: PartReader, text: string): Reading | undefined {
  const { 0: joint, index = 0 } = CONTRAST.exec(masked(text)) ?? {};
  const [good, bad] = [text.slice(0, index), text.slice(index + (joint?.length ?? 0))];
  if (
    !joint ||
    isNegative(good) ||
    (/^ (?:not|never) $/.test(joint) && !/^(?:use|prefer|always) /i.test(good))
  )
    return undefined;
  const paired = readContrast(good, bad, reader.wording);
  if (paired) return paired;
  const wanted = reader.topic(good);
  const alternative = wanted?.topic?.over?.[1].split(/ & | \|\| /)[0];
  const banned = banOf(reader, good, bad);
  if (mentions(bad, alternative) && !banned?.topic) return wanted;
  const maySayMore = /and|never|, no $/.test(joint);
  if (!banned) return maySayMore || bad.includes("`") ? undefined : wanted;
  const { topic, demand } = banned;
  // With no verb, two names of the same stem are an example, as in "`Name()`, not `GetName()`".
  const stem = /^(?:it is )?`(\w+)(?:\(\))?`$/i.exec(good)?.[1];
  if (!topic && stem && bad.toLowerCase().includes(stem.toLowerCase())) return undefined;
  const isRemedy = mentions(good, topic?.remedy) && !(wanted && /and|, no $/.test(joint));
  if (isRemedy || (topic && wanted?.topic === topic)) return banned;
  const hasScope = / (?:for|when|in|to|with|on|if|where) (?!`)/.test(
    masked(good).replace(/^(?:stick|reach|opt|go|wait|rely|depend) \w+/i, ""),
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

function banOf(reader: PartReader, good: string, bad: string): Reading | undefined {
  if (/\b(?:and|but) (?!`)\w+ \w|[;,] \w+ \w+ \w/.test(masked(good))) return undefined;
  const verb = /^(?:always |only )?(raise|catch|throw|return|pass|import) /i.exec(good)?.[1] ?? "use";
  const thing = bad.replace(/^(?:use|using) /, "");
  const ban = `Do not ${verb} ${thing}`;
  const found =
    reader.whole(ban) ??
    reader.topic(`No ${thing}`) ??
    (/^`[^`]*`$/.test(thing) ? reader.loose(ban) : undefined);
  return isBan(found) ? found : undefined;
}
