/** Splits a declaration into variables that can be declared elsewhere, and assignments that stay. */

import type { FunctionInfo } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { is, within } from "../../syntax/program.js";
import { findDeclaration, listLocals, type Variable } from "../../syntax/scopes.js";
import { erase, indentOf, replace, type Splice, spliced } from "../../syntax/splice.js";
import type { Program } from "../program.js";
import { holdsBack } from "../sites.js";
import { typedView } from "../types.js";

/** Whether its body can be moved or copied: nothing in it depends on where it stands. */
export function isMovable(program: Program, definition: FunctionInfo): boolean {
  return (
    !holdsBack(program, "moving", definition) && !within(definition.body).some((node) => is(node, "anchored"))
  );
}

export function declaredBy(program: Program, statement: Node): Variable[] {
  return listLocals(program).filter((variable) => findDeclaration(variable) === statement);
}

/** How to declare this variable on its own under `name`. Undefined where its type is unknown or has no empty value. */
export function loneDeclaration(program: Program, variable: Variable, name: string): string | undefined {
  return program.rules.declarations?.writeAlone(variable, name, typedView(program));
}

/** The declaration as assignments. Each of its variables must have a `loneDeclaration`. */
export function asAssignments(program: Program, statement: Node, inner: Splice[]): Splice {
  const { declarations, writing } = program.rules;
  const whole = declarations?.asAssignment?.(statement);
  if (whole) return whole;
  const write = (node: Node): string => spliced(program.source, node, inner);
  const assignments = declaredBy(program, statement).flatMap((variable) => {
    const value = declarations?.writeValue(variable, typedView(program), write);
    return value ? [`${write(variable.declaration)} = ${value}${writing.end}`] : [];
  });
  return assignments.length > 0
    ? replace(statement, assignments.join(`\n${indentOf(program, statement)}`))
    : erase(program, statement);
}
