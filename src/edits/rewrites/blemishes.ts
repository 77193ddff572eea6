/** Edits that say something in a clumsier way. */

import { findCondition } from "../../syntax/expressions.js";
import { isBareString, isSimple, listAllStatements, statementsIn } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import { bare, contains, enclosing, is, listNodes } from "../../syntax/program.js";
import {
  findDeclaration,
  findInitialValue,
  isWrite,
  listVariables,
  resolveName,
  type Variable,
} from "../../syntax/scopes.js";
import { copyLines, replace, replaceWithLines, spanOf, standsAlone } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";
import { exchanges, holdsBack, quoted } from "../sites.js";
import { isPure, isTyped, kindOf, readResultType, typeOf, typeOfVariable } from "../types.js";
import { ifLines, removeStatement, returnLine } from "../writing.js";

export function inlineConstant(program: Program): Site[] {
  const names = listNodes(program, "member", "identifier").filter(
    (node) => !resolveName(program, node) && !is(node.parent, "member"),
  );
  return [
    ...listVariables(program).flatMap((variable) => inlined(program, variable)),
    ...exchanges(names, program.rules.library.constants),
  ];
}

function inlined(program: Program, variable: Variable): Site[] {
  const value = findInitialValue(variable);
  const reads = variable.uses.filter((use) => use !== variable.declaration);
  if (!value || reads.length === 0 || variable.kind === "parameter" || !isPlainLiteral(value)) return [];
  const statement = findDeclaration(variable) ?? (variable.binder.parent as Node);
  const opening = statement.text.slice(0, variable.declaration.start - statement.start);
  // Without declarations, a constant is known by its capitals.
  const isConstant = program.rules.declarations?.constant.test(opening) ?? /^[A-Z_\d]+$/.test(variable.name);
  if (!variable.owner && !isConstant) return [];
  // In `double half = 2`, the literal has another type than the name.
  if (
    isTyped(program) &&
    (typeOfVariable(program, variable) ?? typeOf(program, value)) !== typeOf(program, value)
  )
    return [];
  const mustStay = (use: Node): boolean =>
    isWrite(program, use) ||
    !takesLiteral(use, value) ||
    holdsBack(program, "inline-constant", { use, value, isConstant });
  if (reads.some(mustStay)) return [];
  const declaresMore = listVariables(program).some(
    (other) => other !== variable && contains(statement, other.declaration),
  );
  // Other files may import a global.
  const canGo = variable.owner && !declaresMore && standsAlone(program, statement);
  return [
    {
      change: `\`${variable.name}\` became ${quoted(value.text)}`,
      splices: [
        ...reads.map((use) => replace(use, value.text)),
        ...(canGo ? [removeStatement(program, statement)] : []),
      ],
    },
  ];
}

function isPlainLiteral(value: Node): boolean {
  if (is(value, "number")) return !value.text.startsWith("-");
  return is(value, "string") && /^["'][^\n]*$/.test(value.text);
}

function takesLiteral(use: Node, value: Node): boolean {
  if (!is(use, "identifier") || is(use, "fixedName") || use.parent?.text.startsWith("&")) return false;
  return is(value, "string") || !is(use.parent, "member");
}

export function expandBooleanReturn(program: Program): Site[] {
  const { writing, types } = program.rules;
  return listAllStatements(program).flatMap((statement) => {
    const [value] = namedChildren(statement);
    if (!is(statement, "return") || !value || !standsAlone(program, statement)) return [];
    const inner = bare(value);
    const isBoolean = isTyped(program)
      ? readResultType(program, enclosing(statement, "function") as Node) === types.names.boolean
      : !is(inner, "identifier") && kindOf(program, inner) === "boolean";
    // In the head of an `if` without parentheses, a brace would open the body.
    if (!isBoolean || is(inner, "boolean") || /[\n{]/.test(value.text)) return [];
    const [yes, no] = [writing.true, writing.false].map((literal) => [returnLine(program, literal)]);
    return [
      {
        change: `${quoted(statement.text)} became a branch that returns ${writing.true} or ${writing.false}`,
        splices: [replaceWithLines(program, statement, ifLines(program, inner.text, yes ?? [], no))],
      },
    ];
  });
}

export function repeatCondition(program: Program): Site[] {
  return listNodes(program, "if").flatMap((branch) => {
    const condition = findCondition(branch);
    const body = statementsIn(childOf(branch, "consequence") as Node);
    if (
      !condition ||
      !body[0] ||
      !standsAlone(program, body[0]) ||
      !isPure(program, condition) ||
      condition.text.includes("\n") ||
      holdsBack(program, "repeat-condition", condition)
    )
      return [];
    return [
      {
        change: `${quoted(condition.text)} is checked again inside its own branch`,
        splices: [
          replaceWithLines(
            program,
            spanOf(body),
            ifLines(program, condition.text, copyLines(program, spanOf(body))),
          ),
        ],
      },
    ];
  });
}

export function joinStatements(program: Program): Site[] {
  const runs: Node[][] = [];
  for (const statement of listAllStatements(program)) {
    if (!isSimple(statement) || isBareString(statement) || !standsAlone(program, statement)) continue;
    const last = runs.at(-1)?.at(-1);
    const follows =
      last && last.parent === statement.parent && !program.source.slice(last.end, statement.start).trim();
    if (follows) runs.at(-1)?.push(statement);
    else runs.push([statement]);
  }
  return runs
    .filter((run) => run.length > 1)
    .map((run) => {
      const texts = run.map(({ text }, index) =>
        text.endsWith(";") || index === run.length - 1 ? text : `${text};`,
      );
      return {
        change: `${run.length} statements share one line`,
        splices: [replace(spanOf(run), texts.join(" "))],
      };
    });
}
