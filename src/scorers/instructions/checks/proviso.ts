/**
 * A rule with an exception or a scope is followed by code that would follow it without. What would break it is left to
 * the judge, unless it is a place in the tree, or is for tests or a program's entry point and plainly does or does not apply.
 */
import type { Offence } from "../../../languages/parts/house-rules.js";
import type { Answer } from "./answer.js";
import { concluded, type Finding, open, weighed } from "./finding.js";
import { type Scope, scopeOf } from "./scopes.js";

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
    place: /^(?:unit )?tests?(?: files| code| suite)?\/?$|^_test\.\w+ files$/i,
    elsewhere:
      /^(?:in |from )?(?:(?:production|prod|non-test|shipped|runtime)(?: code)?(?: paths)?|app(?:lication)? code)$/i,
    sign: /(?<![a-z.])(?:py|unit|vi)?test|Test|[._]test\.|\bspec\b|\b(?:describe|it|expect)\(/,
    exempt: /^[tT]est(?:_|[A-Z])/,
  },
  {
    place:
      /^(?:the )?(?:func |package )?(?:main(?: function| package|\.\w+)?|(?:cli )?entry ?points?|cli|cmd\/?)$/i,
    elsewhere:
      /^(?:in |from )?(?:a )?(?:library(?: code| packages?| modules?| functions?)?|libraries|non-main packages)$/i,
    sign: /\bmain\b|__main__|[aA]rgv|argparse|\bclick\b|\btyper\b|func Test|\btest_/,
    exempt: /^main$/,
    mayBeScript: true,
  },
  { place: /^init(?: functions?)?$/, elsewhere: /^$/, sign: /^$/, exempt: /^init$/ },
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

function exemptionsOf(proviso: string, { program, outlined, path = "" }: Answer): Scope {
  const exemptions = exemptionsIn(proviso);
  const isUnsure =
    exemptions.length === 0 ||
    [{ text: path }, ...program].some(({ text }) => exemptions.some(({ sign }) => sign.test(text)));
  return (at) => {
    const around = (outlined?.outline.routines ?? []).filter(
      ({ line, lastLine }) => line <= at && at <= lastLine,
    );
    if (around.some(({ name }) => exemptions.some(({ exempt }) => exempt.test(name)))) return false;
    const mayBeScript = around.length === 0 && exemptions.some((each) => each.mayBeScript);
    return isUnsure || mayBeScript ? undefined : true;
  };
}

/** `isPlaced`: the offending lines are where the thing is used, which those of an import are not. */
export function underProviso(finding: Finding, proviso: string, answer: Answer, isPlaced: boolean): Finding {
  const { passed, offences = [], doubts = [] } = finding;
  if (passed) return finding;
  const doubted = ({ line, reason }: Offence): Offence => ({
    line,
    reason: `${reason} A judge must weigh this: ${proviso}.`,
  });
  if (offences.length + doubts.length === 0)
    return passed === null
      ? finding
      : open(doubted({ line: 0, reason: finding.reason }).reason, finding.line);
  const holdsAt = (isPlaced ? scopeOf(proviso, answer) : undefined) ?? exemptionsOf(proviso, answer);
  return weighed(
    offences.filter(({ line }) => holdsAt(line)),
    [
      ...offences.filter(({ line }) => holdsAt(line) === undefined).map(doubted),
      ...doubts.filter(({ line }) => holdsAt(line) !== false),
    ],
    concluded(true, "Only code that the rule leaves out would break it."),
  );
}
