/** Where the values of a program's variables come from. As in CodeBLEU, variables are told apart by name alone. */

import type { Grammar, Node, ParsedProgram } from "./grammar.js";
import { namedChildren } from "./nodes.js";
import { is, roleOf } from "./program.js";
import { preorder } from "./tree.js";

export interface Flow {
  kind: "read" | "write";
  variable: string;
  /** For a write, the variables that the value is computed from. Writes of one value share the list. */
  sources: string[];
  /** Where in the source it happens. */
  at: number;
}

/** Types, sizes and default values stand among the names that are declared. */
const NOT_A_TARGET = /^(type|size|value|right)$/;
const UPDATE_OPERATOR = /^([^:]+=|\+\+|--)$/;

/** Every read and write of a variable, in source order. */
export function dataFlow({ nodes, grammar }: ParsedProgram): Flow[] {
  const writes = nodes.flatMap((node) => findWrites(node, grammar));
  const written = new Set(writes.flatMap(({ targets }) => targets));
  const variables = new Set([...written].map(({ text }) => text));
  const isVariable = (node: Node): boolean =>
    isValueName(node) && !is(node, "memberName") && variables.has(node.text);
  const flowAt = ({ text, start }: Node, kind: Flow["kind"], sources: string[]): Flow => ({
    kind,
    variable: text,
    sources,
    at: start,
  });
  return [
    ...writes.flatMap(({ targets, from }) => {
      const read = preorder(from).filter(isVariable);
      const sources = [...new Set(read.map(({ text }) => text))];
      return targets.map((target) => flowAt(target, "write", sources));
    }),
    ...nodes.filter((node) => isVariable(node) && !written.has(node)).map((node) => flowAt(node, "read", [])),
  ].sort((a, b) => a.at - b.at);
}

function isValueName(node: Node): boolean {
  return is(node, "variableName") && !is(node, "typeName");
}

function findWrites(node: Node, grammar: Grammar): { targets: Node[]; from: Node[] }[] {
  const write = grammar.writes[node.type];
  if (!write) return [];
  const targets = node.children
    .filter(({ field }) => write.target === undefined || field === write.target)
    .flatMap((child) => namesWritten(child, grammar));
  const values = node.children.filter(({ field }) => field === write.value);
  const isUpdate = node.children.some(({ named, type }) => !named && UPDATE_OPERATOR.test(type));
  if (isUpdate) return [{ targets, from: [...targets, ...values] }];
  // In `a, b = b, a + b` each name has a value of its own.
  const listed = is(values[0], "list", "tuple") ? values.flatMap((value) => namedChildren(value)) : [];
  return listed.length === targets.length
    ? targets.map((target, at) => ({ targets: [target], from: listed.slice(at, at + 1) }))
    : [{ targets, from: values }];
}

function namesWritten(node: Node, grammar: Grammar): Node[] {
  if (isValueName(node)) return [node];
  // A write within a write reports its own names.
  if (grammar.writes[node.type]) return [];
  const isTarget = (child: Node): boolean =>
    !NOT_A_TARGET.test(child.field ?? "") || (!!child.field && grammar.scopes.patterns.has(roleOf(child)));
  // Writing to `a[i]` or `a.b` writes to `a`, which is the first child.
  const parts = is(node, "indexing", "member", "call")
    ? node.children.slice(0, 1)
    : node.children.filter(isTarget);
  return parts.flatMap((part) => namesWritten(part, grammar));
}
