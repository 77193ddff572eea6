import { type Syntax, words } from "../../syntax/syntax.js";
import { BLOCK_COMMENT, comment, string, tokens } from "../../syntax/tokens.js";

export const syntax: Syntax = {
  tokens: tokens(
    comment(/--.*/),
    BLOCK_COMMENT,
    string(/'[^']*(?:''[^']*)*(?:'|(?<open>))/),
    // A quoted name is masked like a text, since it can hold anything too.
    string(/"[^"\n]*(?:""[^"\n]*)*(?:"|(?<open>))/),
    string(/`[^`\n]{1,200}`|\[[^[\]\n]{1,200}\]/),
    string(/\$\$[\s\S]*?(?:\$\$|(?<open>$))/),
  ),
  lineComment: "--",
  keywords: words(`
    all alter and as asc between by case cast check create cross default delete desc distinct drop else end except exists
    from full group having in index inner insert intersect into is join left like limit natural not null offset on or order
    outer over partition primary recursive references right select set table then union unique update using values view when
    where with`),
};
