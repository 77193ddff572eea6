/** A ban of any code that a rule quotes, such as `return await`, `x == true` or `JSON.parse(JSON.stringify(x))`. */
import { escapeRegExp } from "../../../base/text.js";
import type { Search } from "../../../languages/parts/house-rules.js";
import { comment } from "../../../languages/shared/probes.js";
import { ONE, REST } from "../../../syntax/token-run.js";

/** Names that stand for any. */
export const STAND_IN =
  "[a-zA-Z]|[xy]s|foo|bar|baz|obj|arr|lst|df|fn|cb|val|value|items?|data|key|name|something|expr|(?:my|some)_?[A-Za-z]+";
const KEYWORD =
  /^(?:a(?:nd|ny|s|ssert|sync|wait)|break|c(?:ase|atch|han|lass|onst|ontinue)|de(?:clare|f|fault|fer|l|lete)|el(?:if|se)|enum|ex(?:cept|port|tends)|f(?:alse|inally|or|rom|unc|unction)|g(?:lobal|o)|i(?:f|mport|n|nstanceof|nterface|s)|l(?:ambda|et)|m(?:ap|odule)|n(?:ew|il|ot|ull)|o(?:f|r)|pass|r(?:aise|ange|eturn)|s(?:elect|tatic|truct|witch)|t(?:his|hrow|rue|ry|ype|ypeof)|un(?:defined|known)|v(?:ar|oid)|w(?:hile|ith)|yield)$/;
/** A text, or a name that is not called, no member and no keyword argument. */
const OPERAND = /"[^"]*"|'[^']*'|(?<![\w.@<])(?:[a-z]\w*|[A-Z])(?![\w(]|=(?!=))/g;
/** Names, paths, formats, and shorthand such as `if/else` or `for...of`, are not written so in code. */
const NO_CODE =
  /^[\w.*$ -]*[*-][\w.*-]*$(?<=\w.*)|^\.?\w[\w.]*(?:\(\))?$|^["'%\\/$]|^\.*$|\w\/\w|\.\/|\w ?(?:\.{2,}|…) ?\w|\b[A-Z]{3,} /;
const MOST_HOLES = 5;

/** What is written just so breaks the ban. With other names or texts in its place, it may. */
export function searchFor(code: string): Search | undefined {
  const name = `\`${code}\``;
  if (/^(?:#|\/\/) ?\w[\w: -]+$/.test(code))
    return { name, breaks: comment(new RegExp(escapeRegExp(code).replace(/^(#|\W+?) ?(?=\w)/, "$1 ?"))) };
  if (NO_CODE.test(code)) return undefined;
  const standIn = new RegExp(`^(?:${STAND_IN}|.\\.\\.\\..)$`);
  // A name that stands twice, as in `x == x`, means the same thing twice, which two holes cannot say.
  const operands: string[] = code.match(OPERAND) ?? [];
  const isSurelyHole = (word: string): boolean =>
    standIn.test(word) && operands.indexOf(word) === operands.lastIndexOf(word);
  const mayBeHole = (word: string, at: number): boolean =>
    standIn.test(word) || (!KEYWORD.test(word) && code[at + word.length] !== ".");
  const [exact, like] = [isSurelyHole, mayBeHole].map((isHole) =>
    code
      .replace(/^(<\w+) ?\/?>$/, "$1")
      .replace(OPERAND, (word, at: number) => (isHole(word, at) ? ONE : word))
      .replace(/(?<=\w\()(?=\))|(?<=[([{]) ?(?:\.\.\.|…) ?(?=[)\]}])/g, REST)
      .replace(/(?:\.\.\.|…)(?!\w)/g, ONE),
  ) as [string, string];
  const holes = like.split(ONE).length - 1;
  if (holes > MOST_HOLES || like.replaceAll(ONE, "").trim() === "") return undefined;
  // A lone sign has many uses.
  if (code.length === 1) return { name, breaks: [], doubts: [{ tokens: code }] };
  // A decorator may be written with its module, and a tag stands in a comment.
  const marks = /^@\w+$/.test(code) ? [{ tokens: code.slice(1) }, ...comment(new RegExp(code))] : [];
  return { name, breaks: [{ tokens: exact }], doubts: [{ tokens: like }, ...marks] };
}
