/** The part of a program that can run. */

import { addToGroup } from "../../../base/group-by.js";
import { findOwnName, isJump } from "../../../syntax/functions.js";
import type { Node, ParsedProgram } from "../../../syntax/grammar.js";
import type { Kind } from "../../../syntax/kinds.js";
import { childOf, namedChildren } from "../../../syntax/nodes.js";
import { is, listNodes, within } from "../../../syntax/program.js";
import { listParameters } from "../../../syntax/scopes.js";

export interface LiveCode {
  program: ParsedProgram;
  entry: Node | undefined;
  /** The names of the entry point's parameters, without that of its own object. */
  parameters: string[];
  functionNames: Set<string>;
  /** What runs on loading, and what that or the entry point names, directly or not. */
  nodes: Node[];
  /** What the entry point alone leads to, with the constants that it names. */
  ofEntry: Node[];
}

const NEVER = /^\(*(?:[Ff]alse|0|None|null)\)*$/;

/** How a program is used: a function of it is called, it is run as a script, or any of its functions may be called. */
export type Use = { entryName: string } | "script" | "library";

/** A function is reached by its name alone, since scopes do not say whose method is called. */
export function findLiveCode(program: ParsedProgram, use: Use): LiveCode {
  const { grammar } = program;
  const entryName = typeof use === "object" ? use.entryName : undefined;
  const root = prune(program.root, use === "script" ? undefined : grammar.scriptGuard);
  const functions = new Map<string, Node[]>();
  const constants = new Map<string, Node[]>();
  const waitsForCall = new Set<Node>();

  const index = (parent: Node, isOutermost: boolean): void => {
    for (const node of parent.children) {
      const name = is(node, "function") ? findCalledName(program, node) : undefined;
      if (name !== undefined) addToGroup(functions, name, node);
      const isCalledByName = name !== undefined && !grammar.library.calledUnnamed?.test(name);
      if (isCalledByName && use !== "library" && !is(parent, "arguments")) waitsForCall.add(node);
      const value = isOutermost && is(node, "initializer") && childOf(node, "right", "value");
      if (value && !is(value, "function"))
        addToGroup(constants, childOf(node, "left", "name", "declarator")?.text ?? "", value);
      index(node, isOutermost && !is(node, "function"));
    }
  };
  index(root, true);

  const reach = (starts: Node[], definitions: Map<string, Node[]>[]): Node[] => {
    const reached = new Set(starts);
    const named = new Set<string>();
    for (const node of reached) {
      const name = is(node, "name") ? node.text : "";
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
  const entries = functions.get(entryName ?? grammar.main ?? "") ?? [];
  const candidates = entryName === undefined ? [] : outermost(entries);
  // An interface may declare it again, without a body.
  const entry = candidates.findLast((each) => childOf(each, "body")) ?? candidates.at(-1);
  const original = entry && listNodes(program, "function").find(({ start }) => start === entry.start);
  const parameters = original ? listParameters(program, original).map(({ name }) => name) : [];
  return {
    program,
    entry,
    parameters: parameters.filter((name) => !grammar.selfNames?.includes(name)),
    functionNames: new Set(functions.keys()),
    nodes: reach([root, ...entries], [functions]),
    ofEntry: entry ? reach([entry], [functions, constants]) : [],
  };
}

function outermost(inOrder: Node[]): Node[] {
  const kept: Node[] = [];
  for (const node of inOrder) if (node.start >= (kept.at(-1)?.end ?? 0)) kept.push(node);
  return kept;
}

/** The last name of the variable or member that a function is given to, or else of its own name. */
function findCalledName(program: ParsedProgram, definition: Node): string | undefined {
  const { parent } = definition;
  const isGiven = is(parent, "initializer", "assignment");
  const name = isGiven ? childOf(parent, "name", "left", "declarator") : findOwnName(program, definition);
  const last = name && within(name).at(-1);
  return is(last, "name") ? last?.text : undefined;
}

const OF_A_BODY = new Set<Kind>(["body", "block", "layout"]);

/** A copy without the statements that cannot run. A condition that matches `unmet` is false. */
function prune(node: Node, unmet: RegExp | undefined): Node {
  const withChildren = (kept: Node[]): Node => ({
    ...node,
    children: kept.map((child) => prune(child, unmet)),
  });
  const { children } = node;
  // A loop whose condition comes after its body runs once.
  const isGuarded = is(node, "if") || (is(node, "loop") && namedChildren(node)[0]?.field === "condition");
  const condition = isGuarded ? childOf(node, "condition") : undefined;
  if (condition && condition.text.length < 60 && (NEVER.test(condition.text) || unmet?.test(condition.text)))
    return { ...withChildren(children.filter(({ field }) => field === "alternative")), kinds: OF_A_BODY };
  const jump = holdsStatements(node) ? children.findIndex((each) => isJump(each) && !is(each, "goto")) : -1;
  if (jump < 0 || children.some((each) => is(each, "labelled"))) return withChildren(children);
  return withChildren(children.filter((each, at) => at <= jump || is(each, "hoistedFunction")));
}

function holdsStatements(node: Node): boolean {
  return is(node, "block") && !is(node, "case") && node.parent !== undefined;
}

/** The statements of a body, with those of the blocks that stand directly in it. */
export function listStatements(body: Node | undefined): Node[] {
  if (!body) return [];
  return is(body, "body") || holdsStatements(body) ? namedChildren(body).flatMap(listStatements) : [body];
}

/** The leaves of a part of the program that are names. */
export function namesWithin(part: Node): string[] {
  return within(part).flatMap((node) => (is(node, "name") ? node.text : []));
}
