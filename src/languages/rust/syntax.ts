import { type Syntax, words } from "../../syntax/syntax.js";
import { NESTED_COMMENT, SLASH_COMMENT, string, tokens } from "../../syntax/tokens.js";
import { statements } from "./statements.js";

const RAW_STRING = string(
  /\b[bc]?r(?<hashes>#{0,9})"[\s\S]*?(?:"\k<hashes>|(?<open>$))/,
  ({ hashes }) => `"${hashes}`,
);
/** A string may run over many lines, but not over a Markdown fence. */
const STRING = string(/"(?:(?:[^"\\\n]|\\[\s\S]|\n(?!```))*"|(?<open>.*))/);
/** The apostrophe of a lifetime or a label is no token. */
const CHARACTER = string(/'(?:[^'\\\n]|[\ud800-\udbff].|\\(?:u\{\w{1,8}\}|x\w\w|.))'/);

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, NESTED_COMMENT, RAW_STRING, STRING, CHARACTER),
  lineComment: "//",
  parser: "rust",
  statements,
  keywords:
    words(`as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod move mut
    pub ref return self Self static struct super trait true type unsafe use where while`),
};
