import { type Syntax, words } from "../../syntax/syntax.js";
import { HASH_COMMENT, LONG_STRING, SHORT_STRING, tokens } from "../../syntax/tokens.js";
import { ruff } from "./ruff.js";
import { statements } from "./statements.js";

export const syntax: Syntax = {
  tokens: tokens(HASH_COMMENT, LONG_STRING, SHORT_STRING),
  lineComment: "#",
  parser: "python",
  checker: ruff,
  statements,
  keywords:
    words(`False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`),
};
