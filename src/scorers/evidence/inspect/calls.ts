/** The calls in live code, in the form on which a `Library`'s patterns are tried. */

import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../../syntax/nodes.js";
import { is } from "../../../syntax/program.js";
import type { LiveCode } from "./live-code.js";

export interface LiveCall {
  node: Node;
  /** The end of what is called, such as `os.listdir` or `new Date`. */
  callee: string;
  /** The starts of its first arguments. */
  args: string[];
}

const LONGEST_CALLEE = 60;
const LONGEST_ARGUMENT = 80;

/** A declaration with arguments, such as `ifstream in("a")`, is a call too. */
export function listLiveCalls({ nodes, program }: LiveCode): LiveCall[] {
  return nodes.flatMap((node) => {
    const isDeclaration = is(node, "declaration");
    if (!isDeclaration && !is(node, "call", "construction")) return [];
    const holder = isDeclaration ? childOf(node, "declarator") : node;
    const list = childOf(holder, "arguments", "value", "parameters");
    const target = childOf(node, "function", "name", "constructor", "type");
    if (!target || (isDeclaration && (!list || childOfType(holder, "=")))) return [];
    const callee = program.source.slice(Math.max(node.start, target.end - LONGEST_CALLEE), target.end);
    const args = namedChildren(list).slice(0, 3);
    return { node, callee, args: args.map(({ text }) => text.slice(0, LONGEST_ARGUMENT)) };
  });
}

export function isCallOf(pattern: RegExp | undefined, { callee, args }: LiveCall): boolean {
  return (
    pattern !== undefined && (pattern.test(callee) || (args.length === 0 && pattern.test(`${callee}()`)))
  );
}
