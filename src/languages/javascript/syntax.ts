import { type Syntax, words } from "../../syntax/syntax.js";
import { BLOCK_COMMENT, comment, SHORT_STRING, SLASH_COMMENT, string, tokens } from "../../syntax/tokens.js";
import { statements } from "./statements.js";

const TEMPLATE = string(
  /`(?:[^`\\$]|\\[\s\S]|\$\{(?:[^{}`]|`[^`]{0,300}`|\{[^{}]{0,300}\}){0,300}\}|\$)*(?:`|(?<open>))/,
);
const PATTERN = string(
  /\/(?<=(?:^|[(,=:[!&|?{;>\n]|\breturn)\s{0,20}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,300}\//,
);

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, BLOCK_COMMENT, comment(/^#!.*/), SHORT_STRING, TEMPLATE, PATTERN),
  lineComment: "//",
  parser: "javascript",
  statements,
  keywords:
    words(`async await break case catch class const continue debugger default delete do else export extends
  false finally for function if import in instanceof let new null of return static super switch this throw true try
  typeof var void while with yield`),
};
