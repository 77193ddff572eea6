/** What is left of a program without its comments, names, variables, layout, types and dead code. Copies have the same. */
import { sha256 } from "../../../base/text.js";
import { preorder, type SyntaxNode } from "../../../syntax/tree.js";
import type { LiveCode } from "./live-code.js";
import { doesNothing } from "./stub.js";

const WITHOUT_EFFECT =
  /^(?:type|type_(?:annotation|parameters|arguments)|import_\w+|preproc_include|using_declaration|pass_statement)$/;
const MERE_LAYOUT =
  /^(?:parenthesized_expression|\w*block|compound_statement|expression_statement|statement_list|\w+_parameter|string_\w+|escape_sequence|export_statement|identifier|assignment|\w+_declarat(?:ion|or)|return_statement)$/;

export function skeletonOf({ nodes, entry, source }: LiveCode): string {
  const isIdle = (node: SyntaxNode): boolean =>
    WITHOUT_EFFECT.test(node.type) ||
    (node.type === "expression_statement" && node.children[0]?.type === "string");
  const unused = entry?.children
    .filter(({ field }) => field === "body")
    .flatMap(({ children }) => children.filter((each) => each.named && doesNothing(each, entry, source)));
  const idle = new Set(preorder([...nodes.filter(isIdle), ...(unused ?? [])]));
  const kinds = nodes
    .filter((node) => !idle.has(node) && (node.named || node.field !== null) && !MERE_LAYOUT.test(node.type))
    .map(({ type }) => type);
  return sha256(kinds.sort().join());
}

/** For code that is not parsed. `shape` has no comments. */
export function roughSkeletonOf(shape: string): string {
  return sha256(shape.replace(/\w+|"+/g, "_").replace(/\s+/g, ""));
}
