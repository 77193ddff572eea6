/** The parts of operations, calls, assignments and branches, whatever each grammar calls them. */

import type { Node, ParsedProgram } from "./grammar.js";
import { childOf, childrenIn, namedChildren } from "./nodes.js";
import { bare, is, listNodes } from "./program.js";

export interface Operation {
  node: Node;
  left: Node;
  operator: Node;
  right: Node;
}

/** A binary operation or an assignment. A chain such as `a < b < c` is neither. */
export function readOperation(node: Node): Operation | undefined {
  if (!is(node, "binary", "assignment")) return undefined;
  const [left, operator, right, more] = node.children;
  return left && operator && right && !more
    ? { node, left: unlisted(left), operator, right: unlisted(right) }
    : undefined;
}

function unlisted(list: Node): Node {
  return is(list, "list") && list.children.length === 1 ? (list.children[0] as Node) : list;
}

export function listOperations(program: ParsedProgram, kind: "binary" | "assignment"): Operation[] {
  return listNodes(program, kind).flatMap((node) => readOperation(node) ?? []);
}

/** The operators of all binary operations, those in chains of comparisons too. */
export function listOperators(program: ParsedProgram): Node[] {
  return listNodes(program, "binary").flatMap(({ children }) => children.filter(({ named }) => !named));
}

export interface Call {
  node: Node;
  /** The last name of what is called. */
  name: Node;
  /** What stands before the dot. */
  receiver?: Node;
  args: Node[];
}

export function readCall(node: Node): Call | undefined {
  if (!is(node, "call")) return undefined;
  const list = childOf(node, "arguments");
  const args = list && !is(list, "arguments") ? [list] : namedChildren(list);
  const callee = childOf(node, "function");
  const name = childOf(node, "name");
  if (!callee) return name && { node, name, receiver: childOf(node, "object"), args };
  if (is(callee, "qualifiedName")) return { node, name: childOf(callee, "name") ?? callee, args };
  if (!is(callee, "member")) return { node, name: callee, args };
  return { node, name: callee.children.at(-1) as Node, receiver: callee.children[0], args };
}

export function listCalls(program: ParsedProgram): Call[] {
  return program.nodes.flatMap((node) => readCall(node) ?? []);
}

/** Of a branch, a loop, a ternary or a comprehension's filter, without its parentheses. */
export function findCondition(node: Node): Node | undefined {
  if (is(node, "switch", "head")) return undefined;
  const head = node.children.find((child) => is(child, "head"));
  const condition = head ? childOf(head, "condition", "value") : childrenIn(node, "condition")[0];
  return condition && !is(condition, "declaration", "empty", "comma") ? bare(condition) : undefined;
}

/** The `else` body of an `if`: a statement, a block or a further condition. */
export function findAlternative(branch: Node): Node | undefined {
  const alternative = childOf(branch, "alternative");
  return is(alternative, "else") ? namedChildren(alternative)[0] : alternative;
}

/** What `!x` or `not x` negates. */
export function negatedIn(node: Node): Node | undefined {
  const [operator, operand] = node.children;
  return is(node, "unary") && (operator?.text === "!" || operator?.text === "not") ? operand : undefined;
}

/** Its text, in parentheses unless it binds more tightly than any operator. */
export function operandText(node: Node): string {
  const isAtom = is(node, "call", "indexing", "member", "parentheses", "string", "literal");
  return isAtom || node.children.length === 0 ? node.text : `(${node.text})`;
}
