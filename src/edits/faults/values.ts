/** Faults in one bound, initial value or variable. */

import { groupBy } from "../../base/group-by.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import type { Site } from "../edit.js";
import { callsOf, conditionOf, ORDERINGS, operandText, operationOf } from "../expressions.js";
import { functionAround } from "../functions.js";
import { ASSIGNMENTS, DECLARATIONS, wordSet } from "../grammar.js";
import { isWrite, localsOf, type Variable, variableNamed } from "../scopes.js";
import { becomes } from "../sites.js";
import { contains, enclosing, type Node, nodesOf, type Program, roleOf, within } from "../tree.js";
import { initialValueOf, isNumeric, isTyped, kindOf, kindOfType, typeOfVariable } from "../types.js";

const SLICING_CALLS = wordSet("range slice substring substr subList copyOfRange rangeClosed");

export function offByOne(program: Program): Site[] {
  const slices = [
    ...nodesOf(program, "slice").flatMap((slice) => {
      const beforeStep = slice.children.filter(({ type }) => type === ":")[1]?.start ?? slice.end;
      return namedChildren(slice).filter(({ end }) => end <= beforeStep);
    }),
    ...nodesOf(program, "slice_expression").flatMap((slice) => namedChildren(slice).slice(1, 3)),
    ...callsOf(program).flatMap(({ name, args }) =>
      SLICING_CALLS.has(name.text) ? args.slice(name.text === "copyOfRange" ? 1 : 0, 2) : [],
    ),
  ];
  return [...nodesOf(program, program.grammar.loops).flatMap(boundsOf), ...slices]
    .filter(
      (bound) => !/splat|spread|keyword/.test(bound.type) && isNumeric(kindOf(program, bound) ?? "integer"),
    )
    .flatMap((bound) =>
      [1, -1].flatMap((step) => moved(bound, step) ?? []).map((text) => becomes(bound, text)),
    );
}

/** What its condition compares with, and where its counter starts. */
function boundsOf(loop: Node): Node[] {
  const condition = conditionOf(loop);
  const limits = (condition ? within(condition) : []).flatMap((node) => {
    const operation = operationOf(node);
    return operation && ORDERINGS.has(operation.operator.type) ? [operation.right] : [];
  });
  const opening =
    childOf(loop, "initializer") ?? childOf(loop, "init") ?? childOf(namedChildren(loop)[0], "initializer");
  const start = opening && within(opening).find((node) => node.field === "value" || node.field === "right");
  const first = start?.type === "expression_list" ? namedChildren(start)[0] : start;
  return first && limits.length > 0 ? [first, ...limits] : limits;
}

/** As a person would write it: `n - 1` moved up is `n`. */
function moved(bound: Node, step: number): string | undefined {
  if (/^-?\d{1,9}$/.test(bound.text))
    return bound.text === "0" && step < 0 ? undefined : String(Number(bound.text) + step);
  if (/^[\d.]/.test(bound.text) && bound.children.length === 0) return undefined;
  const { left, operator, right } = operationOf(bound) ?? {};
  let base = operator && /^([-+*/%]|\/\/|\*\*)$/.test(operator.type) ? bound.text : operandText(bound);
  let offset = step;
  if (left && right && /^[-+]$/.test(operator?.type ?? "") && /^\d{1,9}$/.test(right.text)) {
    base = left.text;
    offset += Number(operator?.type + right.text);
  }
  return offset === 0 ? base : `${base} ${offset > 0 ? "+" : "-"} ${Math.abs(offset)}`;
}

/** A decimal literal plus `step`, in the same notation. */
export function numberPlus(text: string, step: number): string | undefined {
  const [, whole, rest] = /^(0|-?[1-9]\d{0,8})(\.\d*[fd]?|[lu]*)$/i.exec(text) ?? [];
  return whole === undefined ? undefined : `${Number(whole) + step}${rest}`;
}

export function initialValue(program: Program): Site[] {
  const { grammar } = program;
  return localsOf(program).flatMap((variable) => {
    const value = initialValueOf(variable);
    const isUpdated = variable.uses.some((use) => use !== variable.declaration && isWrite(program, use));
    const isCounter = /^for_(statement|clause)$/.test(
      enclosing(variable.declaration, DECLARATIONS)?.parent?.type ?? "",
    );
    if (!value || !isUpdated || isCounter) return [];
    const others: Record<string, string> = {
      [grammar.true]: grammar.false,
      [grammar.false]: grammar.true,
      '""': '" "',
      "''": "' '",
    };
    const text = Object.hasOwn(others, value.text)
      ? others[value.text]
      : numberPlus(value.text, Number.parseFloat(value.text) === 1 ? -1 : 1);
    return text ? [becomes(value, text)] : [];
  });
}

/** Each site gets the few candidates declared nearest to it, so that sites do not grow with the square of a function. */
const MOST_CANDIDATES = 2;
const FIXED_ROLES =
  /^(global_statement|nonlocal_statement|delete_statement|lambda_capture_specifier|switch_label|case_statement)\.|\.function$/;

export function wrongVariable(program: Program): Site[] {
  const groups = groupBy(localsOf(program), ({ owner }) => owner);
  return localsOf(program).flatMap((variable) => {
    const alike = (groups.get(variable.owner) ?? [])
      .filter((other) => other.name !== variable.name && areAlike(program, variable, other))
      .reverse();
    return (
      variable.uses
        .filter(
          (use) => use.type === "identifier" && !isWrite(program, use) && !FIXED_ROLES.test(roleOf(use)),
        )
        // A Java lambda can only read variables that never change, and a C++ one only those that it captures.
        .filter((use) => !isTyped(program) || functionAround(program, use) === variable.owner)
        .flatMap((use) => {
          const sites: Site[] = [];
          for (const other of alike) {
            if (hasValueAt(program, other, use)) sites.push(becomes(use, other.name));
            if (sites.length === MOST_CANDIDATES) break;
          }
          return sites;
        })
    );
  });
}

function areAlike(program: Program, first: Variable, second: Variable): boolean {
  const [one, other] = [first, second].map((variable) => typeOfVariable(program, variable));
  const isConstant = ({ binder }: Variable) => /^const(expr)?\b/.test(binder.text);
  if (isTyped(program)) return one !== undefined && one === other && isConstant(first) === isConstant(second);
  if (kindOfType(one) || kindOfType(other)) return kindOfType(one) === kindOfType(other);
  return first.binder.type === second.binder.type;
}

function hasValueAt(program: Program, variable: Variable, use: Node): boolean {
  const { name, binder, declaration } = variable;
  if (name === "_" || declaration.start > use.start || variableNamed(program, name, use) !== variable)
    return false;
  if (
    DECLARATIONS.has(binder.type) ||
    ASSIGNMENTS.has(binder.type) ||
    binder.type === "variable_declarator"
  ) {
    const block = enclosing(binder, program.grammar.blocks);
    return (
      binder.end <= use.start && !!block && contains(block, use) && initialValueOf(variable) !== undefined
    );
  }
  const body =
    childOf(binder, "body") ?? (binder.type === "range_clause" ? childOf(binder.parent, "body") : undefined);
  return !body || contains(body, use);
}
