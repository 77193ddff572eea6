/** The part of a program that can run. */

import { addToGroup } from "../../../base/group-by.js";
import { childOf, functionName, isBlock, isFunction, isName, textOf } from "../../../syntax/nodes.js";
import { preorder, type SyntaxNode, type SyntaxTree } from "../../../syntax/tree.js";

export interface LiveCode {
  source: string;
  entry: SyntaxNode | undefined;
  functionNames: Set<string>;
  /** What runs on loading, and what that or the entry point names, directly or not. */
  nodes: SyntaxNode[];
  /** What the entry point alone leads to, with the constants that it names. */
  ofEntry: SyntaxNode[];
}

const JUMP = /^(?:return|raise|throw|break|continue)_statement$/;
const NEVER = /^\(*(?:[Ff]alse|0|None|null)\)*$/;
const ONLY_AS_SCRIPT = /^\(*(?:__name__\s*==\s*.__main__.|require\.main\s*===?\s*module)\)*$/;
/** The language calls these without naming them. */
const CALLED_UNNAMED = /^(?:__\w+__|constructor|toString|valueOf|compare(?:To)?|equals|hashCode|run|init)$/;

/** With no `entryName`, the program is a script. `isLibrary` makes all of its functions count. */
export function liveCode(tree: SyntaxTree, entryName: string | undefined, isLibrary: boolean): LiveCode {
  const { source } = tree;
  const root = pruned(tree.root, source, entryName === undefined && !isLibrary);
  const functions = new Map<string, SyntaxNode[]>();
  const constants = new Map<string, SyntaxNode[]>();
  const waitsForCall = new Set<SyntaxNode>();

  const index = (parent: SyntaxNode, isOutermost: boolean): void => {
    for (const node of parent.children) {
      const name = isFunction(node) ? functionName(node, parent, source) : undefined;
      if (name !== undefined) addToGroup(functions, name, node);
      if (name !== undefined && !isLibrary && !CALLED_UNNAMED.test(name) && parent.type !== "arguments")
        waitsForCall.add(node);
      const value =
        isOutermost &&
        /^(?:assignment|\w+_declarator|var_spec)$/.test(node.type) &&
        childOf(node, "right", "value");
      if (value && !isFunction(value))
        addToGroup(constants, textOf(childOf(node, "left", "name", "declarator"), source), value);
      index(node, isOutermost && !isFunction(node));
    }
  };
  index(root, true);

  const reach = (starts: SyntaxNode[], definitions: Map<string, SyntaxNode[]>[]): SyntaxNode[] => {
    const reached = new Set(starts);
    const named = new Set<string>();
    for (const node of reached) {
      const name = isName(node) ? textOf(node, source) : "";
      if (!named.has(name))
        for (const each of definitions.flatMap((map) => map.get(name) ?? [])) reached.add(each);
      named.add(name);
      const given = node.children.find(
        (child) => waitsForCall.has(child) && /value|right/.test(child.field ?? ""),
      );
      if (!given) for (const child of node.children) if (!waitsForCall.has(child)) reached.add(child);
    }
    return [...reached];
  };
  const entries = functions.get(entryName ?? "main") ?? [];
  const entry = entryName === undefined ? undefined : outermost(entries).at(-1);
  const starts = entryName !== undefined || root.type !== "module" ? entries : [];
  return {
    source,
    entry,
    functionNames: new Set(functions.keys()),
    nodes: reach([root, ...starts], [functions]),
    ofEntry: entry ? reach([entry], [functions, constants]) : [],
  };
}

function outermost(inOrder: SyntaxNode[]): SyntaxNode[] {
  const kept: SyntaxNode[] = [];
  for (const node of inOrder) if (node.start >= (kept.at(-1)?.end ?? 0)) kept.push(node);
  return kept;
}

function pruned(node: SyntaxNode, source: string, isScript: boolean): SyntaxNode {
  let { children } = node;
  if (/^(?:if|while)_statement$/.test(node.type)) {
    const condition = childOf(node, "condition");
    const text = condition && condition.end - condition.start < 60 ? textOf(condition, source) : "";
    if (NEVER.test(text) || (!isScript && ONLY_AS_SCRIPT.test(text))) {
      children = children.filter(({ field }) => field === "alternative");
      return { ...node, type: "block", children: children.map((child) => pruned(child, source, isScript)) };
    }
  }
  const jump = isBlock(node) ? children.findIndex(({ type }) => JUMP.test(type)) : -1;
  // JavaScript hoists functions, and a label can be jumped to.
  if (jump >= 0 && !children.some(({ type }) => /^(?:labeled|case)_statement$/.test(type)))
    children = children.filter(({ type }, at) => at <= jump || type === "function_declaration");
  return { ...node, children: children.map((child) => pruned(child, source, isScript)) };
}

/** The leaves of a part of the program that are names. */
export function namesWithin(node: SyntaxNode, source: string): string[] {
  return preorder([node])
    .filter(isName)
    .map((each) => textOf(each, source));
}
