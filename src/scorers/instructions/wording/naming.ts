/** Naming styles. */
import { type Demand, joined } from "../demand.js";
import type { NamingStyle } from "../rule.js";
import { vocabulary } from "./vocabulary.js";

const CASE = "[-_ ]?cased?";
const WITH_UNDERSCORES = ",?[_ ](?:with|(?:with words )?separated[_ ]by)[_ ]underscores";
const STYLES: Record<NamingStyle, string> = {
  upper: `(?:upper ?case|capitali[sz]ed)${WITH_UNDERSCORES}|(?:upper|screaming)[-_ ]snake(?:${CASE})?|(?:upper|constant)${CASE}|all[-_ ]caps|caps`,
  pascal: `(?:pascal|upper ?camel)${CASE}|capwords|(?:start|begin)s? with an? (?:capital|upper ?case)(?: letter)?`,
  camel: `(?:lower ?)?camel${CASE}`,
  snake: `(?:lower[-_ ])?snake${CASE}|lower ?case${WITH_UNDERSCORES}`,
};
const THINGS = {
  variable: "(?:local )?variables?|vars|locals|objects|instances",
  function: "functions?(?! (?:parameter|argument))",
  class: "class(?:es)?",
  interface: "interfaces?",
  constant:
    "(?:(?:module|top)[- ]level |module |global )?constants?(?: at (?:the )?(?:module|top)[- ](?:level|scope))?",
  method: "methods?",
  parameter: "(?:function )?(?:parameter|argument)s?",
  type: "types?(?: alias(?:es)?)?",
  enum: "enums?",
};

const termsOf = vocabulary(
  { ...STYLES, ...THINGS },
  "names?|named|naming|go|get|when(?= naming)|identifiers?|follows?|uses|using|conventions?|style|format|for|with|every|each|and|,",
);

const STYLE = new RegExp(`\`?\\b(?:${Object.values(STYLES).join("|")})\\b\`?`, "gi");

/** A sentence that gives several styles, in parts of one style each. */
export function partsByStyle(sentence: string): string[] | undefined {
  const styles = [...sentence.matchAll(STYLE)];
  if (styles.length < 2) return undefined;
  const isStyleFirst = /^(?:always )?(?:use )?$/i.test(sentence.slice(0, styles[0]?.index));
  const cuts = isStyleFirst
    ? styles.slice(1).map(({ index }) => index)
    : styles.slice(0, -1).map(({ 0: words, index }) => index + words.length);
  return [0, ...cuts].map((start, at) =>
    sentence.slice(start, cuts[at]).replace(/^[,;.]? (?:and )?|[,;.]? (?:and )?$/g, ""),
  );
}

export function readNaming(sentence: string): Demand | undefined {
  // One of CodeIF's templates has a stray full stop after the style.
  const terms = termsOf(sentence.replace(/[`'"]|\.(?= naming)/g, "")) ?? [];
  const [stated, ...others] = terms.filter(({ meaning }) => meaning in STYLES);
  if (!stated || others.length > 0) return undefined;
  // Spelled with two capitals, the word shows what it means.
  const style = stated.words === "CamelCase" ? "pascal" : (stated.meaning as NamingStyle);
  const things = terms.filter((term) => term !== stated);
  // "Class variables" are one thing, and "classes and variables" two.
  if (things.length > 1 && things.length !== sentence.split(/,? and |, /).length) return undefined;
  return joined(
    "all",
    things.map(({ meaning }) => ({ kind: "naming", of: meaning as keyof typeof THINGS, style })),
  );
}
