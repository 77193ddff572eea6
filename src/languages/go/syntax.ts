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

const RAW_STRING = string(/`[^`]*(?:`|(?<open>))/);

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, BLOCK_COMMENT, RAW_STRING, DOUBLE_QUOTED, CHARACTER),
  lineComment: "//",
  parser: "go",
  statements,
  keywords:
    words(`break case chan const continue default defer else fallthrough for func go goto if import interface map package
    range return select struct switch type var`),
};
