/** Faults in one bound, initial value or variable. */

import { groupBy } from "../../base/group-by.js";
import { isNumeric } from "../../languages/parts/edits.js";
import { findCondition, listCalls, operandText, readOperation } from "../../syntax/expressions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import { contains, enclosing, is, listNodes, within } from "../../syntax/program.js";
import { findInitialValue, isWrite, listLocals, lookUpName, type Variable } from "../../syntax/scopes.js";
import { words } from "../../syntax/syntax.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";
import { becomes } from "../sites.js";
import { isTyped, kindOf, kindOfType, typeOfVariable } from "../types.js";

const ORDERINGS = words("< <= > >=");

export function offByOne(program: Program): Site[] {
  const slices = [
    ...listNodes(program, "sliceBound"),
    ...listCalls(program).flatMap(
      ({ name, args }) => program.rules.library.bounds?.get(name.text)?.flatMap((at) => args[at] ?? []) ?? [],
    ),
  ];
  return [...listNodes(program, "loop").flatMap(listBounds), ...slices]
    .filter((bound) => !is(bound, "spread") && isNumeric(kindOf(program, bound) ?? "integer"))
    .flatMap((bound) =>
      [1, -1].flatMap((step) => moved(bound, step) ?? []).map((text) => becomes(bound, text)),
    );
}

/** What its condition compares with, and where its counter starts. */
function listBounds(loop: Node): Node[] {
  const condition = findCondition(loop);
  const limits = (condition ? within(condition) : []).flatMap((node) => {
    const operation = readOperation(node);
    return operation && ORDERINGS.has(operation.operator.type) ? [operation.right] : [];
  });
  const opening =
    childOf(loop, "initializer") ?? childOf(loop, "init") ?? childOf(namedChildren(loop)[0], "initializer");
  const start = opening && within(opening).find((node) => node.field === "value" || node.field === "right");
  const first = is(start, "list") ? namedChildren(start)[0] : start;
  return first && limits.length > 0 ? [first, ...limits] : limits;
}

/** As a person would write it: `n - 1` moved up is `n`. */
function moved(bound: Node, step: number): string | undefined {
  if (/^-?\d{1,9}$/.test(bound.text))
    return bound.text === "0" && step < 0 ? undefined : String(Number(bound.text) + step);
  if (/^[\d.]/.test(bound.text) && bound.children.length === 0) return undefined;
  const { left, operator, right } = readOperation(bound) ?? {};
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
  const { writing } = program.rules;
  return listLocals(program).flatMap((variable) => {
    const value = findInitialValue(variable);
    const isUpdated = variable.uses.some((use) => use !== variable.declaration && isWrite(program, use));
    const isCounter = is(enclosing(variable.declaration, "declaration")?.parent, "countingLoop");
    if (!value || !isUpdated || isCounter) return [];
    const others: Record<string, string> = {
      [writing.true]: writing.false,
      [writing.false]: writing.true,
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

export function wrongVariable(program: Program): Site[] {
  const groups = groupBy(listLocals(program), ({ owner }) => owner);
  return listLocals(program).flatMap((variable) => {
    const alike = (groups.get(variable.owner) ?? [])
      .filter((other) => other.name !== variable.name && areAlike(program, variable, other))
      .reverse();
    return (
      variable.uses
        .filter((use) => is(use, "identifier") && !isWrite(program, use) && !isFixed(use))
        // A compiler may let a lambda read only variables that never change, or only those that it captures.
        .filter((use) => !isTyped(program) || enclosing(use, "function") === variable.owner)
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

function isFixed(use: Node): boolean {
  return is(use, "fixedName", "caseLabel") || use.field === "function";
}

function areAlike(program: Program, first: Variable, second: Variable): boolean {
  const [one, other] = [first, second].map((variable) => typeOfVariable(program, variable));
  const { isReadOnly } = program.rules.types;
  if (isTyped(program))
    return one !== undefined && one === other && isReadOnly?.(first) === isReadOnly?.(second);
  if (kindOfType(program, one) || kindOfType(program, other))
    return kindOfType(program, one) === kindOfType(program, other);
  return first.binder.type === second.binder.type;
}

function hasValueAt(program: Program, variable: Variable, use: Node): boolean {
  const { name, binder, declaration } = variable;
  if (name === "_" || declaration.start > use.start || lookUpName(program, name, use) !== variable)
    return false;
  if (
    is(binder, "declaration", "assignment") ||
    (is(binder, "initializer") && !program.rules.types.startsEmpty)
  ) {
    const block = enclosing(binder, "block");
    return (
      binder.end <= use.start && !!block && contains(block, use) && findInitialValue(variable) !== undefined
    );
  }
  const body = childOf(binder, "body") ?? (is(binder, "head") ? childOf(binder.parent, "body") : undefined);
  return !body || contains(body, use);
}
