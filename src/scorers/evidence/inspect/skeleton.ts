/** What is left of a program without its comments, names, variables, layout, types and dead code. Copies have the same. */

import { sha256 } from "../../../base/text.js";
import type { Node } from "../../../syntax/grammar.js";
import { is } from "../../../syntax/program.js";
import { preorder } from "../../../syntax/tree.js";
import type { LiveCode } from "./live-code.js";
import { doesNothing } from "./stub.js";

export function skeletonOf({ nodes, entry, parameters }: LiveCode): string {
  const isIdle = (node: Node): boolean =>
    is(node, "inert") || (is(node, "expressionStatement") && is(node.children[0], "proseString"));
  const unused = entry?.children
    .filter(({ field }) => field === "body")
    .flatMap(({ children }) => children.filter((each) => each.named && doesNothing(each, entry, parameters)));
  const idle = new Set(preorder([...nodes.filter(isIdle), ...(unused ?? [])]));
  const kinds = nodes
    .filter((node) => !idle.has(node) && (node.named || node.field !== null) && !is(node, "layout"))
    .map(({ type }) => type);
  return sha256(kinds.sort().join());
}

/** For code that is not parsed. `shape` has no comments. */
export function roughSkeletonOf(shape: string): string {
  return sha256(shape.replace(/\w+|"+/g, "_").replace(/\s+/g, ""));
}
