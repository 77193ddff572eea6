/**
 * Finds nodes of a tree with CSS-like selectors, such as `for_statement defer_statement`. A selector may test a node's
 * fields by their names (`typed` for the field `type`), and what `Selectable` has.
 */
import esquery from "esquery";
import type { SyntaxNode, SyntaxTree } from "./tree.js";

class Selectable {
  readonly type: string;
  /** The named ones. */
  readonly children: Selectable[] = [];

  constructor(
    readonly node: SyntaxNode,
    private readonly tree: SyntaxTree,
    readonly parent?: Selectable,
  ) {
    this.type = node.type;
    for (const each of node.children) {
      if (!each.named && !each.field) continue;
      const child = new Selectable(each, tree, this);
      const field = each.field === "type" ? "typed" : each.field;
      if (each.named) this.children.push(child);
      if (field && !(field in this)) Object.assign(this, { [field]: child });
    }
  }

  get text(): string {
    return this.tree.source.slice(this.node.start, this.node.end);
  }

  get last(): Selectable | undefined {
    return this.children.at(-1);
  }

  /** The comments that stand on lines of their own straight above it. */
  get above(): string {
    const { source, comments } = this.tree;
    let start = this.node.start;
    for (const each of comments.filter(({ end }) => end <= this.node.start).reverse()) {
      const before = source.slice(source.lastIndexOf("\n", each.start) + 1, each.start);
      if (before.trim() !== "" || !/^[ \t]*\n?[ \t]*$/.test(source.slice(each.end, start))) break;
      start = each.start;
    }
    return source.slice(start, this.node.start).trim();
  }

  get isDocumentedByName(): boolean {
    const [name] = [this, ...this.children].flatMap(
      (each) => (each as { name?: Selectable }).name?.text ?? [],
    );
    const [first, second] = this.above.match(/[\p{L}\p{N}_]+/gu) ?? [];
    return first === name || (/^(?:An?|The)$/.test(first ?? "") && second === name);
  }
}

const views = new WeakMap<SyntaxTree, Selectable>();
const selectors = new Map<string, esquery.Selector>();

export interface Selector {
  select: string;
  /** Only the nodes that hold at least so many of another selector count. */
  holding?: { select: string; least: number };
}

export function selectNodes(tree: SyntaxTree, { select, holding }: Selector): SyntaxNode[] {
  const nodes = matching(tree, select);
  if (!holding) return nodes;
  const held = matching(tree, holding.select);
  return nodes.filter(
    ({ start, end }) => held.filter((each) => start <= each.start && each.end <= end).length >= holding.least,
  );
}

function matching(tree: SyntaxTree, selector: string): SyntaxNode[] {
  const root = views.get(tree) ?? new Selectable(tree.root, tree);
  const parsed = selectors.get(selector) ?? esquery.parse(selector);
  views.set(tree, root);
  selectors.set(selector, parsed);
  // Its types speak of JavaScript's trees, though it walks any.
  const found = esquery.match(root as never, parsed, { fallback: () => ["children"] });
  return (found as unknown as Selectable[]).map(({ node }) => node);
}
