/** The parts of operations, calls, assignments and branches, whatever each grammar calls them. */

import { childOf, childrenIn, namedChildren } from "../syntax/nodes.js";
import { functionsOf } from "./functions.js";
import { ASSIGNMENTS, BINARY, CALLS, INDEXING, MEMBERS, UNARY, UPDATES, wordSet } from "./grammar.js";
import { replace, spliced } from "./splice.js";
import { bare, type Node, nodesOf, type Program, within } from "./tree.js";

export interface Operation {
  node: Node;
  left: Node;
  operator: Node;
  right: Node;
}

export const ORDERINGS = wordSet("< <= > >=");

/** A binary operation or an assignment. Python's `a < b < c` is neither. */
export function operationOf(node: Node): Operation | undefined {
  if (!BINARY.has(node.type) && !ASSIGNMENTS.has(node.type)) return undefined;
  const [left, operator, right, more] = node.children;
  return left && operator && right && !more
    ? { node, left: onlyOf(left), operator, right: onlyOf(right) }
    : undefined;
}

function onlyOf(list: Node): Node {
  return list.type === "expression_list" && list.children.length === 1 ? (list.children[0] as Node) : list;
}

export function operationsOf(program: Program, types: Set<string>): Operation[] {
  return nodesOf(program, types).flatMap((node) => operationOf(node) ?? []);
}

/** The operators of all binary operations, those in Python's chains of comparisons too. */
export function operatorsOf(program: Program): Node[] {
  return nodesOf(program, BINARY).flatMap(({ children }) => children.filter(({ named }) => !named));
}

export interface Call {
  node: Node;
  /** The last name of what is called. */
  name: Node;
  /** What stands before the dot. */
  receiver?: Node;
  args: Node[];
}

export function callOf(node: Node): Call | undefined {
  if (!CALLS.has(node.type)) return undefined;
  const list = childOf(node, "arguments");
  const args = list?.type === "generator_expression" ? [list] : namedChildren(list);
  const callee = childOf(node, "function");
  if (!callee) return { node, name: childOf(node, "name") as Node, receiver: childOf(node, "object"), args };
  if (callee.type === "qualified_identifier") return { node, name: childOf(callee, "name") ?? callee, args };
  if (!MEMBERS.has(callee.type)) return { node, name: callee, args };
  return { node, name: callee.children.at(-1) as Node, receiver: callee.children[0], args };
}

export function callsOf(program: Program): Call[] {
  return nodesOf(program, CALLS).flatMap((node) => callOf(node) ?? []);
}

/** Of a branch, a loop, a ternary or a comprehension's filter, without its parentheses. */
export function conditionOf(node: Node): Node | undefined {
  let condition = childrenIn(node, "condition")[0];
  if (node.type.includes("switch") || node.type === "for_clause") return undefined;
  if (node.type === "if_clause") condition = namedChildren(node)[0];
  else if (node.type === "conditional_expression") condition ??= namedChildren(node)[1];
  else if (node.type === "for_statement" && !condition) {
    const [head] = namedChildren(node);
    if (head?.type === "for_clause") condition = childOf(head, "condition");
    else if (head?.field === null && head.type !== "range_clause") condition = head;
  }
  if (condition?.type === "condition_clause") condition = childOf(condition, "value");
  if (!condition || /declaration|empty_statement|comma/.test(condition.type)) return undefined;
  return bare(condition);
}

/** The `else` body of an `if`: a statement, a block or Python's `elif`. */
export function alternativeOf(branch: Node): Node | undefined {
  const alternative = childOf(branch, "alternative");
  return alternative?.type === "else_clause" ? namedChildren(alternative)[0] : alternative;
}

/** What `!x` or `not x` negates. */
export function negatedIn(node: Node): Node | undefined {
  const [operator, operand] = node.children;
  return UNARY.has(node.type) && (operator?.text === "!" || operator?.text === "not") ? operand : undefined;
}

/** Its text, in parentheses unless it binds more tightly than any operator. */
export function operandText(node: Node): string {
  const isAtom = [CALLS, INDEXING, MEMBERS].some((types) => types.has(node.type));
  return isAtom || node.children.length === 0 || /parenthesized|string|literal|^list$|^array$/.test(node.type)
    ? node.text
    : `(${node.text})`;
}

const PURE_CALLS =
  wordSet(`len size length abs fabs Abs isEmpty empty charAt charCodeAt ord chr equals sqrt Sqrt pow Pow
  floor Floor ceil Ceil isinstance type isalpha isdigit isupper islower isDigit isLetter isUpperCase isLowerCase
  lower upper toLowerCase toUpperCase startswith endswith startsWith endsWith includes contains Contains
  containsKey has indexOf substring substr int float str float64 at`);
const EFFECTS =
  /^(named_expression|await|yield|new_expression|object_creation|delete_|co_|generator_exp)|comprehension$/;

/** Whether evaluating it twice, or at another moment, changes nothing. It errs towards no. */
export function isPure(program: Program, expression: Node): boolean {
  return within(expression).every((node) => {
    if (ASSIGNMENTS.has(node.type) || UPDATES.has(node.type) || EFFECTS.test(node.type)) return false;
    // Go receives from a channel, JavaScript deletes a key, and C++ reads and writes streams.
    if (node.type === "<-" || node.type === "delete") return false;
    if (program.dialect === "cpp" && (node.type === ">>" || node.type === "<<")) return false;
    const call = callOf(node);
    if (!call) return true;
    // Without arguments, `get` may be a supplier's.
    const isLookUp = program.dialect === "java" && call.name.text === "get" && call.args.length === 1;
    return (isLookUp || PURE_CALLS.has(call.name.text)) && !definesFunction(program, call.name.text);
  });
}

export function definesFunction(program: Program, name: string): boolean {
  return functionsOf(program).some((each) => each.name === name);
}

/** A table that reads both ways, from words such as "min/max". */
export function opposites(pairs: string): Map<string, string> {
  return new Map(
    [...wordSet(pairs)].flatMap((pair) => {
      const [first, second] = pair.split("/") as [string, string];
      return [
        [first, second],
        [second, first],
      ];
    }),
  );
}

export const EQUALITY_OPPOSITES = new Map([
  ...opposites("==/!= ===/!=="),
  ["in", "not in"],
  ["not in", "in"],
  ["is", "is not"],
  ["is not", "is"],
]);
const ORDER_OPPOSITES = opposites("</>= >/<=");

/** The opposite of a condition. `a < b` becomes `a >= b` only if `isOrdered` rules out NaN and sets. */
export function negation(program: Program, condition: Node, isOrdered: (operand: Node) => boolean): string {
  const inner = negatedIn(condition);
  if (inner) return bare(inner).type === "named_expression" ? inner.text : bare(inner).text;
  const { left, operator, right } = operationOf(condition) ?? {};
  if (left && operator && right && (operator.type !== "in" || program.dialect === "python")) {
    const ordered = isOrdered(left) && isOrdered(right) ? ORDER_OPPOSITES.get(operator.type) : undefined;
    const opposite = EQUALITY_OPPOSITES.get(operator.type) ?? ordered;
    if (opposite) return spliced(program.source, condition, [replace(operator, opposite)]);
  }
  return program.grammar.not + operandText(condition);
}
