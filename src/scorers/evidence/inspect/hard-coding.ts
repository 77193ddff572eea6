/** Code that knows the examples by heart. */

import { childOf, isCall, namedChildren, statementsOfBody, textOf } from "../../../syntax/nodes.js";
import { preorder, type SyntaxNode } from "../../../syntax/tree.js";
import type { Value } from "../../../values/value.js";
import { isKind, itemsOf } from "../../../values/value-parts.js";
import type { Specification } from "../specification.js";
import type { LiveCode } from "./live-code.js";

/** Values are compared as their numbers, texts and truth values in order, since each language spells containers its own way. */
type Atoms = string[];

interface Case {
  when: Atoms;
  gives: Atoms;
}

/** A longer case is no copy of an example. The limit keeps the work linear. */
const LONGEST_CASE = 2000;
const MOST_EXAMPLES = 50;
const TEXT =
  /^(?:string|(?:raw_|interpreted_)?string_literal|char(?:acter)?_literal|rune_literal|template_string)$/;
const NUMBER =
  /^(?:integer|float|number|(?:number|int|float|decimal_integer|decimal_floating_point)_literal)$/;
const COMPUTES =
  /^(?:binary_operator|binary_expression|subscript(?:_expression)?|index_expression|array_access|\w+_comprehension)$/;

/** Two telling examples are looked up, or the only one is. Ordinary base cases do not count. */
export function hardCodesExamples(live: LiveCode, specification: Specification): boolean {
  const examples = examplesOf(specification).filter(({ args }) => args.some(isTelling));
  if (examples.length === 0) return false;
  const nodes = specification.form === "calls" ? live.ofEntry : live.nodes;
  const cases = nodes.flatMap((node) => casesAt(node, live.source));
  const copied = examples.filter(({ args, gives }) =>
    cases.some(
      (each) =>
        isSame(each.gives, gives) &&
        [args.flat(), ...args.filter(isTelling)].some((atoms) => isSame(each.when, atoms)),
    ),
  );
  if (copied.length === 0) return false;
  // A table of numerals or of months holds some examples among many other rows.
  if (copied.every(({ args }) => args.flat().length === 1) && cases.length > 2 * examples.length + 4)
    return false;
  return copied.length >= Math.min(2, examples.length) || copied.some(({ args }) => args.flat().length >= 4);
}

function examplesOf(specification: Specification): { args: Atoms[]; gives: Atoms }[] {
  if (specification.form === "none") return [];
  if (specification.form === "stdin")
    return specification.examples.slice(0, MOST_EXAMPLES).map(({ input, output = "" }) => ({
      args: input.split("\n", 200).map(atomsOfText),
      gives: atomsOfText(output),
    }));
  return specification.examples
    .slice(0, MOST_EXAMPLES)
    .flatMap(({ args, expected }) =>
      expected === undefined ? [] : { args: args.map(atomsOfValue), gives: atomsOfValue(expected) },
    );
}

/** Not what right code would treat apart: nothing, a small number, a letter or two. */
function isTelling(atoms: Atoms): boolean {
  const [only = ""] = atoms;
  return (
    atoms.length > 1 ||
    (Number.isNaN(Number(only))
      ? only.length > 2 && !/^(?:true|false)$/.test(only)
      : Math.abs(Number(only)) > 4)
  );
}

function isSame(a: Atoms, b: Atoms): boolean {
  return a.length === b.length && a.every((atom, at) => atom === b[at]);
}

function atomsOfValue(value: Value): Atoms {
  if (typeof value === "string") return atomsOfText(value);
  if (typeof value !== "object") return [String(value)];
  const parts = isKind(value, "dict") ? value.entries.flat() : itemsOf(value);
  return parts?.flatMap(atomsOfValue) ?? [];
}

/** Commas and brackets fall away, so that a list and its printed form are alike. */
function atomsOfText(text: string): Atoms {
  const atoms = text.split(/(?:\\n|[\s,[\]"'\\])+/).filter((atom) => atom !== "");
  return atoms.length > 0 || text.trim() === "" ? atoms : [text.trim()];
}

function casesAt(node: SyntaxNode, source: string): Case[] {
  const parts = namedChildren(node);
  const caseOf = (when: SyntaxNode | undefined, result: SyntaxNode | undefined): Case[] => {
    if (!when || !result || when.end - when.start + result.end - result.start > LONGEST_CASE) return [];
    if (preorder([result]).some(({ type }) => COMPUTES.test(type))) return [];
    if (
      preorder([when]).some(
        ({ type, field }) => /^operators?$/.test(field ?? "") && /^(?:[<>]=?|%|!==?)$/.test(type),
      )
    )
      return [];
    return [{ when: atomsOfCode(when, source), gives: atomsOfCode(result, source) }];
  };
  switch (node.type) {
    case "if_statement":
    case "elif_clause":
      return caseOf(childOf(node, "condition"), statementsOfBody(childOf(node, "consequence"))[0]);
    case "ternary_expression":
    case "conditional_expression":
      return childOf(node, "condition")
        ? caseOf(childOf(node, "condition"), childOf(node, "consequence"))
        : caseOf(parts[1], parts[0]);
    case "switch_case":
    case "case_statement":
    case "case_clause":
    case "expression_case":
    case "switch_rule":
    case "switch_block_statement_group":
      return caseOf(parts[0], statementsOfBody(parts[1])[0]);
    case "pair":
    case "keyed_element":
    case "initializer_list":
      return parts.length === 2 ? caseOf(parts[0], parts[1]) : [];
    default: {
      const [key, value] = namedChildren(childOf(node, "arguments"));
      return isCall(node) &&
        /^(?:put|set)$/.test(
          textOf(childOf(node, "name") ?? childOf(childOf(node, "function"), "property"), source),
        )
        ? caseOf(key, value)
        : [];
    }
  }
}

function atomsOfCode(node: SyntaxNode, source: string): Atoms {
  const text = textOf(node, source);
  if (node.named && TEXT.test(node.type)) return atomsOfText(text.replace(/^\w*["'`]|["'`]$/g, ""));
  if (node.named && NUMBER.test(node.type)) return [String(Number(text.replace(/[lLfFuUdn]+$|_/g, "")))];
  if (node.type === "true" || node.type === "false") return [node.type];
  const atoms = node.children.flatMap((child) => atomsOfCode(child, source));
  return node.type.startsWith("unary_") && text.startsWith("-") ? atoms.map((atom) => `-${atom}`) : atoms;
}
