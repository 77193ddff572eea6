/** Finds the branches of a program on its syntax tree, and puts a counter on each. */
import { countLineBreaks, shorten } from "../../base/text.js";
import type { Splice } from "../../edits/edit.js";
import { insertAt, spliced } from "../../edits/splice.js";
import type { RunnableLanguage } from "../../languages/parts/runner.js";
import { preorder, type SyntaxNode, type SyntaxTree } from "../../syntax/tree.js";

export interface Branch {
  line: number;
  description: string;
}

export interface Counted {
  /** Calls `_assize_test(branch, condition)`, whose false side is the next branch, and `_assize_enter(branch)`. */
  source: string;
  branches: Branch[];
}

/** Java has no functions outside a class. */
export const JAVA_COUNTER = "AssizeCounter";

const FUNCTIONS = new Set([
  "function_definition",
  "function_declaration",
  "function_expression",
  "function",
  "generator_function_declaration",
  "generator_function",
  "arrow_function",
  "lambda",
  "lambda_expression",
  "func_literal",
  "method_definition",
  "method_declaration",
]);
const LOOPS_OVER_ITEMS = ["for_in_statement", "enhanced_for_statement", "for_range_loop"];
const HANDLERS = ["except_clause", "catch_clause", "case_clause"];
const CASES = [
  "switch_case",
  "switch_default",
  "switch_block_statement_group",
  "case_statement",
  "expression_case",
  "default_case",
];
const BLOCKS = ["block", "statement_block", "compound_statement"];
/** The brackets of an `if` and the semicolon of a `for` belong to the statement. */
const AROUND_CONDITIONS = [
  "parenthesized_expression",
  "condition",
  "condition_clause",
  "expression_statement",
];
const NO_CONDITIONS = ["empty_statement", "declaration", "init_statement"];
const SHORT_CIRCUITS = ["and", "or", "&&", "||"];
const ALWAYS = ["True", "true", "1"];
const LONGEST_QUOTE = 60;

/** `onlyFunctions` leaves out the top level, which runs once on loading and for no test. */
export function withBranchCounters(
  { source, root }: SyntaxTree,
  language: RunnableLanguage,
  onlyFunctions: boolean,
): Counted {
  const isPython = language === "python";
  const owner = language === "java" ? `${JAVA_COUNTER}.` : "";
  const branches: Branch[] = [];
  const openings: Splice[] = [];
  const closings: Splice[] = [];
  const place = { at: 0, line: 1 };
  const add = (node: SyntaxNode, description: string): number => {
    place.line += countLineBreaks(source.slice(place.at, node.start));
    place.at = node.start;
    return branches.push({ line: place.line, description }) - 1;
  };
  const quote = (start: number, end: number): string => {
    const text = source.slice(start, Math.min(end, start + 4 * LONGEST_QUOTE));
    return `\`${shorten(text.replace(/\s+/g, " ").trim(), LONGEST_QUOTE)}\``;
  };

  let functionEnd = onlyFunctions ? 0 : source.length;
  for (const node of preorder([root])) {
    if (node.named && FUNCTIONS.has(node.type)) functionEnd = Math.max(functionEnd, node.end);
    if (!node.named || node.start >= functionEnd) continue;
    const condition = conditionOf(node, language);
    if (condition && !ALWAYS.includes(source.slice(condition.start, condition.end))) {
      const text = quote(condition.start, condition.end);
      const call = `${owner}_assize_test(${add(node, `${text} is true`)}, ${language === "cpp" ? "(bool)" : ""}(`;
      add(node, `${text} is false`);
      // Python allows `if(x)` but no space at the start of a statement; JavaScript allows no bracket there.
      openings.push(insertAt(condition.start, `${isPython ? "(" : " "}${call}`));
      closings.push(insertAt(condition.end, isPython ? ")))" : "))"));
    }
    const block = blockOf(node, language);
    if (!block) continue;
    const enter = `${owner}_assize_enter(${add(node, `${quote(node.start, block.start)} is entered`)})`;
    if (isPython) openings.push(beforeFirstStatement(block, enter, source));
    else if (block.type === ":" || BLOCKS.includes(block.type))
      openings.push(insertAt(block.start + 1, `${enter};`));
    else {
      openings.push(insertAt(block.start, `{${enter};`));
      closings.push(insertAt(block.end, "}"));
    }
  }
  // Insertions at one place keep their order.
  const insertions = [...closings.reverse(), ...openings];
  return { source: spliced(source, { start: 0, end: source.length }, insertions), branches };
}

function conditionOf({ type, children }: SyntaxNode, language: RunnableLanguage): SyntaxNode | undefined {
  if (language === "python" && type === "conditional_expression") return children[2];
  if (type === "if_clause") return children[1];
  if (type === "binary_expression" || type === "boolean_operator")
    return SHORT_CIRCUITS.includes(children[1]?.type ?? "") ? children[0] : undefined;
  if (type.startsWith("switch")) return undefined;
  const given = children.find(({ field, named }) => field === "condition" && named);
  const isWrapped = language !== "python" && AROUND_CONDITIONS.includes(given?.type ?? "");
  const condition = isWrapped ? given?.children.findLast(({ named }) => named) : given;
  return NO_CONDITIONS.includes(condition?.type ?? "") ? undefined : condition;
}

/** Code that runs on no condition that can be wrapped. For a case of a `switch` it is the colon. */
function blockOf({ type, children }: SyntaxNode, language: RunnableLanguage): SyntaxNode | undefined {
  if (CASES.includes(type)) return children.find((child) => child.type === ":");
  if (LOOPS_OVER_ITEMS.includes(type)) return children.find(({ field }) => field === "body");
  const isLoop = type === "for_statement" && (language === "python" || language === "go");
  const isOwner = isLoop || FUNCTIONS.has(type) || HANDLERS.includes(type);
  return isOwner ? children.find((child) => BLOCKS.includes(child.type)) : undefined;
}

function beforeFirstStatement({ children, start }: SyntaxNode, statement: string, source: string): Splice {
  const at = children[0]?.start ?? start;
  const before = source.slice(source.lastIndexOf("\n", at) + 1, at);
  return insertAt(at, before.trim() === "" ? `${statement}\n${before}` : `${statement}; `);
}
