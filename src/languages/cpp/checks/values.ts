/** The nodes of C++'s names, and what its expressions show of their values. */

import type { Node } from "../../../syntax/grammar.js";
import { childOf } from "../../../syntax/nodes.js";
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
  readChoice,
  string,
} from "../../../syntax/outline/values.js";

import { words } from "../../../syntax/syntax.js";

export const NAMES: NameNodes = {
  plain: words("identifier type_identifier primitive_type"),
  dotted: words("field_expression qualified_identifier"),
  generic: words("template_function template_method template_type"),
  wrapping: words("parenthesized_expression"),
  spelled: words("operator_name destructor_name"),
  declaring: words("using_declaration"),
  keyed: words("initializer_pair"),
  text: words("string_content raw_string_content character preproc_arg"),
};

const TYPED_CALL = /^(?:std::)?(?:make_(?<owner>shared|unique)|\w+_cast)\s*<(?<type>.+)>$/s;

/** Casts and the makers of smart pointers look like calls. */
function readCall(node: Node, at: Place): Value {
  const called = readCalled(node, at);
  const { text, items } = called;
  const { owner, type } = TYPED_CALL.exec(childOf(node, "function")?.text ?? "")?.groups ?? {};
  if (!type) return called;
  return owner ? { text, kind: "new", type: `${owner}_ptr<${type}>`, items } : { text, kind: "other", type };
}

const readOperation = operation({ boolean: "bool" });

export const values: OutlineReader["values"] = {
  number_literal: number("int", "double"),
  string_literal: string("char*"),
  raw_string_literal: string("char*"),
  concatenated_string: string("char*"),
  char_literal: literal("char"),
  true: literal("bool"),
  false: literal("bool"),
  null: literal(),
  argument_list: collection(),
  initializer_list: collection(),
  compound_literal_expression: construction(),
  new_expression: (node, at) => construction(childOf(node, "declarator") ? "[]" : "*")(node, at),
  call_expression: readCall,
  cast_expression: readCast,
  conditional_expression: readChoice,
  unary_expression: readOperation,
  binary_expression: readOperation,
  pointer_expression: readOperation,
};
