/** An edit that a reply makes in words, after it has found its own draft wrong. */
import { PROGRAM_LINE } from "../chat-reply.js";
import { isBlock, type Part } from "./parts.js";
import { replacing } from "./read-edits.js";

export const ADMITS_FAULT =
  /\b(?:[Oo]ops|[Cc]orrection:|[Ww]ait[,.]|[Mm]y mistake|I made an? (?:mistake|error)|[Tt]hat(?:'s| is) (?:wrong|a bug))/;
const REPLACES =
  /\b(?:replace|change) `([^`\n]+)` (?:with|to|by) `([^`\n]+)`|`([^`\n]+)` should (?:be|read) `([^`\n]+)`/gi;
const LEADS_TO_OLD = /\b(?:replace|change)\b[^.\n]{0,30}$/i;
const LEADS_TO_NEW = /\b(?:should (?:be|read)|(?:replace|change)\b[^\n]{0,80} (?:with|to))(?: this)?:?$/i;

/** Only what follows the last block with a definition is read. */
export function withCorrectionsRead(parts: Part[]): Part[] {
  const last = parts.findLastIndex(
    (part) => isBlock(part) && PROGRAM_LINE.test(part.body.replace(/^[\w.]+ = /gm, "")),
  );
  const [prose, first, between, second] = parts.slice(last + 1);
  if (last < 0 || typeof prose !== "string" || !ADMITS_FAULT.test(prose)) return parts;
  const lead = prose.trimEnd().slice(-200);
  const inline = [...prose.matchAll(REPLACES)].map((match) =>
    replacing(...(match.slice(1).filter(Boolean) as [string, string])),
  );
  if (inline.length > 0) return parts.toSpliced(last + 2, 0, { hunks: inline });
  if (!isBlock(first)) return parts;
  if (isBlock(second) && LEADS_TO_OLD.test(lead) && /^\s*(?:with|to)\b.{0,20}\s*$/i.test(String(between)))
    return parts.toSpliced(last + 2, 3, { hunks: [replacing(first.body, second.body)] });
  // New lines, with nothing to say where they go.
  const isNew =
    !(parts[last] as typeof first).body.includes(first.body.trim()) && /[=(]|\breturn\b/.test(first.body);
  return isNew && LEADS_TO_NEW.test(lead) && !/\b(?:output|result)\b/i.test(lead.slice(-60))
    ? parts.toSpliced(last + 2, 1, { hunks: [] })
    : parts;
}
