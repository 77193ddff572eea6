import { type Syntax, words } from "../../syntax/syntax.js";
import {
  BLOCK_COMMENT,
  CHARACTER,
  DOUBLE_QUOTED,
  LONG_STRING,
  SLASH_COMMENT,
  tokens,
} from "../../syntax/tokens.js";
import { statements } from "./statements.js";

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, BLOCK_COMMENT, LONG_STRING, DOUBLE_QUOTED, CHARACTER),
  lineComment: "//",
  parser: "java",
  statements,
  keywords:
    words(`abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true
    try var void volatile while`),
};
