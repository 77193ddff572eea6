import { isRecord } from "../../base/text.js";
import { memberOf } from "../../replies/chat/loose-json.js";
import { JSON_MARK, reasonIn } from "./reply-parts.js";
import { statedValue } from "./stated-value.js";
import {
  anyName,
  LOOK_AHEAD,
  RANK,
  type Reading,
  SCORE_WORDS,
  type Statement,
  verdictWords,
  type Wanted,
} from "./statement.js";

/** "The docstring claims {…}". */
const IS_SAMPLES =
  /\b(?:comment|docstring)(?: \w+){0,4} (?:says|claims|states|reads|contains|holds)(?::\s| )$/i;

function possibleKeys({ name, isDimension, scale }: Wanted): string[] {
  if (isDimension) return [name, `${name} score`];
  return [
    "final score",
    "overall score",
    ...SCORE_WORDS,
    name,
    `${name} score`,
    ...verdictWords(scale),
    "answer",
    "level",
  ];
}

export function statementsInJson(prose: string, values: unknown[], wanted: Wanted): Statement[] {
  return [...prose.matchAll(new RegExp(JSON_MARK, "g"))].flatMap(({ index }, nth) => {
    const value = values[nth];
    const reading = inValue(value, wanted, 0);
    if (!reading || IS_SAMPLES.test(prose.slice(Math.max(0, index - 80), index))) return [];
    const standsAlone =
      /(^|[\n:]) ?$/.test(prose.slice(Math.max(0, index - 2), index)) &&
      /^ ?\.?(\n|$)/.test(prose.slice(index + 1, index + 4));
    // An object with other keys and no reason may be a test's input that happens to have a score.
    const mayBeData = !wanted.isDimension && !reading.reason && Object.keys(value as object).length > 1;
    return [
      {
        ...reading,
        at: index,
        rank: !standsAlone ? RANK.inPassing : mayBeData ? RANK.labelled : RANK.ownLine,
      },
    ];
  });
}

function inValue(json: unknown, wanted: Wanted, depth: number): Reading | undefined {
  const object = Array.isArray(json) && json.length === 1 ? json[0] : json;
  if (!isRecord(object) || depth > 2) return undefined;
  const member = memberOf(object, possibleKeys(wanted));
  const value = isRecord(member) ? memberOf(member, [...SCORE_WORDS, "value"]) : member;
  if (value !== undefined) {
    const stated =
      statedValue(String(value).normalize("NFKC").trim(), wanted.scale, "labelled") ?? "declined";
    return { stated, reason: (isRecord(member) ? reasonIn(member) : undefined) ?? reasonIn(object) };
  }
  // Under a wrapper such as {"evaluation": {…}}. Several nested scores are of parts, and none is the whole's.
  const [nested, ...others] = Object.values(object).flatMap(
    (child) => inValue(child, wanted, depth + 1) ?? [],
  );
  return nested && others.length === 0 ? { ...nested, reason: nested.reason ?? reasonIn(object) } : undefined;
}

/** In JSON that is cut off or has stray quotes, only the key itself is believed, and not the words of its strings. */
export function readBrokenJson(json: string, wanted: Wanted, cutOff: boolean): Reading | undefined {
  const key = new RegExp(
    `(?:^\\{|,)\\s*["']${anyName(possibleKeys(wanted))}["']\\s*:\\s*["']?([\\s\\S]{0,${LOOK_AHEAD}})`,
    "i",
  );
  const rest = key.exec(json)?.[1];
  const stated = rest === undefined ? undefined : statedValue(rest, wanted.scale, "labelled", cutOff);
  return stated === undefined ? undefined : { stated };
}
