/** Provisos that the tree can weigh: "in loops", "outside `main()`", "without a comment that says why". */
import { lineFinder } from "../../../syntax/outline/read-outline.js";
import { selectNodes } from "../../../syntax/select.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax/tree.js";
import type { Answer } from "./answer.js";

/** Whether the rule holds on a line. `undefined` if that is for the judge. */
export type Scope = (line: number) => boolean | undefined;

interface Lines {
  line: number;
  lastLine: number;
  /** Its first line has other code too, or is the head of a loop or the like. */
  sharesLine?: boolean;
}

const PLACE =
  /^(?:(in|inside|within|from)|outside|except in(?:side)?)(?: of)? (?:an? |the |any )?(.+?)(?:e?s)??(?: (?:body|bodies|blocks?|clauses?))?$/i;
const TOP_LEVEL = /^at (?:the )?(?:(?:module|top|package|global|file)[- ](?:level|scope)|import time)$/i;
const FUNCTION = /^`(?:func )?(\w+)(?:\(\)`|(?<=__)`|` (?=function))(?: ?function)?$|^the (main) function$/;
const LONG = /^functions? (?:longer than|over|of more than) (\d+) line$/;
const MEMBERS =
  /^(?:except (?:for )?|(?=.* (?:fine|ok|allowed)$))(?:`\w+\.\w{4,}(?:\(\))?`(?:,? and |,? or |, |\/)?)+(?: (?:is|are) (?:fine|ok|allowed))?$/i;
const JUSTIFIED =
  /^(?:except )?(?:without|unless|with)\b(?!.*\bor\b).*\b(?:comment(?:ed)?|justification|explanation)\b/i;

function linesOf({ program }: Answer, find: (tree: SyntaxTree) => SyntaxNode[]): Lines[] {
  return program.flatMap(({ tree, line }) => {
    if (!tree) return [];
    const lineAt = lineFinder(tree.source, line);
    return find(tree).map(({ type, start, end }) => ({
      line: lineAt(start),
      lastLine: lineAt(end - 1),
      sharesLine:
        /statement|clause/.test(type) ||
        /\S/.test(tree.source.slice(tree.source.lastIndexOf("\n", start) + 1, start)),
    }));
  });
}

function placesNamed(words: string, answer: Answer): Lines[] | undefined {
  const { outline, wording } = answer.outlined ?? {};
  const name = FUNCTION.exec(words)?.slice(1).join("");
  if (name) return outline?.routines.filter((each) => each.name === name);
  const most = LONG.exec(words)?.[1];
  if (most) return outline?.routines.filter(({ line, lastLine }) => lastLine - line >= Number(most));
  const plain = words.replaceAll("`", "");
  const select = wording?.places?.find(([said]) => new RegExp(`^(?:${said})(?:e?s)?$`, "i").test(plain))?.[1];
  return select === undefined ? undefined : linesOf(answer, (tree) => selectNodes(tree, { select }));
}

/** "Except `console.error`" excuses the lines that have only that member of `console`. */
function sparing(members: string[], { lines }: Answer): Scope {
  return (at) => {
    const line = lines[at - 1] ?? "";
    const owner = members.find((each) => line.includes(each))?.split(".")[0];
    return owner === undefined || (line.split(`${owner}.`).length > 2 ? undefined : false);
  };
}

export function scopeOf(proviso: string, answer: Answer): Scope | undefined {
  if (MEMBERS.test(proviso)) return sparing(proviso.match(/\w+\.\w+/g) ?? [], answer);
  if (JUSTIFIED.test(proviso)) {
    const comments = linesOf(answer, (tree) => tree.comments);
    return (at) =>
      comments.some(({ line, lastLine }) => line - 1 <= at && at <= lastLine + 2) ? undefined : true;
  }
  const [, isInside, words] = PLACE.exec(proviso.replace(TOP_LEVEL, "outside functions")) ?? [];
  const places = words === undefined || answer.gap ? undefined : placesNamed(words, answer);
  if (!places) return undefined;
  return (at) => {
    const around = places.filter(({ line, lastLine }) => line <= at && at <= lastLine);
    const isUnsure = around.length > 0 && around.every(({ line, sharesLine }) => sharesLine && line === at);
    return isUnsure ? undefined : around.length > 0 === (isInside !== undefined);
  };
}
