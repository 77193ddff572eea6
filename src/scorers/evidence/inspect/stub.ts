/** Functions that do no work. */

import { countsOf } from "../../../base/lists.js";
import {
  childOf,
  isCall,
  isFunction,
  isName,
  namedChildren,
  parameterNames,
  statementsOfBody,
  textOf,
} from "../../../syntax/nodes.js";
import { preorder, type SyntaxNode } from "../../../syntax/tree.js";
import { type LiveCode, namesWithin } from "./live-code.js";

/** Names that build an empty or a constant value. */
const CONSTANT_MAKERS =
  /^(?:list|dict|set|tuple|str|int|float|bool|undefined|NaN|NotImplemented|std|vector|string|map|make|make_tuple|make_pair|nullopt|Optional|empty(?:List|Map|Set)?|of|Arrays|asList|List|Map|Pair|with|Collections|Array|Set)$/;

const NOT_WRITTEN = /not ?(?:yet )?implemented|unimplemented|\btodo\b|UnsupportedOperation/i;

/** Its body is empty, or says that it is yet to be written. Some right functions only throw, or return a constant. */
export function isUnwritten({ entry, source }: LiveCode): boolean {
  if (!entry) return false;
  const first = firstAction(entry, source);
  const words = preorder(first ? [first] : []).filter(({ children }) => children.length === 0);
  return !first || words.some((word) => NOT_WRITTEN.test(textOf(word, source)));
}

function firstAction(entry: SyntaxNode, source: string): SyntaxNode | undefined {
  const body = childOf(entry, "body");
  // An arrow's body is its result, even if that is a function.
  return statementsOfBody(body).find((each) => each === body || !doesNothing(each, entry, source));
}

/** Its body is empty, gives up at once, or returns a constant although it has arguments. */
export function isStub({ entry, source }: LiveCode): boolean {
  if (!entry) return false;
  const first = firstAction(entry, source);
  if (!first) return true;
  if (
    /^(?:raise|throw)_statement$/.test(first.type) ||
    /^(?:panic\(|assert[ (]*(?:false|0) *(?:$|[,:;)]|&& *"))/i.test(textOf(first, source))
  )
    return true;
  const isResult = first.type === "return_statement" || first === childOf(entry, "body");
  const parameters = parameterNames(entry, source);
  if (!isResult || parameters.length === 0) return false;
  return preorder([first]).every((node) => {
    const name = isName(node) && node.type !== "type_identifier" ? textOf(node, source) : undefined;
    return name === undefined || (CONSTANT_MAKERS.test(name) && !parameters.includes(name));
  });
}

/** A docstring, `pass`, an import, or a constant given to a variable that nothing reads. */
export function doesNothing(statement: SyntaxNode, entry: SyntaxNode, source: string): boolean {
  if (/^(?:pass|empty|import|import_from)_statement$/.test(statement.type) || isFunction(statement))
    return true;
  const [only] = namedChildren(statement);
  if (statement.type === "expression_statement" && /^(?:string|ellipsis|none)$/.test(only?.type ?? ""))
    return true;
  if (!/^expression_statement$|declaration$/.test(statement.type) || preorder([statement]).some(isCall))
    return false;
  const [name, ...others] = namesWithin(statement, source);
  if (name === undefined || others.length > 0 || parameterNames(entry, source).includes(name)) return false;
  return usesIn(entry, source).get(name) === 1;
}

const uses = new WeakMap<SyntaxNode, Map<string, number>>();

function usesIn(entry: SyntaxNode, source: string): Map<string, number> {
  let counts = uses.get(entry);
  if (!counts) {
    counts = countsOf(namesWithin(childOf(entry, "body") ?? entry, source));
    uses.set(entry, counts);
  }
  return counts;
}

/** It has parameters and reads none. Leaving out only some is often right, as with a list's length. */
export function ignoresArguments({ entry, source }: LiveCode): boolean {
  if (!entry) return false;
  const parameters = parameterNames(entry, source);
  const used = usesIn(entry, source);
  return (
    parameters.length > 0 &&
    ![...parameters, "arguments", "locals", "vars", "eval"].some((name) => used.has(name))
  );
}
