import { type Syntax, words } from "../../syntax/syntax.js";
import { comment, HASH_COMMENT, string, type Token, tokens } from "../../syntax/tokens.js";
import { statements } from "./statements.js";

const PAIRS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const DEEPEST = 20;
/** Where `/` and `%` start a literal, and are no operators. */
const BEFORE_VALUE = String.raw`(?:^|[(,=~:[!&|?{;\n+<>]|\b(?:when|if|elsif|unless|while|return|and|or|not|puts|split|scan|match\??|g?sub))[ \t]{0,40}`;

const BLOCK_COMMENT: Token = {
  ...comment(/=begin(?<=(?:^|\n)=begin)[\s\S]*?(?:\n=end.*|(?<open>$))/),
  closer: () => "=end",
};
/** The body starts on the next line, and the rest of the opening's line is code. */
const HEREDOC = string(
  /\n(?<=<<[~-]?["']?(?<word>[A-Z_]\w*)\b[^\n]{0,200}\n)(?:.*\n){0,300}?[ \t]*\k<word>(?![^\n])/,
);
/** Such as `$'` and `?(`. */
const PUNCTUATION = string(/\$["'`]|\?(?<=[\s(,=[]\?)[^\w\s](?=[\s,)\]])/);
/** After a word, an apostrophe is one of prose. */
const SINGLE_QUOTED = string(
  /'(?:(?<!\w')|(?<=\b(?:require|puts|when)'))(?:[^'\\]|\\[\s\S])*(?:'|(?<open>))/,
);
const DELIMITED: Token = {
  ...string(new RegExp(String.raw`"|%[qQwWiIr][^\w\s]|%(?<=${BEFORE_VALUE}%)[({[]`)),
  findEnd: (text, from) => findCloser(text, from, 0),
};
const PATTERN = string(new RegExp(String.raw`/(?<=${BEFORE_VALUE}/)(?:[^/\\\n]|\\.){0,500}/`));

export const syntax: Syntax = {
  tokens: tokens(HASH_COMMENT, BLOCK_COMMENT, HEREDOC, PUNCTUATION, SINGLE_QUOTED, DELIMITED, PATTERN),
  lineComment: "#",
  parser: "ruby",
  statements,
  keywords:
    words(`alias and begin break case class def do else elsif end ensure false for if in module next nil not or redo
    rescue retry return self super then true undef unless until when while yield`),
};

/** The end of the literal whose opening mark stands just before `from`. Brackets nest, and so does code in `#{…}`. */
function findCloser(text: string, from: number, depth: number): number | undefined {
  const opener = text.charAt(from - 1);
  const isCode = text.startsWith("#{", from - 2);
  let open = 1;
  for (let at: number | undefined = from; at !== undefined && at < text.length && depth < DEEPEST; ) {
    const char = text.charAt(at++);
    if (char === "\\") at++;
    else if (char === (PAIRS[opener] ?? opener)) {
      if (--open === 0) return at;
    } else if (char === opener) open++;
    else if (isCode ? /["']/.test(char) : text.startsWith("#{", at - 1) && opener !== "'")
      at = findCloser(text, isCode ? at : at + 1, depth + 1);
  }
  return undefined;
}
