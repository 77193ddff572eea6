/** Judges often say what the scale is, or what its points mean. None of those numbers is the score. */
import { escapeRegExp } from "../../base/text.js";
import type { RubricScale } from "./scale.js";
import { NUMBER, NUMBER_WORDS } from "./stated-value.js";
import { anyName, SCORE_WORDS } from "./statement.js";

type Rule = [pattern: RegExp, replacement: string];

const WORD = anyName(SCORE_WORDS);
const ALONE = String.raw`(?<![\w./-])`;
const EXTREME = `(?:max(?:imum)?|highest|best|top|perfect|full|min(?:imum)?|lowest|worst)(?: possible)? ${WORD}`;
const GIVES = String.raw`(?:gets|earns|receives|deserves|merits|scores|(?:give|assign|award)s?(?: \w+){0,3}?)`;
const LEVEL_LINE = /^([^\d\n]{0,20})(\d+)(?:\/\d+)? ?[-–—:=(|] ?\p{L}/u;
const compiled = new WeakMap<RubricScale, Rule[]>();

/** `prose` has single spaces and no emphasis. */
export function withoutScale(prose: string, scale: RubricScale): string {
  if (scale.labels || !prose.includes(" ")) return prose;
  const rules = compiled.get(scale) ?? rulesFor(scale);
  compiled.set(scale, rules);
  const rest = rules.reduce((text, [pattern, by]) => text.replace(pattern, by), withoutLevels(prose));
  return rest.replace(/^[ ,:]+/gm, "").trim();
}

function rulesFor({ min, max }: RubricScale): Rule[] {
  const [low, high] = [min, max].map(
    (end) => `(?:${escapeRegExp(String(end))}|${NUMBER_WORDS[end] ?? "(?!)"})`,
  );
  const points = [max, max - min + 1].flatMap((count) => [count, NUMBER_WORDS[count] ?? count]).join("|");
  const gloss = String.raw`(?: \([^()\n]{1,60}\))?`;
  const range = (from: string, to: string): string =>
    String.raw`${from}${gloss}(?: (?:to|through|and) | ?[-–] ?)${to}\b${gloss}`;
  const defined = String.raw`(?: ?[=:(]| [-–—]| (?:for|if|when|is|means|being)\b)`;
  const bothEnds = (one?: string, other?: string): string =>
    String.raw`${ALONE}${one}${defined}[^.\n\d]{1,80}?(?:[,;]| and| to| while) ${other}(?:${defined}| the\b)[^.:\n)]{0,80}\)?`;
  const patterns: [string, string][] = [
    [
      `out of (?:a |the )?(?:max(?:imum)?|total|possible)(?: possible)?(?: ${WORD})?(?: of)? (?=${NUMBER})`,
      "out of ",
    ],
    [`(?<=${WORD}) out of ${high}(?=:)`, ""],
    [String.raw` ?\((?=[^()\n]{0,120}\b${low}\b)(?=[^()\n]{0,120}\b${high}\b)[^()\n]{30,160}\)(?=:)`, ""],
    [
      String.raw`,? ?\b(?:on (?:a|the) scale (?:of|from)|from|between) ${range(`${low}`, `${high}`)},?|,? ?\bon (?:a|the) ${range(`${low}`, `${high}`)} scale,?`,
      "",
    ],
    [` on (?:a|the) (?:${points})[- ]point scale`, ""],
    [String.raw`${ALONE}${low}(?:, \d+)+,? (?:(?:or|and) )?${high}\b`, "…"],
    // A score on another scale is off this one.
    [String.raw`(?<=\d) on a scale (?:of|from) ${range(NUMBER, `(${NUMBER})`)}`, " out of $1"],
    [String.raw`(?:,? ?\b(?:where|with) )?(?:${bothEnds(low, high)}|${bothEnds(high, low)})`, " "],
    [String.raw`${ALONE}${low}${gloss} (?:to|through) ${high}\b${gloss}|\bup to ${high}/${high}\b`, "…"],
    [
      `${ALONE}${NUMBER} (?=means|indicates|denotes|represents|signifies|stands for|corresponds to|is reserved|is (?:given )?for|being)`,
      "… ",
    ],
    [String.raw`\b(${GIVES} )(?:the|a) ${EXTREME}(?: of|:) `, "$1a score of "],
    [String.raw`\b${EXTREME}(?: is| of|:| =) (?:${low}|${high})\b`, "…"],
    [
      String.raw`\b${GIVES} an? (?:${high}\b[^.\n]{1,80}? ${GIVES} an? ${low}|${low}\b[^.\n]{1,80}? ${GIVES} an? ${high})\b`,
      "…",
    ],
  ];
  const rules = patterns.map(([pattern, by]): Rule => [new RegExp(pattern, "gi"), by]);
  return [...rules, [/ +(?=[ :])/g, ""]];
}

/** A rubric's levels: three or more lines in a row of one form, each with the next number and its meaning. */
function withoutLevels(prose: string): string {
  const lines = prose.split("\n");
  const levels = lines.map((line) => LEVEL_LINE.exec(line));
  const startsRun = (at: number): boolean => {
    const [first, second, third] = levels.slice(Math.max(0, at), at + 3);
    if (!first || !second || !third || first[1] !== second[1] || first[1] !== third[1]) return false;
    const step = Number(second[2]) - Number(first[2]);
    return Math.abs(step) === 1 && Number(third[2]) - Number(second[2]) === step;
  };
  return lines.map((line, at) => ([at - 2, at - 1, at].some(startsRun) ? "…" : line)).join("\n");
}
