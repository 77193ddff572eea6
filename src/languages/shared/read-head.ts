/** The usual pieces for taking a function's head apart. */
import { escapeRegExp } from "../../base/text.js";
import { closerAt, splitOutside } from "../../syntax/brackets.js";
import type { FunctionHead, WrittenParameter } from "../parts/signatures.js";

export interface HeadParts {
  /** Before the name. */
  before: string;
  /** Each parameter as it is written. */
  written: string[];
  /** After the parameters. */
  after: string;
}

const MODIFIERS =
  /^.*\b(?:public|private|protected|internal|static|inline|constexpr|virtual|override|final)\b:?\s*(?:<[^()]*?> )?|^\s*template ?<[^>]*>/;

/** The parameters are in the first round brackets after the name. */
export function splitHead({ name, shape }: FunctionHead): HeadParts | undefined {
  const opening = new RegExp(
    `(?<![\\w$@])${escapeRegExp(name)}(?![\\w$]) ?(?:<[^()]*> ?|\\[[^()]*\\] ?)?\\(`,
  ).exec(shape);
  return opening ? splitAt(shape, opening.index, opening.index + opening[0].length - 1) : undefined;
}

/** For a head whose name starts at `start`, and whose parameters' bracket opens at `open`. */
export function splitAt(shape: string, start: number, open: number): HeadParts | undefined {
  const close = closerAt(shape, open);
  if (close < 0) return undefined;
  return {
    before: shape.slice(0, start).trim(),
    written: splitOutside(shape.slice(open + 1, close), ","),
    after: shape.slice(close + 1).trim(),
  };
}

/** `name: type = default`, where `*` or `...` before the name takes the rest. */
export function nameFirst(written: string): WrittenParameter {
  const [declared = "", initial] = splitOutside(written, "=");
  const [name = "", type = ""] = splitOutside(declared, ":");
  const isRest = /^(?:\*|\.\.\.)/.test(name);
  return {
    name: name.replace(/^[*.]+|\?$/g, ""),
    type: isRest || type.includes('"') ? "" : type,
    isOptional: isRest || initial !== undefined || name.endsWith("?"),
    isRest,
  };
}

/** `type name = default`. The harnesses of compiled languages pass every argument, so a default makes none optional. */
export function typeFirst(written: string): WrittenParameter {
  const [declared = ""] = splitOutside(written, "=");
  const {
    type = declared,
    name = "",
    brackets = "",
  } = /^(?<type>.*[^\w:])(?<name>\w+) ?(?<brackets>(?:\[\w*\])*)$/s.exec(declared)?.groups ?? {};
  return { name, type: type + brackets.replace(/\w/g, "") };
}

/** The documentation comment with which this code ends, or "". */
export function findDocComment(before: string): string {
  return /\*\/\s*$/.test(before) ? before.slice(before.lastIndexOf("/**")) : "";
}

/** By parameter, and the result's under the empty name. `tag` is global, with the groups `name` and `type`, or `result`. */
export function readTypeTags(comment: string, tag: RegExp): Map<string, string> {
  return new Map(
    Array.from(comment.matchAll(tag), ({ groups: { name = "", type, result = "" } = {} }) => [
      name,
      type ?? result,
    ]),
  );
}

/** As in `@param {type} name` and `@returns {type}`. */
export const BRACED_TYPE_TAG = /@(?:param +\{(?<type>.+?)\} +(?<name>\w+)|returns? +\{(?<result>.+?)\})/g;

/** The result's type where it stands before the name. Gives nothing for a constructor, or for words of a sentence. */
export function resultBefore(before: string): string | undefined {
  const result = before.replace(MODIFIERS, "").trim();
  return /^[\w:(][^=]*$/.test(result) && !/\b(?:new|else|return|record|assert)$|[:,.]$/.test(result)
    ? result
    : undefined;
}
