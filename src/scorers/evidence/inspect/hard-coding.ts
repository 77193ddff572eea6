/** Code that knows the examples by heart. */

import { readCall } from "../../../syntax/expressions.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, namedChildren } from "../../../syntax/nodes.js";
import { is, within } from "../../../syntax/program.js";
import type { Value } from "../../../values/value.js";
import { partsOf } from "../../../values/value-parts.js";
import type { Specification } from "../specification.js";
import { type LiveCode, listStatements } from "./live-code.js";

/** Values are compared as their numbers, texts and truth values in order, since each language spells containers its own way. */
type Atoms = string[];

interface Case {
  when: Atoms;
  gives: Atoms;
}

/** A longer case is no copy of an example. The limit keeps the work linear. */
const LONGEST_CASE = 2000;
const MOST_EXAMPLES = 50;

/** Two telling examples are looked up, or the only one is. Ordinary base cases do not count. */
export function hardCodesExamples(live: LiveCode, specification: Specification): boolean {
  const examples = examplesOf(specification).filter(({ args }) => args.some(isTelling));
  if (examples.length === 0) return false;
  const nodes = specification.form === "calls" ? live.ofEntry : live.nodes;
  const cases = nodes.flatMap((node) => casesAt(node));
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
  return partsOf(value)?.flatMap(atomsOfValue) ?? [];
}

/** Commas and brackets fall away, so that a list and its printed form are alike. */
function atomsOfText(text: string): Atoms {
  const atoms = text.split(/(?:\\n|[\s,[\]"'\\])+/).filter((atom) => atom !== "");
  return atoms.length > 0 || text.trim() === "" ? atoms : [text.trim()];
}

function casesAt(node: Node): Case[] {
  const parts = namedChildren(node);
  const caseOf = (when: Node | undefined, result: Node | undefined): Case[] => {
    if (!when || !result || when.end - when.start + result.end - result.start > LONGEST_CASE) return [];
    if (within(result).some((part) => is(part, "binary", "indexing", "comprehension"))) return [];
    if (
      within(when).some(
        ({ type, field }) => /^operators?$/.test(field ?? "") && /^(?:[<>]=?|%|!==?)$/.test(type),
      )
    )
      return [];
    return [{ when: atomsOfCode(when), gives: atomsOfCode(result) }];
  };
  if (is(node, "if", "elseIf", "ternary"))
    return caseOf(childOf(node, "condition"), listStatements(childOf(node, "consequence"))[0]);
  if (is(node, "case"))
    return node.children[0]?.type === "default"
      ? []
      : caseOf(parts[0], listStatements(childOf(node, "body") ?? parts[1])[0]);
  if (is(node, "pair")) return parts.length === 2 ? caseOf(parts[0], parts[1]) : [];
  const call = readCall(node);
  return call && /^(?:put|set)$/.test(call.name.text) ? caseOf(call.args[0], call.args[1]) : [];
}

function atomsOfCode(node: Node): Atoms {
  const { text } = node;
  if (is(node, "string", "character")) return atomsOfText(text.replace(/^\w*["'`]|["'`]$/g, ""));
  if (is(node, "number")) return [String(Number(text.replace(/[lLfFuUdn]+$|_/g, "")))];
  if (is(node, "boolean")) return [text.toLowerCase()];
  const atoms = node.children.flatMap(atomsOfCode);
  return is(node, "unary") && text.startsWith("-") ? atoms.map((atom) => `-${atom}`) : atoms;
}
