import { type Syntax, words } from "../../syntax/syntax.js";
import { SHORT_STRING, SLASH_COMMENT, tokens } from "../../syntax/tokens.js";

const TEMPLATE =
  /`(?:[^`\\$]|\\[\s\S]|\$\{(?:[^{}`]|`[^`]{0,300}`|\{[^{}]{0,300}\}){0,300}\}|\$)*(?:`|(?<openTemplate>))/;
const PATTERN =
  /\/(?<=(?:^|[(,=:[!&|?{;>\n]|\breturn)\s{0,20}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,300}\//;

export const syntax: Syntax = {
  tokens: tokens(SLASH_COMMENT, /(?<shebang>^#!.*)/, SHORT_STRING, TEMPLATE, PATTERN),
  lineComment: "//",
  grammar: "javascript",
  keywords:
    words(`async await break case catch class const continue debugger default delete do else export extends
  false finally for function if import in instanceof let new null of return static super switch this throw true try
  typeof var void while with yield`),
};
