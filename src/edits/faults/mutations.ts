/** Small changes that only mutants use: they test a suite well, but are no slips that a person would make. */

import { namedChildren } from "../../syntax/nodes.js";
import type { Site } from "../edit.js";
import { EQUALITY_OPPOSITES, negatedIn, operationsOf, operatorsOf, opposites } from "../expressions.js";
import { functionAround, isBareString, statementsOf } from "../functions.js";
import { ASSIGNMENTS, BINARY, CHARACTERS, TERNARY, UNARY, UPDATES, wordSet } from "../grammar.js";
import { becomes, exchanges, type FindSites } from "../sites.js";
import { enclosing, type Node, nodesOf, type Program } from "../tree.js";
import { isTyped, kindOf, resultTypeOf, typeOf, zeroOf } from "../types.js";
import { conditionsOf } from "./operators.js";
import { deletion } from "./statements.js";
import { numberPlus } from "./values.js";

const INERT = wordSet(`type type_annotation import_statement import_declaration preproc_include annotation
  template_argument_list array_type`);
/** A compiler refuses two equal labels. */
const LABELS = /^(switch_label|case_statement|expression_case)$/;

function literalsOf(program: Program, types: Set<string>): Node[] {
  return nodesOf(program, types).filter((node) => {
    const holder = node.parent?.type === "expression_list" ? node.parent.parent : node.parent;
    return !enclosing(node, INERT) && !LABELS.test(holder?.type ?? "") && !(holder && isBareString(holder));
  });
}

function numbers(program: Program): Site[] {
  return literalsOf(program, program.grammar.numbers).flatMap((node) =>
    [1, -1].flatMap((step) => {
      const text = numberPlus(node.text, step);
      const before = program.source.slice(Math.max(0, node.start - 3), node.start).trimEnd();
      // Go refuses a constant that is a negative index or size, or a divisor of zero.
      if (
        !text ||
        (program.dialect === "go" && (text.startsWith("-") || (Number(text) === 0 && /[/%]=?$/.test(before))))
      )
        return [];
      return [becomes(node, text.startsWith("-") && before.endsWith("-") ? `(${text})` : text)];
    }),
  );
}

function strings(program: Program): Site[] {
  const texts = literalsOf(program, program.grammar.strings).flatMap((node) => {
    const [, opening, quote, content] = /^([a-z]?("""|'''|["'`]))([\s\S]*)\2$/i.exec(node.text) ?? [];
    if (opening === undefined || node.type === "raw_string_literal" || opening.endsWith('"""')) return [];
    const emptied = content ? [becomes(node, opening + quote)] : [];
    return [becomes(node, `${opening}XX${content}${quote}`), ...emptied];
  });
  const characters = literalsOf(program, CHARACTERS).map((node) =>
    becomes(node, node.text === "'X'" ? "'Y'" : "'X'"),
  );
  return [...texts, ...characters];
}

function booleans(program: Program): Site[] {
  const literals = literalsOf(program, wordSet("true false")).filter(
    (node) => !isTyped(program) || node.parent?.field !== "condition",
  );
  return exchanges(literals, opposites("true/false True/False"));
}

function comparisons(program: Program): Site[] {
  const operators = operatorsOf(program).filter(({ text }) => text !== "in" || program.dialect === "python");
  return [...exchanges(operators, EQUALITY_OPPOSITES), ...exchanges(operators, opposites("</> <=/>="))];
}

function bitOperators(program: Program): Site[] {
  // In C++ a shift may be a stream's.
  const operations = operationsOf(program, BINARY).filter(
    ({ left }) => program.dialect !== "cpp" || kindOf(program, left) === "integer",
  );
  return exchanges(
    operations.map(({ operator }) => operator),
    new Map([...opposites("&/| <</>>"), ["^", "&"]]),
  );
}

function updates(program: Program): Site[] {
  const compound = operationsOf(program, ASSIGNMENTS).filter(
    ({ left, operator, right }) =>
      operator.text !== "=" &&
      (program.dialect !== "java" || typeOf(program, left) === typeOf(program, right)),
  );
  return [
    ...compound.map(({ operator }) => becomes(operator, "=")),
    ...exchanges(
      nodesOf(program, UPDATES).flatMap(({ children }) => children),
      opposites("++/--"),
    ),
  ];
}

function unaryOperators(program: Program): Site[] {
  return nodesOf(program, UNARY).flatMap((node) => {
    const [operator, operand] = node.children;
    return operand && (negatedIn(node) || operator?.text === "-" || operator?.text === "~")
      ? [becomes(node, operand.text)]
      : [];
  });
}

function forcedConditions(program: Program): Site[] {
  const { grammar } = program;
  // A loop made endless would only cost its time limit.
  const isLoops = (condition: Node) =>
    grammar.loops.has(
      enclosing(
        condition,
        new Set([...grammar.loops, "if_statement", "elif_clause", "if_clause", ...TERNARY]),
      )?.type ?? "",
    );
  return conditionsOf(program)
    .filter((condition) => !isLoops(condition) && !condition.text.includes("instanceof"))
    .flatMap((condition) => [becomes(condition, grammar.true), becomes(condition, grammar.false)]);
}

function returnValues(program: Program): Site[] {
  return nodesOf(program, "return_statement").flatMap((statement) => {
    const [value] = namedChildren(statement);
    const owner = functionAround(program, statement);
    if (!value || !owner) return [];
    const nothing = program.dialect === "python" ? "None" : "null";
    const text = isTyped(program) ? zeroOf(program, resultTypeOf(owner)) : nothing;
    return text ? [becomes(value, text)] : [];
  });
}

const SIMPLE = wordSet(`expression_statement assignment_statement inc_statement dec_statement break_statement
  continue_statement raise_statement throw_statement delete_statement`);

function deletedStatements(program: Program): Site[] {
  return statementsOf(program).flatMap((statement) =>
    SIMPLE.has(statement.type) ? deletion(program, statement) : [],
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
