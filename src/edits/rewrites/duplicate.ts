/** Copies a function's body into both arms of a branch. */
import type { Site } from "../edit.js";
import { functionsOf, ownNodesOf, sizeOf } from "../functions.js";
import { localsOf, type Variable } from "../scopes.js";
import { quoted } from "../sites.js";
import { ifLines, linesOf, replaceWithLines, spanOf, startsLine, withComments } from "../splice.js";
import type { Program } from "../tree.js";
import { isNumeric, kindOfType, typeOfVariable } from "../types.js";
import { isMovable } from "./hoisting.js";

const FEWEST_COPIED = 5;

export function duplicateIntoBranches(program: Program): Site[] {
  return functionsOf(program).flatMap((definition) => {
    const { node, statements } = definition;
    if (
      !statements[0] ||
      !startsLine(program, statements[0]) ||
      sizeOf(statements) < FEWEST_COPIED ||
      !isMovable(program, definition)
    )
      return [];
    // Python refuses a second `global` after a use of the name.
    if (
      ownNodesOf(program, node).some(
        ({ type }) => type === "global_statement" || type === "nonlocal_statement",
      )
    )
      return [];
    const span = withComments(program, spanOf(statements));
    const lines = linesOf(program, span);
    return localsOf(program)
      .filter(
        ({ owner, kind, name }) =>
          owner === node && kind === "parameter" && name !== "self" && name !== "cls",
      )
      .flatMap((parameter) => harmlessTest(program, parameter) ?? [])
      .map((condition) => ({
        change: `${sizeOf(statements)} statements stand in both arms of a branch on ${quoted(condition)}`,
        splices: [replaceWithLines(program, span, ifLines(program, condition, lines, lines))],
      }));
  });
}

/** A test of a parameter that cannot fail, whatever is passed. */
function harmlessTest(program: Program, parameter: Variable): string | undefined {
  const { name } = parameter;
  const type = typeOfVariable(program, parameter);
  const kind = kindOfType(type);
  if (program.dialect === "python") return `${name} is not None`;
  if (program.dialect === "javascript") return name;
  if (program.dialect === "java" && /^[A-Z]|\]$/.test(type ?? "")) return `${name} != null`;
  if (isNumeric(kind)) return `${name} > 0`;
  if (kind === "boolean") return name;
  if (program.dialect === "go" && type === "interface{}") return `${name} != nil`;
  if (!kind) return undefined;
  return program.dialect === "go" ? `len(${name}) > 0` : `${name}.size() > 0`;
}
