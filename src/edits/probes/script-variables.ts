/** A contest answer in Python often has no function, so its variables are all global. */

import { childOf } from "../../syntax/nodes.js";
import { showsItsName } from "../names.js";
import { type Variable, variablesOf } from "../scopes.js";
import { contains, nodesOf, type Program } from "../tree.js";

const READS_INPUT = /\binput\(|\bstdin\b|\bopen\(0\)/;
const REFLECTION = new Set(["eval", "exec", "globals", "locals", "vars", "dir"]);

/** Those of a program that reads standard input: it is run and not imported, so nothing outside it knows their names. */
export function scriptVariablesOf(program: Program): Variable[] {
  if (program.dialect !== "python" || !READS_INPUT.test(program.source)) return [];
  if (nodesOf(program, "identifier").some(({ text }) => REFLECTION.has(text))) return [];
  const outer = variablesOf(program).filter(({ owner }) => !owner);
  // In a class, `size = size` reads the global.
  const members = new Set(
    outer.filter(({ scope }) => scope.type === "class_definition").map(({ name }) => name),
  );
  return outer.filter(
    (variable) =>
      variable.kind !== "fixed" &&
      !variable.name.startsWith("_") &&
      !members.has(variable.name) &&
      !variable.uses.some(showsItsName) &&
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
