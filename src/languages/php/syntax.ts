import { type Syntax, words } from "../../syntax/syntax.js";
import { BLOCK_COMMENT, comment, string, tokens } from "../../syntax/tokens.js";
import { statements } from "./statements.js";

/** It ends at `?>` too. `#[` starts an attribute. */
const LINE_COMMENT = comment(/(?:\/\/|#(?!\[))(?:(?!\?>).)*/);
const HEREDOC = string(
  /<<<[ \t]*["']?(?<word>\w+)["']?\n[\s\S]*?(?:(?<=\n)[ \t]*\k<word>\b|(?<open>$))/,
  ({ word = "" }) => word,
);
/** `{$a["key"]}` has quotes of its own. */
const DOUBLE_QUOTED = string(/"(?:\{\$[^{}\n]{0,200}\}|[^"\\]|\\[\s\S])*(?:"|(?<open>))/);
/** After a word that is no keyword, an apostrophe is one of prose. */
const SINGLE_QUOTED = string(
  /'(?:(?<!\w')|(?<=\b(?:echo|return|case|print)'))(?:[^'\\]|\\[\s\S])*(?:'|(?<open>))/,
);

const OPENED = /^(?:\s|\/\/.*\n|#.*\n)*<[?!a-z]/;

export const syntax: Syntax = {
  tokens: tokens(LINE_COMMENT, BLOCK_COMMENT, HEREDOC, DOUBLE_QUOTED, SINGLE_QUOTED),
  lineComment: "//",
  parser: "php",
  missingOpening: (code) => (OPENED.test(code.slice(0, 2000)) ? "" : "<?php "),
  statements,
  keywords:
    words(`abstract and array as break callable case catch class clone const continue declare default do echo else
    elseif empty enum extends false final finally fn for foreach function global if implements include instanceof
    interface isset list match namespace new null or print private protected public readonly require return static
    switch throw trait true try unset use var while xor yield`),
};
