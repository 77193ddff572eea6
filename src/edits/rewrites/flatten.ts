/** Turns a function's body into a state machine. */

import { countStatements, type FunctionInfo, listFunctions } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { is, within } from "../../syntax/program.js";
import { isVariableName, isWrite, resolveName, type Variable } from "../../syntax/scopes.js";
import {
  breaksInStrings,
  copyLines,
  replaceWithLines,
  type Splice,
  spanOf,
  startsLine,
  withComments,
} from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import { canComplete, mustReturn } from "../flow.js";
import { freshName } from "../names.js";
import type { Program } from "../program.js";
import { holdsBack } from "../sites.js";
import { isTyped } from "../types.js";
import { blockLines, indented } from "../writing.js";
import { asAssignments, declaredBy, isMovable, loneDeclaration } from "./hoisting.js";

const FEWEST_STATES = 3;
const FEWEST_STATEMENTS = 4;

export function flattenControlFlow(program: Program): Site[] {
  return listFunctions(program).flatMap((each) => (isMovable(program, each) ? flattened(program, each) : []));
}

function flattened(program: Program, definition: FunctionInfo): Site[] {
  const statements = afterPreamble(program, definition);
  const [first] = statements;
  if (!first || !startsLine(program, first) || countStatements(statements) < FEWEST_STATEMENTS) return [];
  const fallsOff = canComplete(program, definition.body);
  if (fallsOff && isTyped(program) && mustReturn(definition)) return [];
  const plan = planStates(program, definition, statements);
  if (!plan) return [];
  const states = plan.groups
    .map((group) => copyLines(program, withComments(program, spanOf(group)), plan.assignments))
    .filter((lines) => lines.join("").trim());
  if (states.length < FEWEST_STATES) return [];
  const { end, counter, forever, dispatch } = program.rules.writing;
  const name = freshName(program, ["state", "step", "phase"]);
  const exit = fallsOff ? [`return${end}`] : [];
  const arms = states.map((lines, index) => [
    ...lines,
    ...(index < states.length - 1 ? [`${name} = ${index + 1}${end}`] : exit),
  ]);
  const loop = blockLines(
    program,
    forever,
    dispatch(name, arms, (arm) => indented(program, arm)),
  );
  const lines = [...plan.declarations, counter(name), ...loop];
  return [
    {
      change: `The body of \`${definition.name ?? "a function"}\` became a loop over ${states.length} states`,
      splices: [replaceWithLines(program, withComments(program, spanOf(statements)), lines)],
    },
  ];
}

/** Whether it declares names that only its own block can see. */
function isScoped(statement: Node): boolean {
  return is(statement, "declaration", "hoistedFunction") && !is(statement, "functionWide");
}

/** Opening declarations that cannot be split stay above the loop. */
function afterPreamble(program: Program, definition: FunctionInfo): Node[] {
  const { statements } = definition;
  const opening = statements.slice(
    0,
    Math.max(
      0,
      statements.findIndex((statement) => !isScoped(statement)),
    ),
  );
  return statements.slice(opening.findLastIndex((statement) => !hoisted(program, definition, statement)) + 1);
}

/** What to declare above the loop in place of this statement, if that is safe. */
function hoisted(program: Program, { node }: FunctionInfo, statement: Node): string[] | undefined {
  const variables = declaredBy(program, statement);
  const earlier = within(node).filter((name) => name.start < statement.end && isVariableName(program, name));
  const isSafe = (variable: Variable) =>
    !earlier.some((name) => name.text === variable.name && resolveName(program, name) !== variable) &&
    !holdsBack(program, "hoisting", variable);
  const lines = variables.flatMap(
    (variable) => (isSafe(variable) && loneDeclaration(program, variable, variable.name)) || [],
  );
  return lines.length > 0 && lines.length === variables.length ? lines : undefined;
}

interface Plan {
  groups: Node[][];
  declarations: string[];
  assignments: Splice[];
}

/** Each statement is a state, except that a declaration which must stay shares one with all that use it. */
function planStates(program: Program, definition: FunctionInfo, statements: Node[]): Plan | undefined {
  const plan: Plan = { groups: [], declarations: [], assignments: [] };
  let neededUntil = 0;
  for (const statement of statements) {
    if (statement.start < neededUntil) plan.groups.at(-1)?.push(statement);
    else plan.groups.push([statement]);
    if (!isScoped(statement)) continue;
    const declarations = hoisted(program, definition, statement);
    if (declarations) {
      plan.declarations.push(...declarations);
      plan.assignments.push(asAssignments(program, statement, breaksInStrings(program)));
      continue;
    }
    const variables = within(statement).flatMap((node) =>
      resolveName(program, node) && isWrite(program, node) ? (resolveName(program, node) ?? []) : [],
    );
    for (const { uses, declaration } of variables) {
      if (declaration.start >= statement.start && uses.some(({ start }) => start < statement.start))
        return undefined;
      neededUntil = Math.max(neededUntil, uses.at(-1)?.end ?? 0);
    }
  }
  return plan;
}
