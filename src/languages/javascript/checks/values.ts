/** The nodes of JavaScript's names, and what its expressions show of their values. */

import type { NameNodes, OutlineReader } from "../../../syntax/outline/reader.js";
import {
  collection,
  construction,
  literal,
  operation,
  readChoice,
  readInner,
  string,
} from "../../../syntax/outline/values.js";

import { words } from "../../../syntax/syntax.js";

export const NAMES: NameNodes = {
  plain: words("identifier type_identifier"),
  dotted: words("member_expression nested_identifier nested_type_identifier"),
  generic: words("generic_type"),
  wrapping: words("parenthesized_expression"),
  declaring: words("import_statement"),
  binding: words("pair_pattern"),
  applying: words("decorator"),
  keyed: words("pair"),
  text: words("string_fragment jsx_text regex_pattern regex_flags"),
};

const readOperation = operation({ boolean: "boolean", lasting: ["string"] });

export const values: OutlineReader["values"] = {
  number: literal("number"),
  string: string("string"),
  template_string: string("string"),
  true: literal("boolean"),
  false: literal("boolean"),
  null: literal("null"),
  undefined: literal("null"),
  array: collection("Array"),
  object: collection("object"),
  new_expression: construction(),
  satisfies_expression: readInner,
  ternary_expression: readChoice,
  unary_expression: readOperation,
  binary_expression: readOperation,
};
