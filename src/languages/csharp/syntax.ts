import { type Syntax, words } from "../../syntax/syntax.js";
import {
  BLOCK_COMMENT,
  CHARACTER,
  comment,
  DOUBLE_QUOTED,
  SLASH_COMMENT,
  string,
  tokens,
} from "../../syntax/tokens.js";
import { statements } from "./statements.js";

/** These directives hold free text, or change nothing that is read here. */
const REMARK = comment(/#(?:region|endregion|pragma|nullable|warning)\b.*/);
const RAW_STRING = string(/(?<quotes>"{3,9})[\s\S]*?(?:\k<quotes>|(?<open>$))/, ({ quotes = "" }) => quotes);
const VERBATIM_STRING = string(/@\$?"(?:[^"]|"")*(?:"|(?<open>))/, () => '"');
/** Its holes may hold strings and characters of their own. */
const INTERPOLATED_STRING = string(
  /(?<=\$)"(?:[^"\\{\n]|\\.|\{\{|\{(?!\{)(?:[^{}"'\n]|"(?:[^"\\\n]|\\.)*"|'\\?.'|\{[^{}\n]*\}){0,300}\})*"/,
);

export const syntax: Syntax = {
  tokens: tokens(
    SLASH_COMMENT,
    BLOCK_COMMENT,
    REMARK,
    RAW_STRING,
    VERBATIM_STRING,
    INTERPOLATED_STRING,
    DOUBLE_QUOTED,
    CHARACTER,
  ),
  lineComment: "//",
  parser: "c-sharp",
  statements,
  keywords:
    words(`abstract as async await base bool break byte case catch char checked class const continue decimal default delegate do
    double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is
    lock long namespace new null object operator out override params private protected public readonly record ref return sbyte
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort
    using var virtual void volatile while yield`),
};
