/** What an expression shows of its value and its type. */
import type { Dialect } from "../../../languages/dialect.js";
import { childOf, namedChildren, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { type Item, UNKNOWN, type Value } from "./outline.js";
import { CALLS, JOINS, pathOf } from "./paths.js";

interface Code {
  source: string;
  dialect: Dialect;
}

type Scalar = "integer" | "float" | "string" | "character" | "boolean" | "null";

const SCALAR_TYPES: Record<Dialect, Partial<Record<Scalar, string>>> = {
  python: { integer: "int", float: "float", string: "str", boolean: "bool", null: "None" },
  javascript: { integer: "number", float: "number", string: "string", boolean: "boolean", null: "null" },
  java: { integer: "int", float: "double", string: "String", character: "char", boolean: "boolean" },
  cpp: { integer: "int", float: "double", string: "char*", character: "char", boolean: "bool" },
  go: { integer: "int", float: "float64", string: "string", character: "rune", boolean: "bool" },
};

const SCALAR_NODES: [RegExp, Scalar][] = [
  [/^(?:integer|number|number_literal|int_literal|\w+_integer_literal|iota)$/, "integer"],
  [/^(?:float|float_literal|\w+_floating_point_literal)$/, "float"],
  [/^(?:\w+_)?string(?:_literal)?$/, "string"],
  [/^(?:char|character|rune)_literal$/, "character"],
  [/^(?:true|false)$/, "boolean"],
  [/^(?:none|null|null_literal|nullptr|nil|undefined)$/, "null"],
];

/** Python's and JavaScript's displays, and the types that they make. */
export const DISPLAYS = new Map([
  ["list", "list"],
  ["list_comprehension", "list"],
  ["dictionary", "dict"],
  ["dictionary_comprehension", "dict"],
  ["set", "set"],
  ["set_comprehension", "set"],
  ["tuple", "tuple"],
  ["array", "Array"],
  ["object", "object"],
]);

const UNTYPED_LISTS = new Set(["argument_list", "array_initializer", "initializer_list", "literal_value"]);
const WRAPPERS = new Set(["parenthesized_expression", "literal_element", "satisfies_expression"]);
const CONSTRUCTIONS = new Set([
  "array_creation_expression",
  "composite_literal",
  "compound_literal_expression",
  "new_expression",
  "object_creation_expression",
]);
const COMPARISON = /^(?:[=!]==?|[<>]=?|!)$/;
const ARITHMETIC = /^(?:[-+*/%]|\/\/)$/;

export function readValue(node: SyntaxNode | undefined, code: Code): Value {
  if (!node) return UNKNOWN;
  const { source, dialect } = code;
  const text = textOf(node, source);
  const parts = namedChildren(node);
  const scalar = SCALAR_NODES.find(([pattern]) => pattern.test(node.type))?.[1];
  if (scalar) return scalarValue(node, scalar, code);
  if (
    WRAPPERS.has(node.type) ||
    (node.type === "expression_list" && parts.length === 1 && !text.endsWith(","))
  )
    return readValue(parts[0], code);
  if (node.type === "identifier" || JOINS.has(node.type))
    return { text, kind: "name", path: pathOf(node, source) };
  if (CONSTRUCTIONS.has(node.type)) return construction(node, code);
  if (CALLS.has(node.type) || node.type === "method_invocation") return call(node, code);

  const display = node.type === "expression_list" ? "tuple" : DISPLAYS.get(node.type);
  if (node.type.endsWith("comprehension")) return { text, kind: "other", type: display };
  if (display || UNTYPED_LISTS.has(node.type))
    return { text, kind: "collection", type: display, items: itemsOf(node, code) };
  if (/^(?:cast|type_conversion|type_assertion)_expression$/.test(node.type))
    return { text, kind: "other", type: textOf(childOf(node, "type"), source) };
  if (/^(?:comparison|not)_operator$/.test(node.type))
    return { text, kind: "other", type: SCALAR_TYPES[dialect].boolean };
  if (/^(?:conditional_expression|ternary_expression|boolean_operator)$/.test(node.type)) {
    // Python puts the condition in the middle.
    const [first, last] = [dialect === "python" ? parts[0] : parts[1], parts.at(-1)].map((part) =>
      readValue(part, code),
    );
    return { text, kind: "other", type: first?.type === last?.type ? first?.type : undefined };
  }
  return /^(?:unary|binary|pointer)_/.test(node.type) ? operation(node, code) : { text, kind: "other" };
}

function scalarValue(node: SyntaxNode, scalar: Scalar, { source, dialect }: Code): Value {
  const text = textOf(node, source);
  const types = SCALAR_TYPES[dialect];
  if (scalar === "string") {
    const isComputed = node.children.some(({ type }) => /interpolation|substitution/.test(type));
    const isBytes = dialect === "python" && /^r?b/i.test(text);
    return { text, kind: isComputed ? "other" : "literal", type: isBytes ? "bytes" : types.string };
  }
  if (!/^[-+]?[\d.]/.test(text) || /^0x/i.test(text)) return { text, kind: "literal", type: types[scalar] };
  const suffixed = /f$/i.test(text) ? "float" : /l$/i.test(text) && "long";
  return { text, kind: "literal", type: suffixed || types[/[.e]/i.test(text) ? "float" : scalar] };
}

function construction(node: SyntaxNode, code: Code): Value {
  const typeNode = childOf(node, "type", "constructor");
  const isArray = node.type === "array_creation_expression" || childOf(node, "declarator");
  const isPointer = code.dialect === "cpp" && node.type === "new_expression";
  const list = childOf(node, "arguments", "body", "value");
  return {
    text: textOf(node, code.source),
    kind: "new",
    type: textOf(typeNode, code.source) + (isArray ? "[]" : isPointer ? "*" : ""),
    // An array of a given size has elements, though none is written.
    items: isArray && !list ? undefined : itemsOf(list, code),
  };
}

function call(node: SyntaxNode, code: Code): Value {
  const { source, dialect } = code;
  const text = textOf(node, source);
  const path = pathOf(node, source);
  const list = childOf(node, "arguments");
  const items = itemsOf(list, code);
  if (dialect === "go" && /^(?:make|new)$/.test(path.join("."))) {
    const type = (path[0] === "new" ? "*" : "") + items[0]?.value.text;
    const length = type.startsWith("[]") ? items[1]?.value.text : undefined;
    return { text, kind: "new", type, items: length && length !== "0" ? undefined : [] };
  }
  const callee = dialect === "cpp" ? textOf(childOf(node, "function"), source) : "";
  const [, maker, argument] = /^(?:std::)?(make_(?:shared|unique)|\w+_cast)\s*<(.+)>$/s.exec(callee) ?? [];
  if (maker?.endsWith("cast")) return { text, kind: "other", type: argument };
  if (maker) return { text, kind: "new", type: `${maker.slice("make_".length)}_ptr<${argument}>`, items };
  return { text, kind: "call", path, items };
}

function operation(node: SyntaxNode, code: Code): Value {
  const text = textOf(node, code.source);
  const types = SCALAR_TYPES[code.dialect];
  const operator = textOf(childOf(node, "operator"), code.source);
  if (COMPARISON.test(operator)) return { text, kind: "other", type: types.boolean };
  const [left = UNKNOWN, right] = namedChildren(node).map((part) => readValue(part, code));
  if (!right && operator === "&" && left.kind === "new") return { ...left, text, type: `*${left.type}` };
  if (!ARITHMETIC.test(operator)) return { text, kind: "other" };
  if (!right) return left.kind === "literal" ? { ...left, text } : { text, kind: "other" };
  const shown = [left.type, right.type];
  if (code.dialect === "python" && operator === "/") {
    const isNumeric = shown.includes("int") || shown.includes("float") || right.path?.join(".") === "len";
    return { text, kind: "other", type: isNumeric ? "float" : undefined };
  }
  // What is added to one of these, or multiplies it, does not change its type.
  const lasting = [code.dialect === "cpp" ? undefined : types.string, "list", "tuple"];
  const type = lasting.find((each) => each && shown.includes(each));
  return { text, kind: "other", type: type ?? (left.type === right.type ? left.type : undefined) };
}

function itemsOf(list: SyntaxNode | undefined, code: Code): Item[] {
  if (list?.type === "generator_expression") return [{ value: readValue(list, code) }];
  return namedChildren(list).map((item) => {
    if (!/^(?:keyword_argument|pair|keyed_element|initializer_pair)$/.test(item.type))
      return { value: readValue(item, code) };
    const parts = namedChildren(item);
    return { key: textOf(parts[0], code.source).replace(/^\./, ""), value: readValue(parts.at(-1), code) };
  });
}
