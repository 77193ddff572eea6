/** Functions that do no work. */

import { countsOf } from "../../../base/lists.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, namedChildren } from "../../../syntax/nodes.js";
import { is, within } from "../../../syntax/program.js";
import { preorder } from "../../../syntax/tree.js";
import { type LiveCode, listStatements, namesWithin } from "./live-code.js";

const ASSERTS_FALSE = /^assert[ (]*(?:false|0) *(?:$|[,:;)]|&& *")/i;
const NOT_WRITTEN = /not ?(?:yet )?implemented|unimplemented|\btodo\b|UnsupportedOperation/i;

/** Its body is empty, or says that it is yet to be written. Some right functions only throw, or return a constant. */
export function isUnwritten({ entry, parameters }: LiveCode): boolean {
  if (!entry) return false;
  const first = firstAction(entry, parameters);
  const words = preorder(first ? [first] : []).filter(({ children }) => children.length === 0);
  return !first || words.some((word) => NOT_WRITTEN.test(word.text));
}

function firstAction(entry: Node, parameters: string[]): Node | undefined {
  const body = childOf(entry, "body");
  // An arrow's body is its result, even if that is a function.
  return listStatements(body).find((each) => each === body || !doesNothing(each, entry, parameters));
}

/** Its body is empty, gives up at once, or returns a constant although it has arguments. */
export function isStub({ entry, parameters, program: { grammar } }: LiveCode): boolean {
  if (!entry) return false;
  const first = firstAction(entry, parameters);
  if (!first) return true;
  const { givesUp, constants } = grammar.library;
  const body = childOf(entry, "body");
  // In some grammars, `return` and `throw` are expressions.
  const inner = is(first, "expressionStatement") || first === body ? namedChildren(first)[0] : undefined;
  const does = (kind: "throw" | "return"): boolean => is(first, kind) || is(inner, kind);
  if (does("throw") || ASSERTS_FALSE.test(first.text) || givesUp?.test(first.text)) return true;
  const isLastValue = grammar.returnsLastValue && first === listStatements(body).at(-1);
  if (!(does("return") || first === body || isLastValue) || parameters.length === 0) return false;
  return within(first)
    .filter((node) => is(node, "name") && !is(node, "typeName"))
    .every(({ text }) => constants?.has(text) && !parameters.includes(text));
}

/** A docstring, `pass`, an import, or a constant given to a variable that nothing reads. */
export function doesNothing(statement: Node, entry: Node, parameters: string[]): boolean {
  if (is(statement, "empty", "import", "function")) return true;
  const [only] = namedChildren(statement);
  if (is(statement, "expressionStatement") && is(only, "proseString", "placeholder")) return true;
  if (!is(statement, "expressionStatement", "declaration")) return false;
  if (is(only, "return", "throw", "if", "loop", "match")) return false;
  if (within(statement).some((node) => is(node, "call", "construction"))) return false;
  const [name, ...others] = namesWithin(statement);
  if (name === undefined || others.length > 0 || parameters.includes(name)) return false;
  return usesIn(entry).get(name) === 1;
}

const uses = new WeakMap<Node, Map<string, number>>();

function usesIn(entry: Node): Map<string, number> {
  let counts = uses.get(entry);
  if (!counts) {
    counts = countsOf(namesWithin(childOf(entry, "body") ?? entry));
    uses.set(entry, counts);
  }
  return counts;
}

/** It has parameters and reads none. Leaving out only some is often right, as with a list's length. */
export function ignoresArguments({ entry, parameters, program }: LiveCode): boolean {
  if (!entry || parameters.length === 0) return false;
  const used = usesIn(entry);
  if (parameters.some((name) => used.has(name))) return false;
  const { readsParameters } = program.grammar.library;
  return !within(childOf(entry, "body") ?? entry).some(
    ({ children, text }) => children.length === 0 && readsParameters?.test(text),
  );
}
