/** Turns a function's body into a state machine. */

import type { Dialect } from "../../languages/dialect.js";
import { isVariableName } from "../bindings.js";
import type { Site, Splice } from "../edit.js";
import { canComplete, mustReturn } from "../flow.js";
import { type FunctionInfo, functionsOf, sizeOf } from "../functions.js";
import { DECLARATIONS } from "../grammar.js";
import { freshName } from "../names.js";
import { isCaptured, isWrite, type Variable, variableOf } from "../scopes.js";
import {
  blockLines,
  breaksInStrings,
  headOf,
  indented,
  linesOf,
  replaceWithLines,
  spanOf,
  startsLine,
  withComments,
} from "../splice.js";
import { type Node, type Program, within } from "../tree.js";
import { isTyped } from "../types.js";
import { asAssignments, declaredBy, isMovable, loneDeclaration } from "./hoisting.js";

const FEWEST_STATES = 3;
const FEWEST_STATEMENTS = 4;

export function flattenControlFlow(program: Program): Site[] {
  return functionsOf(program).flatMap((each) => (isMovable(program, each) ? flattened(program, each) : []));
}

function flattened(program: Program, definition: FunctionInfo): Site[] {
  const statements = afterPreamble(program, definition);
  const [first] = statements;
  if (!first || !startsLine(program, first) || sizeOf(statements) < FEWEST_STATEMENTS) return [];
  const fallsOff = canComplete(program, definition.body);
  if (fallsOff && isTyped(program) && mustReturn(definition)) return [];
  const plan = planStates(program, definition, statements);
  if (!plan) return [];
  const states = plan.groups
    .map((group) => linesOf(program, withComments(program, spanOf(group)), plan.assignments))
    .filter((lines) => lines.join("").trim());
  if (states.length < FEWEST_STATES) return [];
  const { end } = program.grammar;
  const name = freshName(program, ["state", "step", "phase"]);
  const exit = fallsOff ? [`return${end}`] : [];
  const arms = states.map((lines, index) => [
    ...lines,
    ...(index < states.length - 1 ? [`${name} = ${index + 1}${end}`] : exit),
  ]);
  const lines = [...plan.declarations, ...machineLines(program, name, arms)];
  return [
    {
      change: `The body of \`${definition.name ?? "a function"}\` became a loop over ${states.length} states`,
      splices: [replaceWithLines(program, withComments(program, spanOf(statements)), lines)],
    },
  ];
}

/** A `var` belongs to the whole function already. */
const isScoped = ({ type }: Node) =>
  (DECLARATIONS.has(type) && type !== "variable_declaration") || /function_declaration$/.test(type);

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
    !earlier.some((name) => name.text === variable.name && variableOf(program, name) !== variable) &&
    // What a Java lambda reads may be assigned only once.
    !(program.dialect === "java" && isCaptured(program, variable));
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
      variableOf(program, node) && isWrite(program, node) ? (variableOf(program, node) ?? []) : [],
    );
    for (const { uses, declaration } of variables) {
      if (declaration.start >= statement.start && uses.some(({ start }) => start < statement.start))
        return undefined;
      neededUntil = Math.max(neededUntil, uses.at(-1)?.end ?? 0);
    }
  }
  return plan;
}

function machineLines(program: Program, name: string, arms: string[][]): string[] {
  const openings: Record<Dialect, [declaration: string, loop: string]> = {
    python: [`${name} = 0`, "while True"],
    javascript: [`let ${name} = 0;`, "while (true)"],
    java: [`int ${name} = 0;`, "while (true)"],
    cpp: [`int ${name} = 0;`, program.language === "c" ? "while (1)" : "while (true)"],
    go: [`${name} := 0`, "for"],
  };
  const [declaration, loop] = openings[program.dialect];
  return [declaration, ...blockLines(program, loop, dispatchLines(program, name, arms))];
}

function dispatchLines(program: Program, name: string, arms: string[][]): string[] {
  if (program.dialect === "python")
    return arms.flatMap((arm, index) =>
      blockLines(program, `${index === 0 ? "if" : "elif"} ${name} == ${index}`, arm),
    );
  if (program.dialect === "go")
    return [
      `switch ${name} {`,
      ...arms.flatMap((arm, index) => [`case ${index}:`, ...indented(program, arm)]),
      "}",
    ];
  const cases = arms.flatMap((arm, index) =>
    blockLines(program, `case ${index}:`, index < arms.length - 1 ? [...arm, "break;"] : arm),
  );
  return blockLines(program, headOf(program, "switch", name), cases);
}
