/** Functions that do no work. */

import { countsOf } from "../../../base/lists.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, namedChildren } from "../../../syntax/nodes.js";
import { is, within } from "../../../syntax/program.js";
import { preorder } from "../../../syntax/tree.js";
import { type LiveCode, listStatements, namesWithin } from "./live-code.js";

/** Names that build an empty or a constant value. */
const CONSTANT_MAKERS =
  /^(?:list|dict|set|tuple|str|int|float|bool|undefined|NaN|NotImplemented|std|vector|string|map|make|make_tuple|make_pair|nullopt|Optional|empty(?:List|Map|Set)?|of|Arrays|asList|List|Map|Pair|with|Collections|Array|Set)$/;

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
export function isStub({ entry, parameters }: LiveCode): boolean {
  if (!entry) return false;
  const first = firstAction(entry, parameters);
  if (!first) return true;
  if (is(first, "throw") || /^(?:panic\(|assert[ (]*(?:false|0) *(?:$|[,:;)]|&& *"))/i.test(first.text))
    return true;
  const isResult = is(first, "return") || first === childOf(entry, "body");

  if (!isResult || parameters.length === 0) return false;
  return within(first).every((node) => {
    const name = is(node, "name") && !is(node, "typeName") ? node.text : undefined;
    return name === undefined || (CONSTANT_MAKERS.test(name) && !parameters.includes(name));
  });
}

/** A docstring, `pass`, an import, or a constant given to a variable that nothing reads. */
export function doesNothing(statement: Node, entry: Node, parameters: string[]): boolean {
  if (is(statement, "empty", "import", "function")) return true;
  const [only] = namedChildren(statement);
  if (is(statement, "expressionStatement") && is(only, "proseString", "placeholder")) return true;
  if (!is(statement, "expressionStatement", "declaration")) return false;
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
export function ignoresArguments({ entry, parameters }: LiveCode): boolean {
  if (!entry) return false;

  const used = usesIn(entry);
  return (
    parameters.length > 0 &&
    ![...parameters, "arguments", "locals", "vars", "eval"].some((name) => used.has(name))
  );
}
