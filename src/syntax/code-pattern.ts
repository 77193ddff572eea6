/** Code with holes: `$NAME` is any one node, and the same text each time; `$_` is any one; `$$$` is any number. */
import { type Parse, preorder, type SyntaxNode, type SyntaxTree } from "./tree.js";

/** A letter, so that a hole parses as a name. */
const MARK = "µ";
const MANY = `${MARK}${MARK}${MARK}`;
/** Each `$$$` multiplies the ways in which a list can match. */
const MOST_RUNS = 4;
const IGNORED = /^[,;"'\n]?$/;

export interface CodePattern {
  source: string;
  node: SyntaxNode;
}

type Bound = ReadonlyMap<string, string>;

/** `places` are what to put around it so that it parses. `undefined` unless it is one expression, statement or definition. */
export function readPattern(
  written: string,
  parse: Parse,
  places: [before: string, after: string][] = [],
): CodePattern | undefined {
  const code = written
    .trim()
    .replace(/\$\$\$[A-Z_]*|(?<=[(,{[]\s*)\.\.\.(?=\s*[),}\]])/g, MANY)
    .replace(/\$(?=[A-Z_][A-Z_\d]*\b)/g, MARK);
  if (code.split(MANY).length > MOST_RUNS + 1) return undefined;
  for (const [before, after] of [...places, ["", ""], ["", ";"]] as const) {
    const { source, root, hasError } = parse(`${before}${code}${after}\n`);
    const node = preorder([root]).findLast(
      ({ start, end }) =>
        start === before.length && source.slice(start, end).replace(/;?\s*$/, "") === code.replace(/;$/, ""),
    );
    if (hasError || !node) continue;
    const isSeveral = node === root || node.type.endsWith("statement_list");
    return isSeveral || holeOf(node, source) ? undefined : { source, node };
  }
  return undefined;
}

function holeOf({ start, end }: SyntaxNode, source: string): string | undefined {
  return source[start] === MARK ? /^(µ+\w*);?\s*$/.exec(source.slice(start, end))?.[1] : undefined;
}

export function findPattern(pattern: CodePattern, { root, source }: SyntaxTree): SyntaxNode[] {
  const partsOf = ({ children }: SyntaxNode, text: string): SyntaxNode[] =>
    children.filter(({ start, end }) => end - start > 1 || !IGNORED.test(text.slice(start, end)));

  const matchNode = (wanted: SyntaxNode, node: SyntaxNode, bound: Bound): Bound | undefined => {
    const hole = holeOf(wanted, pattern.source);
    const text = source.slice(node.start, node.end);
    if (hole === `${MARK}_`) return bound;
    if (hole) return (bound.get(hole) ?? text) === text ? new Map(bound).set(hole, text) : undefined;
    if (wanted.children.length === 0)
      return node.children.length === 0 && text === pattern.source.slice(wanted.start, wanted.end)
        ? bound
        : undefined;
    if (wanted.type !== node.type) return undefined;
    // `if $A { $$$ }` also finds one that has an `else`.
    const mayGoOn =
      wanted === pattern.node && wanted.type.endsWith("_statement") && /[}]$/.test(textOfPattern);
    return matchList(partsOf(wanted, pattern.source), partsOf(node, source), bound, mayGoOn);
  };

  const matchList = (
    wanted: SyntaxNode[],
    nodes: SyntaxNode[],
    bound: Bound,
    mayGoOn: boolean,
  ): Bound | undefined => {
    const [first, ...rest] = wanted;
    if (!first) return nodes.length === 0 || mayGoOn ? bound : undefined;
    if (holeOf(first, pattern.source) !== MANY) {
      const next = nodes[0] && matchNode(first, nodes[0], bound);
      return next && matchList(rest, nodes.slice(1), next, mayGoOn);
    }
    for (let skipped = 0; skipped <= nodes.length; skipped++) {
      const found = matchList(rest, nodes.slice(skipped), bound, mayGoOn);
      if (found) return found;
    }
    return undefined;
  };

  const textOfPattern = pattern.source.slice(pattern.node.start, pattern.node.end);
  return preorder([root]).filter((node) => matchNode(pattern.node, node, new Map()));
}
