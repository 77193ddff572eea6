/** What each language calls its nodes, and how it writes the few things that all edits need. */

import type { Dialect } from "../languages/dialect.js";

export interface Grammar {
  /** Lambdas and methods too. */
  functions: Set<string>;
  /** Nodes whose children are statements. */
  blocks: Set<string>;
  loops: Set<string>;
  strings: Set<string>;
  numbers: Set<string>;
  comment: string;
  /** What ends a simple statement. */
  end: string;
  true: string;
  false: string;
  not: string;
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

const BRACED = { comment: "//", end: ";", true: "true", false: "false", not: "!" };

export const GRAMMARS: Record<Dialect, Grammar> = {
  python: {
    functions: wordSet("function_definition lambda"),
    blocks: wordSet("module block"),
    loops: wordSet("for_statement while_statement"),
    strings: wordSet("string"),
    numbers: wordSet("integer float"),
    comment: "#",
    end: "",
    true: "True",
    false: "False",
    not: "not ",
  },
  javascript: {
    ...BRACED,
    functions: wordSet(`function_declaration function_expression arrow_function method_definition
      generator_function generator_function_declaration`),
    blocks: wordSet("program statement_block switch_case switch_default"),
    loops: wordSet("for_statement for_in_statement while_statement do_statement"),
    strings: wordSet("string template_string"),
    numbers: wordSet("number"),
  },
  java: {
    ...BRACED,
    functions: wordSet("method_declaration constructor_declaration lambda_expression"),
    blocks: wordSet("block constructor_body switch_block_statement_group"),
    loops: wordSet("for_statement enhanced_for_statement while_statement do_statement"),
    strings: wordSet("string_literal"),
    numbers: wordSet("decimal_integer_literal decimal_floating_point_literal hex_integer_literal"),
  },
  cpp: {
    ...BRACED,
    functions: wordSet("function_definition lambda_expression"),
    blocks: wordSet("compound_statement case_statement"),
    loops: wordSet("for_statement for_range_loop while_statement do_statement"),
    strings: wordSet("string_literal raw_string_literal"),
    numbers: wordSet("number_literal"),
  },
  go: {
    ...BRACED,
    end: "",
    functions: wordSet("function_declaration method_declaration func_literal"),
    blocks: wordSet("statement_list"),
    loops: wordSet("for_statement"),
    strings: wordSet("interpreted_string_literal raw_string_literal"),
    numbers: wordSet("int_literal float_literal"),
  },
};

// No two grammars give these names different meanings, so one set serves all.
export const BINARY = wordSet("binary_expression binary_operator boolean_operator comparison_operator");
export const UNARY = wordSet("unary_expression unary_operator not_operator");
export const CALLS = wordSet("call call_expression method_invocation");
export const INDEXING = wordSet("subscript subscript_expression array_access index_expression");
export const MEMBERS = wordSet(
  "attribute member_expression field_access field_expression selector_expression",
);
export const TERNARY = wordSet("conditional_expression ternary_expression");
export const UPDATES = wordSet("update_expression inc_statement dec_statement");
export const ASSIGNMENTS = wordSet(`assignment augmented_assignment assignment_expression
  augmented_assignment_expression assignment_statement`);
export const DECLARATIONS = wordSet(`lexical_declaration variable_declaration local_variable_declaration
  declaration short_var_declaration var_declaration const_declaration`);
export const CHARACTERS = wordSet("character_literal char_literal rune_literal");
export const JUMPS = wordSet(`return_statement break_statement continue_statement raise_statement
  throw_statement goto_statement`);
