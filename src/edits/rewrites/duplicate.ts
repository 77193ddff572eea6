/** Copies a function's body into both arms of a branch. */

import { isNumeric } from "../../languages/parts/edits.js";
import { countStatements, listFunctions, listOwnNodes } from "../../syntax/functions.js";
import { listParameters, type Variable } from "../../syntax/scopes.js";
import { copyLines, replaceWithLines, spanOf, startsLine, withComments } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";
import { quoted } from "../sites.js";
import { kindOfType, typeOfVariable } from "../types.js";
import { ifLines } from "../writing.js";
import { isMovable } from "./hoisting.js";

const FEWEST_COPIED = 5;

export function duplicateIntoBranches(program: Program): Site[] {
  return listFunctions(program).flatMap((definition) => {
    const { node, statements } = definition;
    if (
      !statements[0] ||
      !startsLine(program, statements[0]) ||
      countStatements(statements) < FEWEST_COPIED ||
      !isMovable(program, definition)
    )
      return [];
    // A statement such as `global` may not come again after a use of its names.
    if (listOwnNodes(node).some(({ type }) => program.grammar.scopes.outward?.[type])) return [];
    const span = withComments(program, spanOf(statements));
    const lines = copyLines(program, span);
    return listParameters(program, node)
      .filter(({ name }) => !program.grammar.selfNames?.includes(name))
      .flatMap((parameter) => harmlessTest(program, parameter) ?? [])
      .map((condition) => ({
        change: `${countStatements(statements)} statements stand in both arms of a branch on ${quoted(condition)}`,
        splices: [replaceWithLines(program, span, ifLines(program, condition, lines, lines))],
      }));
  });
}

/** A test of a parameter that cannot fail, whatever is passed. */
function harmlessTest(program: Program, parameter: Variable): string | undefined {
  const { name } = parameter;
  const type = typeOfVariable(program, parameter);
  const kind = kindOfType(program, type);
  const own = program.rules.writing.harmlessTest(name, type, kind);
  if (own) return own;
  if (isNumeric(kind)) return `${name} > 0`;
  return kind === "boolean" ? name : undefined;
}
