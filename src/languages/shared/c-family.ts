/** What the languages with C's braces and declarations share, for reading their statements and replies. */
import { withoutTypeArguments } from "../../syntax/brackets.js";
import { namesCaptured, withNames } from "../../syntax/names.js";
import type { Head, Reading } from "../../syntax/statements/rules.js";

const CONTROL =
  /^(?:\w+:\s*)?(?:(?:if|else|for|foreach|while|do|switch|try|return|throw|new|assert|await|delete)\b|synchronized\s*\()/;
const VARIABLE = withNames(/(NAME)\s*(?:\[\s*\]\s*)*(?=[=,;({]|$)/g);
const CALLABLE = withNames(/(NAME)\s*(?:<[^()]*>\s*)?\(/g);
/** What may stand with brackets before a function's name: a macro, an attribute or a type. */
const NOT_ITS_NAME = /^(?:[A-Z_]{2,}|__\w+|decltype|alignas|requires)$/;

/** A local variable or a parameter, after its type. */
export const TYPED_LOCAL: RegExp = withNames(
  /(?:(?<!\b(?:return|new|else|throw|case|in))(?<=[\w>\]])[ *&]{1,3}|\b(?:const|var) )(NAME)(?= ?(?:[,;:)]|=(?!=)|in\b))/g,
);
/** A body that is empty, only throws, or returns nothing to speak of. */
export const PLACEHOLDER = /^(?:|\.\.\.|throw\b[^;]*;?|return(?: (?:null|0|false|"")?)?;?)$/;
/** A directive, the end of a statement, a brace, or a function's head whose brace is on the next line. */
export const CODE_LINE = /^#|[;{}]$|^\S+ \w+\([^()\0]*(?:\)(?: const| throws [\w, ]+)?|[\w,]|(?<=\())$/;
/** How `->`, `::` and a dot end the code before a member's name. */
export const BEFORE_MEMBER = /(?:\.|->|\w::)\s*$/;

/** A function or a variable, written with its type first. */
export function readDeclaration(head: Head): Reading {
  const outline = withoutTypeArguments(head.outline).trim();
  if (CONTROL.test(outline)) return { kind: "action", names: [] };
  const [beforeBody = ""] = outline.split(/[={;]/);
  const called = namesCaptured(beforeBody, CALLABLE);
  const name = called.find((each) => !NOT_ITS_NAME.test(each)) ?? called[0];
  if (name && outline[beforeBody.length] === "{")
    return { kind: "function", names: [name], signature: readSignature(head) };
  const hasType = /^[\w:.]+[\s*&[\]]+[\p{L}_]/u.test(beforeBody);
  const declarators = outline.replace(/=[^,;]*/g, "=");
  return { kind: "action", names: hasType ? namesCaptured(declarators, VARIABLE) : [] };
}

/** The name and the types of the parameters, such as `f(int,long)`. */
export function readSignature({ shape, outline }: Head): string {
  const [open, close] = [outline.indexOf("("), outline.indexOf(")")];
  const name = /\S*$/.exec(outline.slice(0, Math.max(0, open)).trimEnd().slice(-100))?.[0];
  const types = shape
    .slice(open, close + 1)
    .replace(/(?<=[\w>\]*&])([\s*&]+)\w+\s*(?=[,)])|std::|\bconst\b/g, (_, marks = "") =>
      marks.replaceAll("&", ""),
    );
  return open < 0 ? shape : `${name}${types}`.replace(/\s/g, "");
}
