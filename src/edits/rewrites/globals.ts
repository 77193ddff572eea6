/** Moves a function's working variables out of it. */

import { childOf, childOfType } from "../../syntax/nodes.js";
import { isVariableName } from "../bindings.js";
import type { Site, Splice } from "../edit.js";
import { callsOf } from "../expressions.js";
import { type FunctionInfo, functionsOf } from "../functions.js";
import { wordSet } from "../grammar.js";
import { freshName, renamableLocalsOf, rename, styledName } from "../names.js";
import { isCaptured, type Variable, variableOf } from "../scopes.js";
import { insertBefore, standsAlone, startsLine, withComments } from "../splice.js";
import { contains, enclosing, type Node, type Program, within } from "../tree.js";
import { initialValueOf } from "../types.js";
import { asAssignments, declarationOf, declaredBy, isMovable, loneDeclaration } from "./hoisting.js";

const FEWEST_MOVED = 2;

export function localsToGlobals(program: Program): Site[] {
  return functionsOf(program).flatMap((each) => {
    const [first] = each.statements;
    const home = homeOf(program, each.node);
    if (
      each.nested ||
      !first ||
      !startsLine(program, first) ||
      !home ||
      !isMovable(program, each) ||
      mayOverlap(program, each)
    )
      return [];
    const moved = workingLocalsOf(program, each);
    if (moved.length < FEWEST_MOVED) return [];
    const taken = new Set<string>();
    const names = moved.map(({ name }) => freshName(program, [styledName(program, `shared_${name}`)], taken));
    const renames = moved.flatMap((variable, index) => rename(variable, names[index] as string));
    const globals = moved.map((variable, index) =>
      globalDeclaration(program, variable, names[index] as string),
    );
    const statements = new Set(moved.flatMap((variable) => declarationOf(variable) ?? []));
    const inside: Splice[] =
      program.dialect === "python"
        ? [insertBefore(program, withComments(program, first), [`global ${names.join(", ")}`])]
        : [...statements].map((statement) => asAssignments(program, statement, renames));
    const gap = program.dialect === "python" ? ["", ""] : [""];
    return [
      {
        change: `${moved.map(({ name }) => `\`${name}\``).join(", ")} became globals`,
        splices: [
          insertBefore(program, withComments(program, home), [...globals, ...gap]),
          ...inside,
          ...renames,
        ],
      },
    ];
  });
}

/** The node above which its globals go. */
function homeOf(program: Program, definition: Node): Node | undefined {
  let home = definition;
  if (program.dialect !== "java") while (home.parent?.parent) home = home.parent;
  const isGeneric =
    home.type === "template_declaration" ||
    childOf(definition, "type_parameters") ||
    childOf(home.parent?.parent, "type_parameters");
  const isInClass = program.dialect !== "java" || home.parent?.type === "class_body";
  return !isGeneric && isInClass && startsLine(program, home) ? home : undefined;
}

/** Whether a second call may start before the first has ended. */
function mayOverlap(program: Program, definition: FunctionInfo): boolean {
  if (within(definition.node).some(({ type }) => /^(yield|await|async|go_statement)/.test(type))) return true;
  const reached = new Set<FunctionInfo>();
  const waiting = [definition];
  for (let caller = waiting.pop(); caller; caller = waiting.pop()) {
    const { body } = caller;
    // A function that is only mentioned may be called by whatever it is passed to.
    const mentioned = new Set(
      within(body)
        .filter((name) => isVariableName(program, name) && variableOf(program, name)?.owner === undefined)
        .map(({ text }) => text),
    );
    for (const { node, name, receiver } of callsOf(program))
      if (
        contains(body, node) &&
        (!receiver || /^(this|self|cls|[A-Z]\w*)$/.test(receiver.text) || program.dialect === "go")
      )
        mentioned.add(name.text);
    for (const callee of functionsOf(program).filter(
      (each) => mentioned.has(each.name ?? "") && !reached.has(each),
    )) {
      reached.add(callee);
      waiting.push(callee);
    }
  }
  return reached.has(definition);
}

function workingLocalsOf(program: Program, { node, statements }: FunctionInfo): Variable[] {
  const candidates = renamableLocalsOf(program).filter((variable) => {
    const isFunction = program.grammar.functions.has(initialValueOf(variable)?.type ?? "");
    return (
      variable.owner === node &&
      variable.kind === "local" &&
      !isFunction &&
      !mayOutliveCall(program, variable)
    );
  });
  // Python allows no annotation on a name declared global.
  if (program.dialect === "python")
    return candidates.filter(
      ({ scope, uses }) =>
        scope === node && !uses.some((use) => use.field === "left" && childOf(use.parent, "type")),
    );
  const movable = candidates.filter((variable) => {
    const statement = declarationOf(variable);
    if (!statement || !standsAlone(program, statement) || !loneDeclaration(program, variable, variable.name))
      return false;
    if (statement.type !== "variable_declaration") return true;
    // A `var` can be read where its declaration never ran, and can be declared twice.
    const declarators = variable.uses.filter((use) => use.field === "name" || childOf(use.parent, "kind"));
    return (
      statements.includes(statement) && declarators.length === 1 && variable.uses[0] === variable.declaration
    );
  });
  return movable.filter((variable) =>
    declaredBy(program, declarationOf(variable) as Node).every((other) => movable.includes(other)),
  );
}

function mayOutliveCall(program: Program, variable: Variable): boolean {
  const escapes = (use: Node) => {
    const generator = enclosing(use, wordSet("generator_expression"));
    return (
      (generator && generator.field !== "arguments") ||
      (program.dialect === "go" && childOfType(use.parent, "&"))
    );
  };
  return isCaptured(program, variable) || variable.uses.some(escapes);
}

function globalDeclaration(program: Program, variable: Variable, name: string): string {
  if (program.dialect === "python") return `${name} = None`;
  const declaration = loneDeclaration(program, variable, name) as string;
  // A `let` could not be used by a call above it.
  if (program.dialect === "javascript") return declaration.replace(/^let/, "var");
  return program.dialect === "java" ? `private static ${declaration}` : declaration;
}
