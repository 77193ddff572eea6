/** Edits that say something in a clumsier way. */

import { childOf, namedChildren } from "../../syntax/nodes.js";
import type { Site } from "../edit.js";
import { alternativeOf, conditionOf, isPure } from "../expressions.js";
import { functionAround, isBareString, isSimple, statementsIn, statementsOf } from "../functions.js";
import { MEMBERS, wordSet } from "../grammar.js";
import { isWrite, type Variable, variableOf, variablesOf } from "../scopes.js";
import { exchanges, quoted } from "../sites.js";
import {
  ifLines,
  linesOf,
  removeStatement,
  replace,
  replaceWithLines,
  spanOf,
  standsAlone,
} from "../splice.js";
import { bare, contains, enclosing, type Node, nodesOf, type Program } from "../tree.js";
import { initialValueOf, isTyped, kindOf, resultTypeOf, typeOf, typeOfVariable } from "../types.js";
import { declarationOf } from "./hoisting.js";

const LIBRARY_CONSTANTS = new Map([
  ...["math.pi", "Math.PI", "M_PI"].map((name) => [name, "3.141592653589793"] as const),
  ...["Integer.MAX_VALUE", "INT_MAX", "math.MaxInt32"].map((name) => [name, "2147483647"] as const),
  ["Number.MAX_SAFE_INTEGER", "9007199254740991"],
]);

export function inlineConstant(program: Program): Site[] {
  const names = nodesOf(program, new Set([...MEMBERS, "identifier"])).filter(
    (node) => !variableOf(program, node) && !MEMBERS.has(node.parent?.type ?? ""),
  );
  return [
    ...variablesOf(program).flatMap((variable) => inlined(program, variable)),
    ...exchanges(names, LIBRARY_CONSTANTS),
  ];
}

function inlined(program: Program, variable: Variable): Site[] {
  const value = initialValueOf(variable);
  const reads = variable.uses.filter((use) => use !== variable.declaration);
  if (!value || reads.length === 0 || variable.kind === "parameter" || !isPlainLiteral(program, value))
    return [];
  const statement = declarationOf(variable) ?? (variable.binder.parent as Node);
  const isDeclaredConstant =
    program.dialect === "python"
      ? /^[A-Z_\d]+$/.test(variable.name)
      : /\b(const|constexpr|final)\b/.test(
          statement.text.slice(0, variable.declaration.start - statement.start),
        );
  if (!variable.owner && !isDeclaredConstant) return [];
  // In `double half = 2`, the literal has another type than the name.
  if (
    isTyped(program) &&
    (typeOfVariable(program, variable) ?? typeOf(program, value)) !== typeOf(program, value)
  )
    return [];
  if (reads.some((use) => isWrite(program, use) || !takesLiteral(program, use, value, isDeclaredConstant)))
    return [];
  const declaresMore = variablesOf(program).some(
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

function isPlainLiteral({ grammar, dialect }: Program, value: Node): boolean {
  if (grammar.numbers.has(value.type)) return !value.text.startsWith("-");
  // A C++ literal is an array, not a string.
  return dialect !== "cpp" && grammar.strings.has(value.type) && /^["'][^\n]*$/.test(value.text);
}

function takesLiteral(program: Program, use: Node, value: Node, isDeclaredConstant: boolean): boolean {
  const holder = use.parent as Node;
  if (
    use.type !== "identifier" ||
    /global|nonlocal|delete|capture|export/.test(holder.type) ||
    holder.text.startsWith("&")
  )
    return false;
  if (program.grammar.strings.has(value.type)) return !enclosing(use, wordSet("interpolation"));
  // A C++ call or stream may change it through a reference.
  const mayChange =
    program.dialect === "cpp" &&
    !isDeclaredConstant &&
    (holder.type === "argument_list" || holder.text.includes(">>"));
  return !mayChange && !MEMBERS.has(holder.type);
}

export function expandBooleanReturn(program: Program): Site[] {
  const { grammar } = program;
  return statementsOf(program).flatMap((statement) => {
    const [value] = namedChildren(statement);
    if (statement.type !== "return_statement" || !value || !standsAlone(program, statement)) return [];
    const inner = bare(value);
    const isBoolean = isTyped(program)
      ? /^bool(ean)?$/.test(resultTypeOf(functionAround(program, statement) as Node) ?? "")
      : inner.type !== "identifier" && kindOf(program, inner) === "boolean";
    // In the head of a Go `if`, a brace would open the body.
    if (!isBoolean || /^(true|false)$/.test(inner.type) || /[\n{]/.test(value.text)) return [];
    const [yes, no] = [grammar.true, grammar.false].map((literal) => [`return ${literal}${grammar.end}`]);
    return [
      {
        change: `${quoted(statement.text)} became a branch that returns ${grammar.true} or ${grammar.false}`,
        splices: [replaceWithLines(program, statement, ifLines(program, inner.text, yes ?? [], no))],
      },
    ];
  });
}

export function repeatCondition(program: Program): Site[] {
  return nodesOf(program, "if_statement").flatMap((branch) => {
    const condition = conditionOf(branch);
    const body = statementsIn(childOf(branch, "consequence") as Node);
    if (
      !condition ||
      !body[0] ||
      !standsAlone(program, body[0]) ||
      !isPure(program, condition) ||
      /\n|instanceof/.test(condition.text)
    )
      return [];
    // Java could no longer see that both arms assign a variable.
    if (program.dialect === "java" && alternativeOf(branch)) return [];
    return [
      {
        change: `${quoted(condition.text)} is checked again inside its own branch`,
        splices: [
          replaceWithLines(
            program,
            spanOf(body),
            ifLines(program, condition.text, linesOf(program, spanOf(body))),
          ),
        ],
      },
    ];
  });
}

export function joinStatements(program: Program): Site[] {
  const runs: Node[][] = [];
  for (const statement of statementsOf(program)) {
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
