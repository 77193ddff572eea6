import { type Syntax, words } from "../../syntax/syntax.js";
import { BLOCK_COMMENT, CHARACTER, DOUBLE_QUOTED, SLASH_COMMENT, tokens } from "../../syntax/tokens.js";
import { KEYWORDS_OF_C } from "../cpp/syntax.js";
import { statements } from "./statements.js";

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, BLOCK_COMMENT, DOUBLE_QUOTED, CHARACTER),
  lineComment: "//",
  // The grammar of C++ reads nearly all of C, and the package of grammars has none for C.
  parser: "cpp",
  statements,
  keywords: words(`${KEYWORDS_OF_C} restrict`),
};
