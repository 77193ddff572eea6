/** Which variables can be renamed unnoticed. */

import { listCalls } from "../../../syntax/expressions.js";
import type { Node, ParsedProgram } from "../../../syntax/grammar.js";
import { childOf, childOfType } from "../../../syntax/nodes.js";
import { contains, enclosing, is, listNodes, listNodesOfType, perProgram } from "../../../syntax/program.js";
import { listVariables, type Variable } from "../../../syntax/scopes.js";
import { words } from "../../../syntax/syntax.js";

const READS_LOCALS = words("eval exec locals vars");
const READS_GLOBALS = words("eval exec locals vars globals dir");
const READS_INPUT = /\binput\(|\bstdin\b|\bopen\(0\)/;

const findObservers = perProgram((program) => ({
  reflective: listCalls(program).filter(({ name, receiver }) => !receiver && READS_LOCALS.has(name.text)),
  keywords: new Set(listNodesOfType(program, "keyword_argument").map((node) => childOf(node, "name")?.text)),
  unpacksKeywords: listNodesOfType(program, "dictionary_splat").length > 0,
}));

export function isNameObserved(program: ParsedProgram, { name, kind, owner, uses }: Variable): boolean {
  const { reflective, keywords, unpacksKeywords } = findObservers(program);
  if (!owner || uses.some(printsItsName) || reflective.some(({ node }) => contains(owner, node))) return true;
  if (kind !== "parameter") return false;
  // Callers that are not in this file may pass any argument of an outer function by keyword.
  const isPrivate = is(owner, "lambda") || enclosing(owner, "function") !== undefined;
  return !isPrivate || keywords.has(name) || unpacksKeywords;
}

/** As in `f"{x=}"`. */
function printsItsName(use: Node): boolean {
  const around = enclosing(use, "interpolation");
  return around !== undefined && (childOfType(around, "=") !== undefined || printsItsName(around));
}

/** A contest answer often has no function, so its variables are all global. It is known by its reading standard input. */
export function findScriptVariables(program: ParsedProgram): Variable[] {
  if (!READS_INPUT.test(program.source)) return [];
  if (listNodes(program, "identifier").some(({ text }) => READS_GLOBALS.has(text))) return [];
  const outer = listVariables(program).filter(({ owner }) => !owner);
  // In a class, `size = size` reads the global.
  const members = new Set(outer.filter(({ scope }) => is(scope, "class")).map(({ name }) => name));
  return outer.filter(
    (variable) =>
      variable.kind !== "fixed" &&
      !variable.name.startsWith("_") &&
      !members.has(variable.name) &&
      !variable.uses.some(printsItsName) &&
      !mayMeanBuiltIn(variable),
  );
}

/** Until it is first assigned, a global's name means the built-in, as in `sum = sum(xs)`. */
function mayMeanBuiltIn({ uses, declaration, binder, scope }: Variable): boolean {
  if (scope.parent) return false;
  const value = childOf(binder, "right");
  return uses.some(
    (use) => use.field === "function" || use.start < declaration.start || (value && contains(value, use)),
  );
}
