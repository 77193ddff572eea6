import { escapeRegExp } from "../base/text.js";
import { shapeOf } from "../syntax/shape.js";
import { comment, string, tokens } from "../syntax/tokens.js";
import type { Language } from "./language.js";
import { allLanguages, languageNamed } from "./list.js";
import { python } from "./python/python.js";

/** The standard name for a language's name, fence tag or file extension, if it is a known one. */
export function knownLanguage(name: string | undefined): string | undefined {
  return languageNamed(name)?.name;
}

/** What a prompt calls a language. A name that is not known stays as it is. */
export function nameInPrompts(name: string | undefined): string | undefined {
  const language = languageNamed(name);
  return language ? (language.nameInPrompts ?? language.name) : name;
}

/** Comments and strings, as most languages write them. Directives, attributes and `#!` are no comments. */
const OF_MOST_LANGUAGES = {
  tokens: tokens(
    comment(/\/\*[\s\S]*?(?:\*\/|$)/),
    string(/(?<quotes>"""|''')[\s\S]*?(?:\k<quotes>|$)/),
    string(/"(?:[^"\\\n]|\\.){0,500}"|'(?<![\w&<]')(?:[^'\\\n]|\\.){0,500}'/),
    comment(/\/\/(?<!:\/\/).*|#(?<![\w$.{]#)(?![![]|include ?[<"]|define ).*|-- (?<=(?:^|\n)[ \t]*-- ).*/),
  ),
};
const WORTH_OF_TELLING = 3;
const LAST_RANK = 100;

/** The language with the most signs. Comments and strings have no say. */
export function guessLanguage(code: string): string | undefined {
  const start = maskedStart(code);
  const found = (signs: RegExp[] = []): number => signs.filter((sign) => sign.test(start)).length;
  const [best] = allLanguages()
    .flatMap(({ name, signs }) =>
      signs && !signs.extends
        ? [
            {
              name,
              rank: signs.rank ?? LAST_RANK,
              worth: WORTH_OF_TELLING * found(signs.telling) + found(signs.usual),
            },
          ]
        : [],
    )
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth || a.rank - b.rank);
  return (
    best &&
    (allLanguages().find(({ signs }) => signs?.extends === best.name && found(signs.telling) > 0) ?? best)
      .name
  );
}

/** Whether the code shows a sign that the language's neighbours do not have. */
export function isPlainly(language: string, code: string): boolean {
  const start = maskedStart(code);
  const { signs } = languageNamed(language) ?? {};
  return signs !== undefined && !signs.extends && signs.telling.some((sign) => sign.test(start));
}

function maskedStart(code: string): string {
  // Long lines are data, and would make the patterns slow.
  return shapeOf(code.slice(0, 100_000), OF_MOST_LANGUAGES)
    .replace(/"{2,}/g, '""')
    .split("\n")
    .map((line) => line.slice(0, 200).trimEnd())
    .filter(Boolean)
    .join("\n")
    .slice(0, 8000);
}

/** "Go", "C", "shell" and short aliases are ordinary words too. */
function namesInProse({ title, aliases, isShell }: Language): string[] {
  return [
    ...(/^\w\w?$/.test(title) ? [] : [title]),
    ...(isShell ? [] : aliases.filter((alias) => alias.length > 3)),
  ];
}

function requestsFor(languages: Language[]): RegExp {
  const name = String.raw`(${languages.flatMap(namesInProse).map(escapeRegExp).join("|")})(?: ?3|\.js)?(?![\w+#])`;
  return new RegExp(
    String.raw`\b(?:in|using|with) (?:strict |modern |plain |pure )?${name}|\b${name} (?:function|program|script|class|code|method|solution|module|query|generator|decorator)|^\x60{3}${name}`,
    "gim",
  );
}

const SHOWS_PYTHON = /^[ \t]*(?:>>> |assert [\w.]+\(.*[^;\n]$)|\bdef \w+\(.*\)(?: ?->|:)/m;
const TRANSLATES = /\b(?:[Cc]onvert|[Tt]ranslate|[Pp]ort|[Rr]ewrite)\b[^.\n]{0,80}\b(?:to|into|in) [A-Z]/;

/** The one language that a statement asks for, or shows its code and doctests in. */
export function languageAskedFor(statement: string): string | undefined {
  const text = statement.slice(0, 20_000);
  if (TRANSLATES.test(text)) return undefined;
  const requests = text.matchAll(requestsFor(allLanguages()));
  const named = new Set(Array.from(requests, ([, ...names]) => knownLanguage(names.find(Boolean))));
  if (named.size > 0) return named.size === 1 ? [...named][0] : undefined;
  return SHOWS_PYTHON.test(text) ? python.name : undefined;
}

export function languageOfPath(path: string): string | undefined {
  return knownLanguage(/\.(\w+)(\.gz)?$/.exec(path)?.[1]);
}
