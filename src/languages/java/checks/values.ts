/** The nodes of Java's names, and what its expressions show of their values. */

import type { NameNodes, OutlineReader } from "../../../syntax/outline/reader.js";
import {
  collection,
  construction,
  literal,
  number,
  operation,
  readCast,
  readChoice,
  string,
} from "../../../syntax/outline/values.js";

import { words } from "../../../syntax/syntax.js";

export const NAMES: NameNodes = {
  plain: words("identifier type_identifier"),
  dotted: words("field_access method_reference scoped_identifier scoped_type_identifier"),
  generic: words("generic_type"),
  wrapping: words("parenthesized_expression"),
  declaring: words("import_declaration package_declaration"),
  applying: words("annotation marker_annotation"),
  text: words("string_fragment multiline_string_fragment"),
};

const readInteger = number("int", "double");
const readFloat = number("double", "double");
const readOperation = operation({ boolean: "boolean", lasting: ["String"] });

export const values: OutlineReader["values"] = {
  decimal_integer_literal: readInteger,
  hex_integer_literal: readInteger,
  octal_integer_literal: readInteger,
  binary_integer_literal: readInteger,
  decimal_floating_point_literal: readFloat,
  hex_floating_point_literal: readFloat,
  string_literal: string("String"),
  character_literal: literal("char"),
  true: literal("boolean"),
  false: literal("boolean"),
  null_literal: literal(),
  array_initializer: collection(),
  array_creation_expression: construction("[]"),
  object_creation_expression: construction(),
  cast_expression: readCast,
  ternary_expression: readChoice,
  unary_expression: readOperation,
  binary_expression: readOperation,
};
