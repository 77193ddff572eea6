/** Splits a declaration into variables that can be declared elsewhere, and assignments that stay. */

import { childOf, childOfType } from "../../syntax/nodes.js";
import type { Splice } from "../edit.js";
import type { FunctionInfo } from "../functions.js";
import { DECLARATIONS, wordSet } from "../grammar.js";
import { localsOf, type Variable } from "../scopes.js";
import { erase, indentOf, replace, spliced } from "../splice.js";
import { type Node, type Program, within } from "../tree.js";
import { initialValueOf, kindOfType, typeOfVariable, zeroOf } from "../types.js";

/** Labels, static variables and local types. */
const ANCHORED =
  wordSet(`goto_statement labeled_statement storage_class_specifier type_declaration class_declaration
  record_declaration enum_declaration interface_declaration type_alias_declaration struct_specifier class_specifier
  enum_specifier type_definition alias_declaration using_declaration`);

/** Whether its body can be moved or copied: nothing in it depends on where it stands. */
export function isMovable(program: Program, { node, body }: FunctionInfo): boolean {
  const hasNamedResults =
    program.dialect === "go" &&
    within(childOf(node, "result") ?? body).some(
      (each) => each.field === "name" && each.parent?.parent?.field === "result",
    );
  return (
    node.type !== "constructor_declaration" &&
    !hasNamedResults &&
    !within(body).some(({ type }) => ANCHORED.has(type) || type.startsWith("preproc_"))
  );
}

/** The statement that declares a local, in the languages that have such statements. */
export function declarationOf({ binder }: Variable): Node | undefined {
  return [binder, binder.parent].find((node) => node && DECLARATIONS.has(node.type));
}

export function declaredBy(program: Program, statement: Node): Variable[] {
  return localsOf(program).filter((variable) => declarationOf(variable) === statement);
}

/** How to declare this variable on its own under `name`. Undefined where its type is unknown or has no empty value. */
export function loneDeclaration(program: Program, variable: Variable, name: string): string | undefined {
  const holder = variable.declaration.parent as Node;
  const type = typeOfVariable(program, variable);
  if (program.dialect === "javascript")
    return holder.type === "variable_declarator"
      ? `let ${name}${childOf(holder, "type")?.text ?? ""};`
      : undefined;
  if (program.dialect === "go")
    return type && variable.binder.type !== "const_spec" ? `var ${name} ${type}` : undefined;
  const zero =
    zeroOf(program, type) ??
    (program.dialect === "java" && /^(byte|short)$/.test(type ?? "") ? "0" : undefined);
  const isWritten = childOf(variable.binder, "type")?.text === type;
  if (!zero || !isWritten || holder.type === "reference_declarator" || /^const/.test(variable.binder.text))
    return undefined;
  return zero === "{}" ? `${type} ${name};` : `${type} ${name} = ${zero};`;
}

/** The declaration as assignments. Each of its variables must have a `loneDeclaration`. */
export function asAssignments(program: Program, statement: Node, inner: Splice[]): Splice {
  const textOf = (node: Node) => spliced(program.source, node, inner);
  const walrus = childOfType(statement, ":=");
  if (walrus) return replace(walrus, "=");
  const assignments = declaredBy(program, statement).flatMap((variable) => {
    const value = assignedValue(program, variable, textOf);
    return value ? [`${textOf(variable.declaration)} = ${value}${program.grammar.end}`] : [];
  });
  return assignments.length > 0
    ? replace(statement, assignments.join(`\n${indentOf(program, statement)}`))
    : erase(program, statement);
}

function assignedValue(
  program: Program,
  variable: Variable,
  textOf: (node: Node) => string,
): string | undefined {
  const holder = variable.declaration.parent as Node;
  const type = typeOfVariable(program, variable);
  const value = initialValueOf(variable) ?? childOf(holder, "parameters");
  if (!value) {
    if (program.dialect === "javascript") return "undefined";
    if (program.dialect !== "go") return program.dialect === "java" ? undefined : zeroOf(program, type);
    return /^(list|map)$/.test(kindOfType(type) ?? "") && !/^\[\w/.test(type ?? "")
      ? "nil"
      : (zeroOf(program, type) ?? `*new(${type})`);
  }
  if (value.type === "array_initializer") return `new ${type} ${textOf(value)}`;
  const isConstructed = program.dialect === "cpp" && !childOfType(holder, "=");
  return isConstructed ? `${type}${textOf(value)}` : textOf(value);
}
