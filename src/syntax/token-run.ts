/** Finds a run of tokens, which need not be whole code, such as `return await` or `== true`. Spaces and the kind of quote do not count. */
import { preorder, type SyntaxNode, type SyntaxTree } from "./tree.js";

/** In a run, any one expression or name. */
export const ONE = "\u0001";
/** In a run, all that is left inside the brackets. */
export const REST = "\u0002";

const tight = (text: string): string => text.replace(/\s/g, "").replaceAll("'", '"');

/** The first token of each match. */
export function findTokenRun(run: string, { root, source }: SyntaxTree): SyntaxNode[] {
  const nodes = [...preorder([root])].filter(({ start, end }) => end > start);
  const tokens = nodes.filter(({ children }) => children.length === 0);
  const texts = tokens.map(({ start, end }) => tight(source.slice(start, end)));
  const after = new Map(tokens.map(({ end }, at) => [end, at + 1]));
  const partsAt = new Map<number, SyntaxNode[]>(tokens.map(({ start }) => [start, []]));
  for (const node of nodes)
    if (node.named && !/statement|block/.test(node.type)) partsAt.get(node.start)?.push(node);
  const closers = new Map<number, number>();
  const opened: number[] = [];
  for (const [at, { type }] of tokens.entries()) {
    if (/^\$?[([{]$/.test(type)) opened.push(at);
    else if (/^[)\]}]$/.test(type)) closers.set(opened.pop() ?? -1, at);
  }

  const matches = (rest: string, at: number): boolean => {
    const [token, text = ""] = [tokens[at], texts[at]];
    if (!token || rest === "") return rest === "";
    if (rest[0] === REST) return matches(rest.slice(1), closers.get(at - 1) ?? -1);
    if (rest[0] !== ONE) return rest.startsWith(text) && matches(rest.slice(text.length), at + 1);
    const ends = new Set(partsAt.get(token.start)?.map(({ end }) => after.get(end) ?? -1));
    return [...ends].some((end) => matches(rest.slice(1), end));
  };
  const wanted = tight(run);
  return tokens.filter(({ type }, at) => !/content|fragment|text/.test(type) && matches(wanted, at));
}
