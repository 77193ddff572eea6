import { allLanguages, languageNamed } from "./list.js";

/** The standard name for a language's name, fence tag or file extension, if it is a known one. */
export function knownLanguage(name: string | undefined): string | undefined {
  return languageNamed(name)?.name;
}

/** Comments and strings, as most languages write them. Directives, attributes and `#!` are no comments. */
const NOT_CODE =
  /\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|("""|''')[\s\S]*?(?:\1|$(?![\s\S]))|"(?:[^"\\\n]|\\.){0,500}"|(?<![\w&<])'(?:[^'\\\n]|\\.){0,500}'|(?<!:)\/\/.*|(?<![\w$.{])#(?![![]|include ?[<"]|define ).*|^[ \t]*-- .*/gm;
const WORTH_OF_TELLING = 3;
const LAST_RANK = 100;

/** The language with the most signs. Comments and strings have no say. */
export function guessLanguage(code: string): string | undefined {
  const head = headOf(code);
  const found = (signs: RegExp[] = []): number => signs.filter((sign) => sign.test(head)).length;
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
  const head = headOf(code);
  const { signs } = languageNamed(language) ?? {};
  return signs !== undefined && !signs.extends && signs.telling.some((sign) => sign.test(head));
}

function headOf(code: string): string {
  // Long lines are data, and would make the patterns slow.
  return code
    .slice(0, 100_000)
    .replace(NOT_CODE, (text) => (/^["']/.test(text) ? '""' : ""))
    .split("\n")
    .map((line) => line.slice(0, 200).trimEnd())
    .filter(Boolean)
    .join("\n")
    .slice(0, 8000);
}

const NAME = String.raw`(python|javascript|typescript|node|java|c\+\+|c#|golang|rust|ruby|php|kotlin|swift|scala|lua|sql|bash)(?: ?3|\.js)?(?![\w+#])`;
const ASKS_FOR = new RegExp(
  String.raw`\b(?:in|using|with) (?:strict |modern |plain |pure )?${NAME}|\b${NAME} (?:function|program|script|class|code|method|solution|module|query|generator|decorator)|^\x60{3}${NAME}`,
  "gim",
);
const TRANSLATES = /\b(?:[Cc]onvert|[Tt]ranslate|[Pp]ort|[Rr]ewrite)\b[^.\n]{0,80}\b(?:to|into|in) [A-Z]/;

/** The one language that a statement asks for, or shows its code and doctests in. */
export function languageAskedFor(statement: string): string | undefined {
  const text = statement.slice(0, 20_000);
  if (TRANSLATES.test(text)) return undefined;
  const named = new Set(Array.from(text.matchAll(ASKS_FOR), ([, a, b, c]) => knownLanguage(a ?? b ?? c)));
  if (named.size > 0) return named.size === 1 ? [...named][0] : undefined;
  return /^[ \t]*(?:>>> |assert [\w.]+\(.*[^;\n]$)|\bdef \w+\(.*\)(?: ?->|:)/m.test(text)
    ? "python"
    : undefined;
}

export function languageOfPath(path: string): string | undefined {
  return knownLanguage(/\.(\w+)(\.gz)?$/.exec(path)?.[1]);
}
