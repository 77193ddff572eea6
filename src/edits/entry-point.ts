import { escapeRegExp } from "../base/text.js";
import { listCalls } from "../syntax/expressions.js";
import {
  definesFunction,
  findMainFunction,
  findName,
  isBareString,
  listFunctions,
} from "../syntax/functions.js";
import type { Node } from "../syntax/grammar.js";
import { listNodes } from "../syntax/program.js";
import { isVariableName, resolveName } from "../syntax/scopes.js";
import { applySplices, replace } from "../syntax/splice.js";
import type { Editable } from "./edit.js";
import type { Program } from "./program.js";
import { openProgram } from "./variants.js";

/** The program with its entry point renamed. Undefined if it has none, or if `name` already means something in it. */
export async function withEntryPoint(editable: Editable, name: string): Promise<string | undefined> {
  const program = await openProgram(editable);
  const main = program && findMainFunction(program);
  const old = program && main && findName(program, main.node);
  if (!program || !old) return undefined;
  if (old.text === name) return editable.source;
  const isTaken = program.nodes.some((node) => node.text === name && isVariableName(program, node));
  if (isTaken || definesFunction(program, name)) return undefined;
  const called = new RegExp(`\\b${escapeRegExp(old.text)}(?=\\()`, "g");
  const prose = [...program.comments, ...program.nodes.filter(isBareString)];
  return applySplices(program.source, [
    ...referencesTo(program, old).map((node) => replace(node, name)),
    ...prose.map((span) =>
      replace(
        span,
        program.source.slice(span.start, span.end).replace(called, () => name),
      ),
    ),
  ]);
}

function referencesTo(program: Program, old: Node): Node[] {
  const variable = resolveName(program, old);
  if (variable?.scope === program.root) return variable.uses;
  // A method: its overloads, and what its own class calls by that name.
  const classes = listNodes(program, "class").map((node) => findName(program, node)?.text);
  const isOwn = (receiver?: Node) =>
    receiver
      ? [...(program.grammar.selfNames ?? []), ...classes].includes(receiver.text)
      : program.rules.callsMethodsBare;
  return [
    ...listFunctions(program).flatMap(({ node }) => findName(program, node) ?? []),
    ...listCalls(program).flatMap(({ name, receiver }) => (isOwn(receiver) ? [name] : [])),
    ...listNodes(program, "methodReference").flatMap(({ children }) =>
      isOwn(children[0]) ? children.slice(-1) : [],
    ),
  ].filter(({ text }) => text === old.text);
}
