/**
 * Patterns for comments and strings that several languages share. `shape.ts` reads their named groups: `comment` is
 * blanked, `open` is a string that never ends on its line, and `openComment` and `openLong` run to the end of the text.
 */

const FENCE = /(?<fence>`{3,})/;
export const SLASH_COMMENT = /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)|(?<openComment>\/\*[\s\S]*)/;
export const LONG_STRING = /(?<long>"""|''')(?:[^\\]|\\[\s\S])*?(?:\k<long>|(?<openLong>\\?$))/;
export const SHORT_STRING = /(?<quote>["'])(?:(?!\k<quote>)[^\\\n]|\\[\s\S])*(?:\k<quote>|(?<open>))/;
export const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\[\s\S])*(?:"|(?<open>))/;
/** The apostrophe in `1'000` is no token. */
export const CHARACTER = /(?<!\b\d[\w']{0,30})(?:'(?:[^'\\\n]|\\.){1,10}'|(?<stray>'))/;
export const HASH_COMMENT = /(?<comment>#.*)/;

/** A language's comments and strings as one pattern. A Markdown fence is never part of either. */
export function tokens(...patterns: RegExp[]): RegExp {
  return new RegExp([FENCE, ...patterns].map(({ source }) => source).join("|"), "g");
}
