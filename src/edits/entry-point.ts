import { escapeRegExp } from "../base/text.js";
import { isVariableName } from "./bindings.js";
import type { Editable } from "./edit.js";
import { callsOf, definesFunction } from "./expressions.js";
import { functionsOf, isBareString, mainFunctionOf, nameOf } from "./functions.js";
import { variableOf } from "./scopes.js";
import { applySplices, replace } from "./splice.js";
import { type Node, nodesOf, type Program } from "./tree.js";
import { openProgram } from "./variants.js";

/** The program with its entry point renamed. Undefined if it has none, or if `name` already means something in it. */
export async function withEntryPoint(editable: Editable, name: string): Promise<string | undefined> {
  const program = await openProgram(editable);
  const main = program && mainFunctionOf(program);
  const old = main && nameOf(main.node);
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
  const variable = variableOf(program, old);
  if (variable?.scope === program.root) return variable.uses;
  // A method: its overloads, and what its own class calls by that name.
  const classes = nodesOf(program, new Set(["class_declaration", "class_definition"])).map(
    (node) => nameOf(node)?.text,
  );
  const isOwn = (receiver?: Node) =>
    receiver
      ? ["this", "self", "cls", ...classes].includes(receiver.text)
      : program.dialect === "java" || program.dialect === "cpp";
  return [
    ...functionsOf(program).flatMap(({ node }) => nameOf(node) ?? []),
    ...callsOf(program).flatMap(({ name, receiver }) => (isOwn(receiver) ? [name] : [])),
    ...nodesOf(program, "method_reference").flatMap(({ children }) =>
      isOwn(children[0]) ? children.slice(-1) : [],
    ),
  ].filter(({ text }) => text === old.text);
}
