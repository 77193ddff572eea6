/** Small changes that only mutants use: they test a suite well, but are no slips that a person would make. */

import { listOperations, listOperators, negatedIn } from "../../syntax/expressions.js";
import { isBareString, listAllStatements } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import type { Kind } from "../../syntax/kinds.js";
import { namedChildren } from "../../syntax/nodes.js";
import { enclosing, is, listNodes } from "../../syntax/program.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";
import { becomes, exchanges, type FindSites, holdsBack } from "../sites.js";
import { findEmptyResult, isTyped } from "../types.js";
import { bothWays, opposites } from "../writing.js";
import { listConditions } from "./operators.js";
import { deletion } from "./statements.js";
import { numberPlus } from "./values.js";

function listLiterals(program: Program, kind: Kind): Node[] {
  return listNodes(program, kind).filter((node) => {
    const value = node.parent && is(node.parent, "list") ? node.parent : node;
    // A compiler refuses two equal labels.
    if (is(value, "caseLabel") || enclosing(node, "annotation", "import")) return false;
    return !(value.parent && isBareString(value.parent));
  });
}

function numbers(program: Program): Site[] {
  return listLiterals(program, "number").flatMap((node) =>
    [1, -1].flatMap((step) => {
      const text = numberPlus(node.text, step);
      const before = program.source.slice(Math.max(0, node.start - 3), node.start).trimEnd();
      if (!text || holdsBack(program, "number", { literal: node, text })) return [];
      return [becomes(node, text.startsWith("-") && before.endsWith("-") ? `(${text})` : text)];
    }),
  );
}

function strings(program: Program): Site[] {
  const texts = listLiterals(program, "string").flatMap((node) => {
    const [, opening, quote, content] = /^([a-z]?("""|'''|["'`]))([\s\S]*)\2$/i.exec(node.text) ?? [];
    if (opening === undefined || is(node, "rawString") || opening.endsWith('"""')) return [];
    const emptied = content ? [becomes(node, opening + quote)] : [];
    return [becomes(node, `${opening}XX${content}${quote}`), ...emptied];
  });
  const characters = listLiterals(program, "character").map((node) =>
    becomes(node, node.text === "'X'" ? "'Y'" : "'X'"),
  );
  return [...texts, ...characters];
}

function booleans(program: Program): Site[] {
  const literals = listLiterals(program, "boolean").filter(
    (node) => !isTyped(program) || node.parent?.field !== "condition",
  );
  return exchanges(literals, bothWays([[program.rules.writing.true, program.rules.writing.false]]));
}

function comparisons(program: Program): Site[] {
  const operators = listOperators(program);
  return [
    ...exchanges(operators, bothWays(program.rules.writing.equalities)),
    ...exchanges(operators, opposites("</> <=/>=")),
  ];
}

function bitOperators(program: Program): Site[] {
  const operations = listOperations(program, "binary").filter(
    (each) => !holdsBack(program, "bit-operator", each),
  );
  return exchanges(
    operations.map(({ operator }) => operator),
    new Map([...opposites("&/| <</>>"), ["^", "&"]]),
  );
}

function updates(program: Program): Site[] {
  const compound = listOperations(program, "assignment").filter(
    (each) => each.operator.text !== "=" && !holdsBack(program, "update", each),
  );
  return [
    ...compound.map(({ operator }) => becomes(operator, "=")),
    ...exchanges(
      listNodes(program, "update").flatMap(({ children }) => children),
      opposites("++/--"),
    ),
  ];
}

function unaryOperators(program: Program): Site[] {
  return listNodes(program, "unary").flatMap((node) => {
    const [operator, operand] = node.children;
    return operand && (negatedIn(node) || operator?.text === "-" || operator?.text === "~")
      ? [becomes(node, operand.text)]
      : [];
  });
}

function forcedConditions(program: Program): Site[] {
  const { writing } = program.rules;
  // A loop made endless would only cost its time limit.
  return listConditions(program.nodes.filter((node) => !is(node, "loop")))
    .filter((condition) => !holdsBack(program, "forced-condition", condition))
    .flatMap((condition) => [becomes(condition, writing.true), becomes(condition, writing.false)]);
}

function returnValues(program: Program): Site[] {
  return listNodes(program, "return").flatMap((statement) => {
    const [value] = namedChildren(statement);
    const text = findEmptyResult(program, statement);
    return value && text ? [becomes(value, text)] : [];
  });
}

const DELETED: Kind[] = [
  "expressionStatement",
  "assignment",
  "update",
  "effect",
  "break",
  "continue",
  "throw",
];

function deletedStatements(program: Program): Site[] {
  return listAllStatements(program).flatMap((statement) =>
    is(statement, ...DELETED) ? deletion(program, statement) : [],
  );
}

export const MUTATIONS: Record<string, FindSites> = {
  number: numbers,
  string: strings,
  boolean: booleans,
  comparison: comparisons,
  "bit-operator": bitOperators,
  update: updates,
  "unary-operator": unaryOperators,
  "forced-condition": forcedConditions,
  "return-value": returnValues,
  "delete-statement": deletedStatements,
};
