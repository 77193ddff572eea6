/** The comments and strings of a language, and the kinds that several languages share. */

/** One kind of comment or string. */
export interface Token {
  kind: "comment" | "string";
  /**
   * Matches the whole token. Its group `open` takes part if the token never ends. It is used without its flags, and
   * refers to its groups by name.
   */
  pattern: RegExp;
  /** For a token that no pattern can follow, as when it nests. `pattern` then finds its opening, which ends at `from`. */
  findEnd?(text: string, from: number): number | undefined;
  /** What ends a token of many lines. A Markdown fence inside such a token is no fence. */
  closer?(groups: Record<string, string | undefined>): string;
}

interface FoundToken {
  kind: Token["kind"];
  start: number;
  end: number;
  /** It never ends. */
  isOpen: boolean;
  /** What would end an open token of many lines. */
  closer?: string;
}

export type FindTokens = (text: string) => Generator<FoundToken>;

export const comment = (pattern: RegExp): Token => ({ kind: "comment", pattern });
export const string = (pattern: RegExp, closer?: Token["closer"]): Token => ({
  kind: "string",
  pattern,
  closer,
});

export const HASH_COMMENT: Token = comment(/#.*/);
export const SLASH_COMMENT: Token = comment(/\/\/.*/);
export const BLOCK_COMMENT: Token = { ...comment(/\/\*[\s\S]*?(?:\*\/|(?<open>$))/), closer: () => "*/" };
export const NESTED_COMMENT: Token = {
  ...BLOCK_COMMENT,
  pattern: /\/\*/,
  findEnd(text, from) {
    const marks = /\/\*|\*\//g;
    marks.lastIndex = from;
    for (let depth = 1, mark = marks.exec(text); mark; mark = marks.exec(text)) {
      depth += mark[0] === "/*" ? 1 : -1;
      if (depth === 0) return marks.lastIndex;
    }
    return undefined;
  },
};
export const LONG_STRING: Token = string(
  /(?<quotes>"""|''')(?:[^\\]|\\[\s\S])*?(?:\k<quotes>|(?<open>\\?$))/,
  ({ quotes = "" }) => quotes,
);
export const SHORT_STRING: Token = string(
  /(?<quote>["'])(?:(?!\k<quote>)[^\\\n]|\\[\s\S])*(?:\k<quote>|(?<open>))/,
);
export const DOUBLE_QUOTED: Token = string(/"(?:[^"\\\n]|\\[\s\S])*(?:"|(?<open>))/);
/** The apostrophe in `1'000` is no token. */
export const CHARACTER: Token = string(/'(?<!\b\d[\w']{0,30}')(?:(?:[^'\\\n]|\\.){1,10}'|(?<open>))/);

/** Of kinds that start at one place, the first counts. A Markdown fence starts none. */
export function tokens(...kinds: Token[]): FindTokens {
  // One pattern finds them all, so each kind's groups get its number.
  const alternatives = kinds.map(
    ({ pattern }, at) => `(?<kind${at}>${pattern.source.replace(/(?<=\(\?<|\\k<)\w+(?=>)/g, `$&_${at}`)})`,
  );
  const any = new RegExp(["`{3,}", ...alternatives].join("|"), "g");
  const groupNames = kinds.map((_, at) => ({ whole: `kind${at}`, open: `open_${at}` }));
  return function* find(text) {
    for (let from = 0; from < text.length; ) {
      any.lastIndex = from;
      const match = any.exec(text);
      if (!match) return;
      const { groups = {}, index: start } = match;
      from = Math.max(any.lastIndex, start + 1);
      const at = groupNames.findIndex(({ whole }) => groups[whole] !== undefined);
      const token = kinds[at];
      if (!token) continue;
      const end = token.findEnd ? token.findEnd(text, from) : from;
      const isOpen = end === undefined || groups[groupNames[at]?.open as string] !== undefined;
      from = end ?? text.length;
      const closer = isOpen ? token.closer?.(ownGroups(groups, at)) : undefined;
      yield { kind: token.kind, start, end: from, isOpen, closer };
    }
  };
}

function ownGroups(groups: Record<string, string>, at: number): Record<string, string> {
  const own = Object.entries(groups).filter(([name]) => name.endsWith(`_${at}`));
  return Object.fromEntries(own.map(([name, text]) => [name.slice(0, name.lastIndexOf("_")), text]));
}
