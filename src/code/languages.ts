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

/** Signs that one language shows and its neighbours do not. The language with most of them wins. */
const SIGNS: [language: string, signs: RegExp[]][] = [
  [
    "python",
    [
      /^[ \t]*(async )?def \w+ ?\(/m,
      /^[ \t]*(from [\w.]+ import |import [\w.]+( as \w+)?$)/m,
      /^[ \t]*(elif|for \w.* in|class \w+|except|with|if|while)\b.*:$/m,
      /\b(None|self\.|len\(|range\()/,
    ],
  ],
  ["go", [/^package \w+$/m, /^func [\w(]/m, /^func \w+\(.*\{$/m, /^import \($/m, /\w := /, /\bfmt\./]],
  ["rust", [/\bfn \w+[(<]/, /\blet mut\b/, /^use \w+::/m, /\b(println|vec)!/]],
  ["cpp", [/^#include ?[<"]/m, /\bstd::\w/, /^using namespace /m, /\bvector</]],
  ["csharp", [/^using System/m, /\bConsole\.Write/, /\{ get;/]],
  [
    "java",
    [
      /^import (static )?[\w.*]+;/m,
      /\b(public|private) (static |final )*[\w<>[\], ]+ \w+ ?[({]/,
      /\bSystem\.out\./,
      /\bnew (ArrayList|HashMap|StringBuilder)\b/,
    ],
  ],
  [
    "javascript",
    [
      /\bfunction\*? ?\w* ?\(/,
      /\b(const|let|var) [\w[{][\w, \]}]* = /,
      /\) ?=> |===|!==/,
      /\bconsole\.log\(|\brequire\(|^export /m,
    ],
  ],
];
const TYPE_ANNOTATION = /[\w)]\??: (number|string|boolean|void)\b|^(export )?(interface|type) \w+ [={]/m;

export function guessLanguage(code: string): string | undefined {
  // Long lines are data, and would make the patterns slow.
  const head = code
    .slice(0, 8000)
    .split("\n")
    .map((line) => line.slice(0, 200))
    .join("\n");
  let best: string | undefined;
  let most = 0;
  for (const [language, signs] of SIGNS) {
    const found = signs.filter((sign) => sign.test(head)).length;
    if (found > most) [best, most] = [language, found];
  }
  return best === "javascript" && TYPE_ANNOTATION.test(head) ? "typescript" : best;
}

export function languageOfPath(path: string): string | undefined {
  return knownLanguage(/\.(\w+)(\.gz)?$/.exec(path)?.[1]);
}
