/** Reads syntax trees of all five languages in the same terms. */
import { preorder, type SyntaxNode } from "./tree.js";

const FUNCTION =
  /^(?:(?:generator_)?function(?:_definition|_declaration|_expression)?|method_(?:definition|declaration)|arrow_function|lambda(?:_expression)?|func_literal)$/;
const BLOCK = /^(?:block|statement_block|compound_statement|statement_list)$/;

/** A node that may be missing, so that look-ups can be chained. */
type Parent<T> = { children: T[] } | undefined;

export function textOf(node: SyntaxNode | undefined, source: string): string {
  return node ? source.slice(node.start, node.end) : "";
}

/** The first child in one of these roles. */
export function childOf<T extends SyntaxNode>(node: Parent<T>, ...fields: string[]): T | undefined {
  return node?.children.find(({ field }) => field !== null && fields.includes(field));
}

/** All named children in this role. */
export function childrenIn<T extends SyntaxNode>(node: Parent<T>, field: string): T[] {
  return node?.children.filter((child) => child.field === field && child.named) ?? [];
}

/** The first child of one of these types. */
export function childOfType<T extends SyntaxNode>(node: Parent<T>, ...types: string[]): T | undefined {
  return node?.children.find(({ type }) => types.includes(type));
}

/** Its children, without keywords and punctuation. */
export function namedChildren<T extends SyntaxNode>(node: Parent<T>): T[] {
  return node?.children.filter(({ named }) => named) ?? [];
}

export function isFunction(node: SyntaxNode): boolean {
  return node.named && FUNCTION.test(node.type);
}

export function isBlock({ type }: SyntaxNode): boolean {
  return BLOCK.test(type);
}

export function isName({ type, children }: SyntaxNode): boolean {
  return children.length === 0 && /identifier(?:_pattern)?$/.test(type);
}

export function isCall({ type }: SyntaxNode): boolean {
  return /^(?:call|call_expression|method_invocation|new_expression|object_creation_expression)$/.test(type);
}

export function statementsOfBody(body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body) return [];
  return isBlock(body) ? namedChildren(body).flatMap(statementsOfBody) : [body];
}

/** C++ wraps a name in declarators, one for each `*`, `&` or list of parameters. */
function declarators(node: SyntaxNode): SyntaxNode[] {
  const inner =
    childOf(node, "declarator") ?? (node.type === "reference_declarator" ? node.children.at(-1) : undefined);
  return inner ? [inner, ...declarators(inner)] : [];
}

/** A function with no name of its own has that of the variable which it is given to. */
export function functionName(node: SyntaxNode, parent: SyntaxNode, source: string): string | undefined {
  const isGiven = /^(?:variable_declarator|assignment(?:_expression)?|init_declarator)$/.test(parent.type);
  const name = isGiven
    ? childOf(parent, "name", "left", "declarator")
    : (childOf(node, "name") ?? declarators(node).at(-1));
  const last = name && preorder([name]).at(-1);
  return last && isName(last) && !/operator|~/.test(name.type) ? textOf(last, source) : undefined;
}

export function parameterNames(node: SyntaxNode, source: string): string[] {
  const list = [node, ...declarators(node)]
    .map((each) => childOf(each, "parameters", "parameter"))
    .find(Boolean);
  const namesIn = (part: SyntaxNode): string[] => {
    if (
      part.field === "type" ||
      part.field === "right" ||
      (/value$/.test(part.field ?? "") && !/pattern/.test(part.type) && !isName(part))
    )
      return [];
    return isName(part) && part.type !== "type_identifier"
      ? [textOf(part, source)]
      : part.children.flatMap(namesIn);
  };
  return list ? namesIn(list).filter((name) => name !== "self" && name !== "cls") : [];
}
