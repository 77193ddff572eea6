/** The nodes of Python's names, and what its expressions show of their values. */

import type { Node } from "../../../syntax/grammar.js";
import type { Value } from "../../../syntax/outline/outline.js";
import type { NameNodes, OutlineReader, Place } from "../../../syntax/outline/reader.js";
import {
  collection,
  computed,
  literal,
  number,
  operation,
  readChoice,
  string,
} from "../../../syntax/outline/values.js";

import { words } from "../../../syntax/syntax.js";

export const NAMES: NameNodes = {
  plain: words("identifier"),
  dotted: words("attribute"),
  generic: words("generic_type"),
  wrapping: words("parenthesized_expression subscript type"),
  declaring: words("import_statement import_from_statement future_import_statement"),
  applying: words("decorator"),
  keyed: words("keyword_argument pair"),
  text: words("string_start string_content format_specifier"),
};

/** The displays, and the types that they make. */
export const DISPLAYS = new Map([
  ["list", "list"],
  ["list_comprehension", "list"],
  ["dictionary", "dict"],
  ["dictionary_comprehension", "dict"],
  ["set", "set"],
  ["set_comprehension", "set"],
  ["tuple", "tuple"],
]);

const readString = (node: Node, at: Place): Value =>
  string(/^r?b/i.test(node.text) ? "bytes" : "str")(node, at);

/** A quotient of numbers is a float, but `/` also joins paths. */
function divide(left: Value, right: Value): string | undefined {
  const hasNumber = [left, right].some(({ type }) => type === "int" || type === "float");
  return hasNumber || right.path?.join(".") === "len" ? "float" : undefined;
}

const readOperation = operation({
  boolean: "bool",
  lasting: ["str", "list", "tuple"],
  results: { "/": divide },
});

export const values: OutlineReader["values"] = {
  ...Object.fromEntries(
    [...DISPLAYS].map(([node, type]) => [
      node,
      node.endsWith("comprehension") ? computed(type) : collection(type),
    ]),
  ),
  integer: number("int", "float"),
  float: number("float", "float"),
  string: readString,
  concatenated_string: readString,
  true: literal("bool"),
  false: literal("bool"),
  none: literal("None"),
  expression_list: collection("tuple"),
  comparison_operator: computed("bool"),
  not_operator: computed("bool"),
  conditional_expression: readChoice,
  boolean_operator: readChoice,
  unary_operator: readOperation,
  binary_operator: readOperation,
};
