import { type Syntax, words } from "../../syntax/syntax.js";
import { CHARACTER, DOUBLE_QUOTED, SLASH_COMMENT, tokens } from "../../syntax/tokens.js";

const RAW_STRING = /\bR"(?<mark>\w{0,16})\([\s\S]*?(?:\)\k<mark>"|(?<openRaw>$))/;

export const KEYWORDS_OF_C = `auto break case char const continue default do double else enum extern float for goto if inline int long
  register return short signed sizeof static struct switch typedef union unsigned void volatile while`;

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, RAW_STRING, DOUBLE_QUOTED, CHARACTER),
  lineComment: "//",
  grammar: "cpp",
  keywords:
    words(`${KEYWORDS_OF_C} alignas alignof and bool catch class concept const_cast constexpr decltype delete dynamic_cast explicit
    false friend mutable namespace new noexcept not nullptr operator or private protected public reinterpret_cast
    requires static_assert static_cast template this throw true try typeid typename using virtual xor`),
};
