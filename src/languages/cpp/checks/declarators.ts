/** C++ wraps a name in declarators, one for each `*`, `&`, `[]`, initialiser or list of parameters. */

import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../../syntax/nodes.js";
import { type Routine, segmentsOf } from "../../../syntax/outline/outline.js";
import type { Place } from "../../../syntax/outline/reader.js";
import { fieldText } from "../../../syntax/outline/record.js";

export interface Declared {
  name: Node | undefined;
  /** Of a function, what it returns. `undefined` for `auto`. */
  type: string | undefined;
  /** The declarator that holds its parameters, if it is a function. */
  signature?: Node;
  /** `undefined` where it is only what a pointer points to that is constant. */
  isConstant: boolean | undefined;
}

export function unwrap(declaration: Node, declarator: Node | undefined, at: Place): Declared {
  const hasWord = (node: Node, word: RegExp): boolean =>
    node.children.some((child) => child.type === "type_qualifier" && word.test(child.text));
  let isConstant: boolean | undefined = hasWord(declaration, /^const$/);
  let suffix = "";
  let signature: Node | undefined;
  let node = declarator;
  while (node && /declarator$/.test(node.type) && node.type !== "structured_binding_declarator") {
    if (node.type.endsWith("function_declarator")) signature = node;
    else if (node.type.endsWith("array_declarator")) suffix += "[]";
    else if (node.type.endsWith("pointer_declarator")) {
      // A pointer inside the parameters' declarator makes this a pointer to a function.
      [suffix, signature] = [`${suffix}*`, undefined];
      isConstant = hasWord(node, /^const$/) || (isConstant === false ? false : undefined);
    }
    const isBare: boolean = /reference|parenthesized|variadic/.test(node.type);
    node = isBare ? namedChildren(node).at(-1) : childOf(node, "declarator");
  }
  const trailing = namedChildren(childOfType(signature, "trailing_return_type"))[0];
  const base = trailing ? trailing.text : baseTypeOf(declaration, at);
  return {
    name: node,
    type: base === undefined || /^(?:auto|decltype)\b/.test(base) ? undefined : base + suffix,
    signature,
    isConstant: hasWord(declaration, /^constexpr$/) || isConstant,
  };
}

function baseTypeOf(declaration: Node, _at: Place): string | undefined {
  const type = childOf(declaration, "type");
  if (!type || !/^(?:class|struct|union|enum)_specifier$/.test(type.type))
    return fieldText(declaration, "type");
  return fieldText(type, "name") ?? type.children[0]?.type;
}

export function parametersOf(signature: Node | undefined, at: Place): Routine["parameters"] {
  const list = childOf(signature, "parameters")?.children ?? [];
  return list
    .filter((each) => (each.named || each.type === "...") && each.text !== "void")
    .map((each) => {
      const { name, type } = unwrap(each, childOf(each, "declarator"), at);
      return { name: name?.text ?? "", type };
    });
}

/** `Shape s(width, height);` parses as a prototype. It is an object if those names are values. */
export function isObjectDefinition(signature: Node, at: Place): boolean {
  const parameters = namedChildren(childOf(signature, "parameters"));
  const looksLikeValue = (each: Node): boolean =>
    !/primitive|sized/.test(childOf(each, "type")?.type ?? "") &&
    !/^(?:identifier|pointer_declarator|reference_declarator)$/.test(childOf(each, "declarator")?.type ?? "");
  if (at.level === "field" || parameters.length === 0 || !parameters.every(looksLikeValue)) return false;
  return (
    at.level === "local" ||
    parameters.some((each) => at.outline.globals.has(segmentsOf(each.text).at(-1) ?? ""))
  );
}
