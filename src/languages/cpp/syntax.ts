import { type Syntax, words } from "../../syntax/syntax.js";
import {
  BLOCK_COMMENT,
  CHARACTER,
  DOUBLE_QUOTED,
  SLASH_COMMENT,
  string,
  tokens,
} from "../../syntax/tokens.js";
import { statements } from "./statements.js";

const RAW_STRING = string(
  /\b(?:u8|[uUL])?R"(?<mark>[^\s()\\]{0,16})\([\s\S]*?(?:\)\k<mark>"|(?<open>$))/,
  ({ mark }) => `)${mark}"`,
);

export const KEYWORDS_OF_C = `auto break case char const continue default do double else enum extern float for goto if inline int long
  register return short signed sizeof static struct switch typedef union unsigned void volatile while`;

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, BLOCK_COMMENT, RAW_STRING, DOUBLE_QUOTED, CHARACTER),
  lineComment: "//",
  parser: "cpp",
  statements,
  keywords:
    words(`${KEYWORDS_OF_C} alignas alignof and bool catch class concept const_cast constexpr decltype delete dynamic_cast explicit
    false friend mutable namespace new noexcept not nullptr operator or private protected public reinterpret_cast
    requires static_assert static_cast template this throw true try typeid typename using virtual xor`),
};
