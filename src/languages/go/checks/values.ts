/** The nodes of Go's names, and what its expressions show of their values. */

import type { Node } from "../../../syntax/grammar.js";
import type { Value } from "../../../syntax/outline/outline.js";
import type { NameNodes, OutlineReader, Place } from "../../../syntax/outline/reader.js";
import {
  collection,
  construction,
  literal,
  number,
  operation,
  readCalled,
  readCast,
  readInner,
  string,
} from "../../../syntax/outline/values.js";

import { words } from "../../../syntax/syntax.js";

export const NAMES: NameNodes = {
  plain: words("identifier type_identifier"),
  dotted: words("selector_expression qualified_type"),
  generic: words("generic_type"),
  wrapping: words("parenthesized_expression pointer_type type_elem"),
  declaring: words("import_declaration package_clause"),
  keyed: words("keyed_element"),
  text: words("interpreted_string_literal_content raw_string_literal_content"),
};

/** `make` and `new` look like calls. */
function readCall(node: Node, at: Place): Value {
  const called = readCalled(node, at);
  const { text, path = [], items = [] } = called;
  if (!/^(?:make|new)$/.test(path.join("."))) return called;
  const type = (path[0] === "new" ? "*" : "") + items[0]?.value.text;
  const length = type.startsWith("[]") ? items[1]?.value.text : undefined;
  return { text, kind: "new", type, items: length && length !== "0" ? undefined : [] };
}

const readOperation = operation({ boolean: "bool", lasting: ["string"] });

export const values: OutlineReader["values"] = {
  int_literal: number("int", "float64"),
  float_literal: number("float64", "float64"),
  iota: literal("int"),
  interpreted_string_literal: string("string"),
  raw_string_literal: string("string"),
  rune_literal: literal("rune"),
  true: literal("bool"),
  false: literal("bool"),
  nil: literal(),
  literal_element: readInner,
  literal_value: collection(),
  composite_literal: construction(),
  call_expression: readCall,
  type_conversion_expression: readCast,
  type_assertion_expression: readCast,
  unary_expression: readOperation,
  binary_expression: readOperation,
};
