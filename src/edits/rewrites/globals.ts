/** Moves a function's working variables out of it. */

import { times } from "../../base/lists.js";
import { listCalls } from "../../syntax/expressions.js";
import { type FunctionInfo, listFunctions } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { contains, is, within } from "../../syntax/program.js";
import {
  findDeclaration,
  findInitialValue,
  isCaptured,
  isVariableName,
  resolveName,
  type Variable,
} from "../../syntax/scopes.js";
import { insertBefore, standsAlone, startsLine, withComments } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import { freshName, listRenamable, rename, styledName } from "../names.js";
import type { Program } from "../program.js";
import { asAssignments, declaredBy, isMovable, loneDeclaration } from "./hoisting.js";

const FEWEST_MOVED = 2;

export function localsToGlobals(program: Program): Site[] {
  const { declare, announce, blankLinesAfter } = program.rules.globals;
  return listFunctions(program).flatMap((each) => {
    const [first] = each.statements;
    const home = findHome(program, each.node);
    if (
      each.nested ||
      !first ||
      !startsLine(program, first) ||
      !home ||
      !isMovable(program, each) ||
      mayOverlap(program, each)
    )
      return [];
    const moved = listWorkingLocals(program, each);
    if (moved.length < FEWEST_MOVED) return [];
    const taken = new Set<string>();
    const names = moved.map(({ name }) => freshName(program, [styledName(program, `shared_${name}`)], taken));
    const renames = moved.flatMap((variable, index) => rename(program, variable, names[index] as string));
    const globals = moved.map((variable, index) => {
      const name = names[index] as string;
      return declare(name, loneDeclaration(program, variable, name) ?? "");
    });
    const statements = new Set(moved.flatMap((variable) => findDeclaration(variable) ?? []));
    const inside = [...statements].map((statement) => asAssignments(program, statement, renames));
    if (announce) inside.push(insertBefore(program, withComments(program, first), [announce(names)]));
    const gap = times(blankLinesAfter, () => "");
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
function findHome(program: Program, definition: Node): Node | undefined {
  const { hasOnlyMembers } = program.rules;
  let home = definition;
  if (!hasOnlyMembers) while (home.parent?.parent) home = home.parent;
  const isGeneric =
    is(home, "template") ||
    [definition, home.parent?.parent].some((node) => childOf(node, "type_parameters"));
  const isInClass = !hasOnlyMembers || is(home.parent, "classBody");
  return !isGeneric && isInClass && startsLine(program, home) ? home : undefined;
}

/** Whether a second call may start before the first has ended. */
function mayOverlap(program: Program, definition: FunctionInfo): boolean {
  if (within(definition.node).some((node) => is(node, "concurrent"))) return true;
  // Where methods name their own object, any receiver may be it. A capital starts a class's name.
  const mayBeOwn = ({ text }: Node): boolean =>
    (program.grammar.selfNames?.includes(text) ?? true) || /^[A-Z]\w*$/.test(text);
  const reached = new Set<FunctionInfo>();
  const waiting = [definition];
  for (let caller = waiting.pop(); caller; caller = waiting.pop()) {
    const { body } = caller;
    // A function that is only mentioned may be called by whatever it is passed to.
    const mentioned = new Set(
      within(body)
        .filter((name) => isVariableName(program, name) && resolveName(program, name)?.owner === undefined)
        .map(({ text }) => text),
    );
    for (const { node, name, receiver } of listCalls(program))
      if (contains(body, node) && (!receiver || mayBeOwn(receiver))) mentioned.add(name.text);
    for (const callee of listFunctions(program).filter(
      (each) => mentioned.has(each.name ?? "") && !reached.has(each),
    )) {
      reached.add(callee);
      waiting.push(callee);
    }
  }
  return reached.has(definition);
}

function listWorkingLocals(program: Program, owner: FunctionInfo): Variable[] {
  const { globals, declarations } = program.rules;
  const candidates = listRenamable(program).filter(
    (variable) =>
      variable.owner === owner.node &&
      variable.kind === "local" &&
      !is(findInitialValue(variable), "function") &&
      !isCaptured(variable) &&
      !globals.mustStayLocal?.(variable, owner),
  );
  if (!declarations) return candidates;
  const movable = candidates.filter((variable) => {
    const statement = findDeclaration(variable);
    return statement && standsAlone(program, statement) && loneDeclaration(program, variable, variable.name);
  });
  return movable.filter((variable) =>
    declaredBy(program, findDeclaration(variable) as Node).every((other) => movable.includes(other)),
  );
}
