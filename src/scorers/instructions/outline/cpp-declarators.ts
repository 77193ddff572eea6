/** C++ wraps a name in declarators, one for each `*`, `&`, `[]`, initialiser or list of parameters. */

import { childOf, childOfType, namedChildren, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { lookUp, type Routine, segmentsOf } from "./outline.js";
import { fieldText } from "./record.js";
import type { Place } from "./walk.js";

export interface Declared {
  name: SyntaxNode | undefined;
  /** Of a function, what it returns. `undefined` for `auto`. */
  type: string | undefined;
  /** The declarator that holds its parameters, if it is a function. */
  signature?: SyntaxNode;
  /** `undefined` where it is only what a pointer points to that is constant. */
  isConstant: boolean | undefined;
}

export function unwrap(declaration: SyntaxNode, declarator: SyntaxNode | undefined, at: Place): Declared {
  const hasWord = (node: SyntaxNode, word: RegExp): boolean =>
    node.children.some((child) => child.type === "type_qualifier" && word.test(textOf(child, at.source)));
  let isConstant: boolean | undefined = hasWord(declaration, /^const$/);
  let suffix = "";
  let signature: SyntaxNode | undefined;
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
  const base = trailing ? textOf(trailing, at.source) : baseTypeOf(declaration, at);
  return {
    name: node,
    type: base === undefined || /^(?:auto|decltype)\b/.test(base) ? undefined : base + suffix,
    signature,
    isConstant: hasWord(declaration, /^constexpr$/) || isConstant,
  };
}

function baseTypeOf(declaration: SyntaxNode, at: Place): string | undefined {
  const type = childOf(declaration, "type");
  if (!type || !/^(?:class|struct|union|enum)_specifier$/.test(type.type))
    return fieldText(declaration, "type", at);
  return fieldText(type, "name", at) ?? type.children[0]?.type;
}

export function parametersOf(signature: SyntaxNode | undefined, at: Place): Routine["parameters"] {
  const list = childOf(signature, "parameters")?.children ?? [];
  return list
    .filter((each) => (each.named || each.type === "...") && textOf(each, at.source) !== "void")
    .map((each) => {
      const { name, type } = unwrap(each, childOf(each, "declarator"), at);
      return { name: textOf(name, at.source), type };
    });
}

/** `Shape s(width, height);` parses as a prototype. It is an object if those names are values. */
export function isObjectDefinition(signature: SyntaxNode, at: Place): boolean {
  const parameters = namedChildren(childOf(signature, "parameters"));
  const looksLikeValue = (each: SyntaxNode): boolean =>
    !/primitive|sized/.test(childOf(each, "type")?.type ?? "") &&
    !/^(?:identifier|pointer_declarator|reference_declarator)$/.test(childOf(each, "declarator")?.type ?? "");
  if (at.level === "field" || parameters.length === 0 || !parameters.every(looksLikeValue)) return false;
  return (
    at.level === "local" ||
    parameters.some((each) => lookUp(at.outline, segmentsOf(textOf(each, at.source)).slice(-1), undefined))
  );
}
