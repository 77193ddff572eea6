/** Faults in one call. */

import { type Call, listCalls, operandText } from "../../syntax/expressions.js";
import { definesFunction } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { is, listNodes } from "../../syntax/program.js";
import { lookUpName, resolveName } from "../../syntax/scopes.js";
import { replace, swap } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import { findBreakTarget } from "../flow.js";
import type { Program } from "../program.js";
import { becomes, quoted } from "../sites.js";
import { isTyped, kindOf, typeOf } from "../types.js";
import { opposites } from "../writing.js";
import { deletion } from "./statements.js";

export function swapArguments(program: Program): Site[] {
  const canSwap = (first: Node, second: Node) => {
    if (first.text === second.text) return false;
    if ([first, second].some((argument) => is(argument, "spread", "function"))) return false;
    if (isTyped(program))
      return typeOf(program, first) !== undefined && typeOf(program, first) === typeOf(program, second);
    const kinds = [kindOf(program, first), kindOf(program, second)];
    return kinds.includes(undefined) || kinds[0] === kinds[1];
  };
  return listCalls(program)
    .filter(({ name }) => !program.rules.library.unswapped.has(name.text))
    .flatMap(({ name, args }) =>
      args.slice(1).flatMap((second, index) => {
        const first = args[index] as Node;
        const change = `${quoted(first.text)} and ${quoted(second.text)} changed places in the call of ${quoted(name.text)}`;
        return canSwap(first, second) ? [{ change, splices: swap(first, second) }] : [];
      }),
    );
}

export function exchangeOpposites(program: Program): Site[] {
  const oppositeCalls = opposites(program.rules.library.opposites);
  const calls = listCalls(program).flatMap(({ name, receiver }) => {
    const other = oppositeCalls.get(name.text);
    if (!other || definesFunction(program, name.text) !== definesFunction(program, other)) return [];
    const isShadowed = !receiver && !resolveName(program, name) && lookUpName(program, other, name);
    return isShadowed && !program.rules.hasOnlyMembers ? [] : [becomes(name, other)];
  });
  const jumps = listNodes(program, "break", "continue")
    .filter((jump) => is(findBreakTarget(jump), "loop") && !jump.children.some(({ named }) => named))
    .map((jump) => becomes(jump.children[0] ?? jump, is(jump, "break") ? "continue" : "break"));
  return [...calls, ...jumps];
}

export function dropNormalisingCall(program: Program): Site[] {
  return listCalls(program).flatMap((call) => {
    const { node, name } = call;
    if (is(node.parent, "expressionStatement"))
      return program.rules.library.normalising.inPlace.has(name.text)
        ? deletion(program, node.parent as Node)
        : [];
    const kept = normalisedIn(program, call);
    if (!kept) return [];
    const standsFree = is(node.parent, "arguments", "return", "initializer", "list");
    const text = standsFree ? kept.text : operandText(kept);
    return [{ change: `The call of ${quoted(name.text)} went`, splices: [replace(node, text)] }];
  });
}

function normalisedIn(program: Program, { name, receiver, args: [first] }: Call): Node | undefined {
  const { namespaces, normalising } = program.rules.library;
  if (receiver && !namespaces.has(receiver.text))
    return normalising.onReceiver?.has(name.text) ? receiver : undefined;
  return normalising.onArgument.has(name.text) && !is(first, "spread") ? first : undefined;
}
