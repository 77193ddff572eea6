/**
 * A rule with an exception or a scope is followed by code that would follow it without. What would break it is left to
 * the judge, unless the exception is for tests or for a program's entry point, and plainly does or does not apply.
 */
import type { Offence } from "../../../languages/parts/house-rules.js";
import type { Answer } from "./answer.js";
import { concluded, type Finding, open, weighed } from "./finding.js";

const OUTSIDE =
  /^(?:except|outside|other than|apart from)(?: (?:of|in|for|from|inside))* (.+?)(?: (?:is|are) (?:fine|exempt|ok))?$/i;

interface Exemption {
  /** As in "except in tests". */
  place: RegExp;
  /** As in "in production code". */
  elsewhere: RegExp;
  /** Code without these words is not exempt. */
  sign: RegExp;
  /** The functions that are. */
  exempt: RegExp;
  /** What stands outside any function may be exempt. */
  mayBeScript?: boolean;
}

const EXEMPTIONS: Exemption[] = [
  {
    place: /^(?:unit )?tests?(?: files| code)?$|^_test\.\w+ files$/i,
    elsewhere: /^(?:in |from )?(?:production|prod|non-test|shipped)(?: code| paths)?$/i,
    sign: /(?<![a-z.])(?:py|unit|vi)?test|Test|[._]test\.|\bspec\b|\b(?:describe|it|expect)\(/,
    exempt: /^[tT]est(?:_|[A-Z])/,
  },
  {
    place: /^(?:the )?(?:func |package )?(?:main(?: function| package)?|(?:cli )?entry ?points?)$/i,
    elsewhere: /^(?:in |from )?(?:library (?:code|packages|modules)|libraries)$/i,
    sign: /\bmain\b|__main__|[aA]rgv|argparse|\bclick\b|\btyper\b|func Test|\btest_/,
    exempt: /^main$/,
    mayBeScript: true,
  },
];

/** None unless they are all that the proviso says. */
function exemptionsIn(proviso: string): Pick<Exemption, "sign" | "exempt" | "mayBeScript">[] {
  const words = proviso.replace(/`|\(\)/g, "");
  const places = OUTSIDE.exec(words)?.[1]?.split(/,? (?:and|or) (?:in )?|, /);
  const found = places
    ? places.map((each) => EXEMPTIONS.find(({ place }) => place.test(each)))
    : EXEMPTIONS.filter(({ elsewhere }) => elsewhere.test(words));
  return found.length > 0 && found.every((each) => each !== undefined) ? found : exemptionsByName(proviso);
}

/** "Except `console.error`" excuses nothing in code that lacks that name. A file's name shows in no code. */
function exemptionsByName(proviso: string): Pick<Exemption, "sign" | "exempt">[] {
  const isOfNames =
    /^(?:except (?:for )?)?(?:`[\w.]+(?:\(\))?`(?:,? and |,? or |, |\/)?)+(?: (?:is|are) (?:fine|ok|allowed))?$/i.test(
      proviso,
    );
  const names =
    isOfNames && !/\.\w{2,3}`|[._]`/.test(proviso) ? (proviso.match(/(?<=[`.])\w+(?=[`(])/g) ?? []) : [];
  return names.map((name) => ({ sign: new RegExp(`\\b${name}\\b`), exempt: /^$/ }));
}

export function underProviso(
  finding: Finding,
  proviso: string,
  { program, outlined, path = "" }: Answer,
): Finding {
  const { passed, offences, doubts = [] } = finding;
  if (passed !== false) return finding;
  const doubted = ({ line, reason }: Offence): Offence => ({
    line,
    reason: `${reason} A judge must weigh this: ${proviso}.`,
  });
  if (!offences) return open(doubted({ line: 0, reason: finding.reason }).reason, finding.line);
  const exemptions = exemptionsIn(proviso);
  const isUnsure =
    exemptions.length === 0 ||
    [{ text: path }, ...program].some(({ text }) => exemptions.some(({ sign }) => sign.test(text)));
  const around = ({ line }: Offence): string[] =>
    (outlined?.outline.routines ?? [])
      .filter((each) => each.line <= line && line <= each.lastLine)
      .map(({ name }) => name);
  const isHeld = (offence: Offence): boolean =>
    !around(offence).some((name) => exemptions.some(({ exempt }) => exempt.test(name)));
  const isSure = (offence: Offence): boolean =>
    !isUnsure && (!exemptions.some(({ mayBeScript }) => mayBeScript) || around(offence).length > 0);
  const held = offences.filter(isHeld);
  return weighed(
    held.filter(isSure),
    [...held.filter((offence) => !isSure(offence)).map(doubted), ...doubts.filter(isHeld)],
    concluded(true, "Only exempt functions would break it."),
  );
}
