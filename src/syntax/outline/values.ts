/** What an expression shows of its value and its type. A language's table of values is made of these readers. */

import type { Node } from "../grammar.js";
import { childOf, namedChildren } from "../nodes.js";
import { is } from "../program.js";
import { type Item, UNKNOWN, type Value } from "./outline.js";
import { readPath } from "./paths.js";
import { type Place, type ReadValue, siteAt } from "./reader.js";

const COMPARISON = /^(?:[=!]==?|[<>]=?|!)$/;
const ARITHMETIC = /^(?:[-+*/%]|\/\/)$/;

export function readValue(node: Node | undefined, at: Place): Value {
  if (!node) return UNKNOWN;
  const { type, text } = node;
  const read = at.reader.values[type];
  if (read) return read(node, at);
  if (is(node, "parentheses")) return readInner(node, at);
  if (is(node, "call")) return readCalled(node, at);
  return is(node, "identifier") || at.reader.names.dotted.has(type)
    ? { text, kind: "name", path: readPath(node, at), site: siteAt(node, at) }
    : { text, kind: "other" };
}

export function readInner(node: Node, at: Place): Value {
  return readValue(namedChildren(node)[0], at);
}

export function readCalled(node: Node, at: Place): Value {
  const list = childOf(node, "arguments");
  // A call's only argument may do without a list.
  const items = list && !is(list, "arguments") ? [{ value: readValue(list, at) }] : readItems(list, at);
  return { text: node.text, kind: "call", path: readPath(node, at), items, site: siteAt(node, at) };
}

function readItems(list: Node | undefined, at: Place): Item[] {
  return namedChildren(list).map((item) => {
    if (!at.reader.names.keyed?.has(item.type)) return { value: readValue(item, at) };
    const parts = namedChildren(item);
    return { key: parts[0]?.text.replace(/^\./, ""), value: readValue(parts.at(-1), at) };
  });
}

export function literal(type?: string): ReadValue {
  return ({ text }) => ({ text, kind: "literal", type });
}

/** A string with holes in it is no literal. */
export function string(type: string): ReadValue {
  return ({ text, children }) => {
    const isComputed = children.some((child) => /interpolation|substitution/.test(child.type));
    return { text, kind: isComputed ? "other" : "literal", type };
  };
}

/** A number is of the type `whole`, unless it has a point, an exponent or a suffix. */
export function number(whole: string, fractional: string): ReadValue {
  return ({ text }) => {
    if (/^0x/i.test(text)) return { text, kind: "literal", type: whole };
    const suffixed = /f$/i.test(text) ? "float" : /l$/i.test(text) && "long";
    return { text, kind: "literal", type: suffixed || (/[.e]/i.test(text) ? fractional : whole) };
  };
}

/** Without a type, the list takes that of what it is given to. */
export function collection(type?: string): ReadValue {
  return (node, at) => ({ text: node.text, kind: "collection", type, items: readItems(node, at) });
}

/** Only its type shows. */
export function computed(type: string): ReadValue {
  return ({ text }) => ({ text, kind: "other", type });
}

export function readCast(node: Node): Value {
  return { text: node.text, kind: "other", type: childOf(node, "type")?.text };
}

/** An expression that gives one of two others. */
export function readChoice(node: Node, at: Place): Value {
  const first = readValue(childOf(node, "consequence", "left"), at).type;
  const second = readValue(childOf(node, "alternative", "right"), at).type;
  return { text: node.text, kind: "other", type: first === second ? first : undefined };
}

/** `suffix` is what the type of the result has beyond the type that is written. */
export function construction(suffix: "" | "*" | "[]" = ""): ReadValue {
  return (node, at) => {
    const list = childOf(node, "arguments", "body", "value");
    return {
      text: node.text,
      kind: "new",
      type: (childOf(node, "type", "constructor")?.text ?? "") + suffix,
      // An array of a given size has elements, though none is written.
      items: suffix === "[]" && !list ? undefined : readItems(list, at),
    };
  };
}

interface Operators {
  /** The type of a comparison. */
  boolean: string;
  /** Types that stay the same, whatever is added to them or multiplies them. */
  lasting?: string[];
  /** The operators whose result need not have the type of their operands. */
  results?: Record<string, (left: Value, right: Value) => string | undefined>;
}

export function operation({ boolean, lasting = [], results = {} }: Operators): ReadValue {
  return (node, at) => {
    const { text } = node;
    const operator = childOf(node, "operator")?.text ?? "";
    if (COMPARISON.test(operator)) return { text, kind: "other", type: boolean };
    const [left = UNKNOWN, right] = namedChildren(node).map((part) => readValue(part, at));
    if (!right && operator === "&" && left.kind === "new") return { ...left, text, type: `*${left.type}` };
    if (!ARITHMETIC.test(operator)) return { text, kind: "other" };
    if (!right) return left.kind === "literal" ? { ...left, text } : { text, kind: "other" };
    const findResult = results[operator];
    if (findResult) return { text, kind: "other", type: findResult(left, right) };
    const type = lasting.find((each) => each === left.type || each === right.type);
    return { text, kind: "other", type: type ?? (left.type === right.type ? left.type : undefined) };
  };
}
