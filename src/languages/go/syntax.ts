import { type Syntax, words } from "../../syntax/syntax.js";
import { CHARACTER, DOUBLE_QUOTED, SLASH_COMMENT, tokens } from "../../syntax/tokens.js";

const RAW_STRING = /`[^`]*(?:`|(?<openTemplate>))/;

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, RAW_STRING, DOUBLE_QUOTED, CHARACTER),
  lineComment: "//",
  grammar: "go",
  keywords:
    words(`break case chan const continue default defer else fallthrough for func go goto if import interface map package
    range return select struct switch type var`),
};
