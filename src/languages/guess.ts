import { SIGNS, TYPESCRIPT } from "./signs.js";

const SPELLINGS: Record<string, string[]> = {
  python: ["py", "python3", "py3"],
  javascript: ["js", "mjs", "cjs", "jsx", "node", "nodejs"],
  typescript: ["ts", "tsx", "mts"],
  java: [],
  cpp: ["c++", "cc", "cxx", "hpp"],
  c: ["h"],
  go: ["golang"],
  rust: ["rs"],
  csharp: ["c#", "cs"],
  ruby: ["rb"],
  php: [],
  kotlin: ["kt"],
  swift: [],
  scala: [],
  lua: [],
  sql: [],
  shell: ["sh", "bash", "zsh"],
};

const LANGUAGE_OF_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([language, others]) =>
    [language, ...others].map((name) => [name, language] as const),
  ),
);

/** The standard name for a language's name, fence tag or file extension, if it is a known one. */
export function knownLanguage(name: string | undefined): string | undefined {
  return name === undefined ? undefined : LANGUAGE_OF_SPELLING.get(name.trim().toLowerCase());
}

/** Comments and strings, as most languages write them. Directives, attributes and `#!` are no comments. */
const NOT_CODE =
  /\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|("""|''')[\s\S]*?(?:\1|$(?![\s\S]))|"(?:[^"\\\n]|\\.){0,500}"|(?<![\w&<])'(?:[^'\\\n]|\\.){0,500}'|(?<!:)\/\/.*|(?<![\w$.{])#(?![![]|include ?[<"]|define ).*|^[ \t]*-- .*/gm;
const WORTH_OF_TELLING = 3;

/** The language with the most signs. Comments and strings have no say. */
export function guessLanguage(code: string): string | undefined {
  const head = headOf(code);
  let best: string | undefined;
  let most = 0;
  for (const [language, { telling, usual }] of Object.entries(SIGNS)) {
    const found = (signs: RegExp[]): number => signs.filter((sign) => sign.test(head)).length;
    const worth = WORTH_OF_TELLING * found(telling) + found(usual);
    if (worth > most) [best, most] = [language, worth];
  }
  return best === "javascript" && TYPESCRIPT.some((sign) => sign.test(head)) ? "typescript" : best;
}

/** Whether the code shows a sign that the language's neighbours do not have. */
export function isPlainly(language: string, code: string): boolean {
  const head = headOf(code);
  return SIGNS[language]?.telling.some((sign) => sign.test(head)) ?? false;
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
