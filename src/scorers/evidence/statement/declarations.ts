/** The heads of the functions in code, which may be unfinished or broken. */

import type { Dialect } from "../../../languages/dialect.js";
import { dialectOf, shapeOf } from "../../../languages/dialect.js";
import { languageNamed } from "../../../languages/list.js";
import type { RunnableLanguage } from "../../../languages/parts/runner.js";
import { closerAt } from "../../../syntax/brackets.js";
import type { Type } from "../../../values/type.js";
import { UNKNOWN } from "../../../values/type.js";
import type { Signature } from "../specification.js";
import { methodFinder } from "./methods.js";
import { parametersIn } from "./parameters.js";

export interface Declaration extends Signature {
  /** How few arguments a call may have. */
  required: number;
  takesMore: boolean;
  /** False if it takes, or gives, something that no plain value stands for, such as a tree's node. */
  takesValues: boolean;
  givesValue: boolean;
}

const MOST_CHARACTERS = 100_000;
const MOST_HEADS = 2000;
const TYPED_HEAD = /\b(\w+) ?\(/g;
const HEADS: Record<Dialect, RegExp> = {
  python: /\bdef +(\w+) ?(?:\[[\w, ]{1,40}\])? ?\(/g,
  javascript:
    /(?:\bfunction\b[ *]{1,3}([\w$]+)|(?<![\w$])([\w$]+) ?(?::[^=\n]{1,80})?= ?(?:async )?(?:function\b ?[\w$]{0,80})?|^[ \t]{1,12}(?:(?:static|public|async) ){0,3}(\w+)) ?(?:<[^()\n]{1,60}>)?(?:\(|(?<== ?)([\w$]+) ?=>)/gm,
  go: /\bfunc +(?:\(\w{0,30} ?\*?Solution\) ?)?(\w+)(?:\[[^()]{1,80}\])? ?\(/g,
  java: TYPED_HEAD,
  cpp: TYPED_HEAD,
};
/** What follows the parameters, with the result's type if it stands there. */
const TAILS: Record<Dialect, RegExp> = {
  python: /^\s*(?:->([^:]+?))?(?::|\n|$)/,
  javascript: /^\s*(?::\s*(\{[^{}]*\}(?:\[\])*(?: ?\| ?\w+)*|[^{=;\n]+))?\s*(?:\{|=>|$)/,
  go: /^((?:interface ?\{ ?\}|[^{\n])*)/,
  java: /^\s*(?:throws [\w., ]+)?\s*(?:\{|$)/,
  cpp: /^\s*(?:(?:const|noexcept|override)\s*)*(?:->([^{;]+))?(?:\{|$)/,
};
const KEYWORD = /^(?:if|for|while|switch|catch|return|function|synchronized|constructor|main|__\w+__)$/;
const MODIFIERS =
  /^.*\b(?:public|private|protected|static|inline|constexpr|virtual|final)\b:?\s*(?:<[^()]*?> )?|^\s*template ?<[^>]*>/;
/** JavaScript's harness passes a map as a plain object, and a small integer as a number. */
const NOT_SENT = /Map<|\bbigint\b/;
const ALIAS = /\btypedef +([^;\n]{1,100}) (\w+);|\b(?:using|type) +(\w+) ?= ?([^;\n]{1,100})/g;

/**
 * In the order of the code, without `main`, constructors and the methods of objects that have a state. Only the task's
 * own comments may give types.
 */
export function declarationsIn(whole: string, language: RunnableLanguage, isOfTask = false): Declaration[] {
  const dialect = dialectOf(language);
  const code = whole.slice(0, MOST_CHARACTERS);
  const shape = shapeOf(code, dialect);
  const aliases = new Map([...shape.matchAll(ALIAS)].map(([, a, b, c, d]) => [b ?? c, a ?? d]));
  const typeOf = (text: string): Type | undefined =>
    languageNamed(language)?.signatures?.readType(text.replace(/\w+/g, (word) => aliases.get(word) ?? word));
  const isOfObject = methodFinder(shape, dialect);
  return [...shape.matchAll(HEADS[dialect])].slice(0, MOST_HEADS).flatMap((head) => {
    const name = head[1] ?? head[2] ?? head[3] ?? "";
    const parts = KEYWORD.test(name) ? undefined : partsOf(shape, head, dialect);
    if (!parts || isOfObject(head.index, parts.list)) return [];
    const documented = dialect === "javascript" && isOfTask ? typesInComment(code, head.index) : undefined;
    const written = parametersIn(parts.list, language);
    // A call in a sentence is no declaration.
    if (language === "java" && written.some((each) => !/^[a-z_]/i.test(each.name))) return [];
    const named = written.filter(({ isRest }) => !isRest);
    const types = named.map((each) => typeOf(each.type || (documented?.get(each.name) ?? "")));
    const returns = typeOf((parts.result || (documented?.get("") ?? "")).replace(/^Promise<(.*)>$/, "$1"));
    return {
      name,
      parameters: named.map((each, at) => ({ name: each.name, type: types[at] ?? UNKNOWN })),
      returns: dialect === "go" && parts.result === "" ? { kind: "nothing" } : (returns ?? UNKNOWN),
      // JavaScript's starter code may list parameters that no caller gives.
      required: Math.min(
        written.filter(({ isOptional }) => !isOptional).length,
        language === "javascript" ? 1 : Number.POSITIVE_INFINITY,
      ),
      takesMore: named.length < written.length,
      takesValues:
        !types.includes(undefined) &&
        !(dialect === "javascript" && named.some(({ type }) => NOT_SENT.test(type))),
      givesValue: returns !== undefined,
    };
  });
}

function partsOf(
  shape: string,
  head: RegExpExecArray,
  dialect: Dialect,
): { list: string; result: string } | undefined {
  if (head[4]) return { list: head[4], result: "" };
  const open = head.index + head[0].length - 1;
  const close = closerAt(shape, open);
  const tail =
    close < 0 ? null : TAILS[dialect].exec(shape.slice(close + 1, close + 300).replace(/\s+/g, squeeze));
  if (!tail) return undefined;
  const list = shape.slice(open + 1, close).replace(/\s+/g, " ");
  let result = (tail[1] ?? "").replace(/"+/, "").trim();
  if (dialect === "go") result = result.replace(/(?<=[(,] ?)\w+ (?=[\w[*])/g, "");
  if (HEADS[dialect] !== TYPED_HEAD || result) return { list, result };
  const before = shape.slice(Math.max(0, head.index - 200), head.index).trimEnd();
  result = (before.split(/[;{}\n]/).at(-1) ?? "").replace(MODIFIERS, "").trim();
  return /^[\w:][^=()]*$/.test(result) && !/\b(?:new|else|return|record|assert)$|[:,.]$/.test(result)
    ? { list, result }
    : undefined;
}

function squeeze(space: string): string {
  return space.includes("\n") ? "\n" : " ";
}

/** JSDoc's types by parameter; the result's has the empty name. */
function typesInComment(code: string, end: number): Map<string, string> {
  const before = code.slice(Math.max(0, end - 2000), end);
  const comment = /\*\/\s*[\w ]{0,30}$/.test(before) ? before.slice(before.lastIndexOf("/**")) : "";
  const tags = [...comment.matchAll(/@(?:param +\{(.+?)\} +(\w+)|returns? +\{(.+?)\})/g)];
  return new Map(
    tags.map(([, type, name = "", result = ""]) => [
      name,
      (type ?? result).replace(/\bcharacter\b/, "char").replace(".<", "<"),
    ]),
  );
}
