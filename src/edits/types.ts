/** The types that can be read off the tree, as the language writes them. They are a guess where it declares none. */
import { isNumeric, type Typed, type TypeKind } from "../languages/parts/edits.js";
import { type Call, negatedIn, type Operation, readCall, readOperation } from "../syntax/expressions.js";
import { definesFunction, listFunctions } from "../syntax/functions.js";
import type { Node } from "../syntax/grammar.js";
import { childOf } from "../syntax/nodes.js";
import { bare, enclosing, is, perProgram, within } from "../syntax/program.js";
import { findInitialValue, resolveName, type Variable } from "../syntax/scopes.js";
import { words } from "../syntax/syntax.js";
import type { Program } from "./program.js";

const KINDS: TypeKind[] = ["integer", "float", "character", "text", "boolean", "list", "map"];
const LITERALS = [
  ["string", "text"],
  ["character", "character"],
  ["boolean", "boolean"],
  ["listLiteral", "list"],
  ["mapLiteral", "map"],
] as const;
const COMPARISONS = words("< <= > >= == != === !== instanceof");

/** What a language's own rules may ask about a program. */
export const typedView = perProgram(
  (program: Program): Typed => ({
    program,
    typeOf: (node) => typeOf(program, node),
    typeOfVariable: (variable) => typeOfVariable(program, variable),
    typeOfItems: (type) => typeOfItems(program, type),
    kindOfType: (type) => kindOfType(program, type),
    kindOf: (node) => kindOf(program, node),
    zeroOf: (type) => zeroOf(program, type),
    isPure: (node) => isPure(program, node),
  }),
);

export function isTyped({ rules }: Program): boolean {
  return rules.types.isStatic;
}

const kindsByType = perProgram(() => new Map<string, TypeKind | undefined>());

export function kindOfType(program: Program, written: string | undefined): TypeKind | undefined {
  if (!written) return undefined;
  const known = kindsByType(program);
  if (!known.has(written)) known.set(written, readKind(program, written));
  return known.get(written);
}

function readKind({ language, rules }: Program, written: string): TypeKind | undefined {
  const type = language.signatures?.readType(written);
  const isNumber =
    type?.kind === "union" && type.items.every(({ kind }) => kind === "integer" || kind === "float");
  if (isNumber) return "float";
  const kind = KINDS.find((each) => each === type?.kind || rules.types.names[each] === written);
  // A list is one even if its items are not plain values.
  return kind ?? (rules.types.indexable.test(written) ? "list" : undefined);
}

export function kindOf(program: Program, node: Node): TypeKind | undefined {
  return kindOfType(program, typeOf(program, node));
}

const variableTypes = new WeakMap<Variable, string | undefined>();

export function typeOfVariable(program: Program, variable: Variable): string | undefined {
  if (!variableTypes.has(variable)) {
    const { ofVariable } = program.rules.types;
    const usual = (): string | undefined => readDeclaredType(program, variable);
    // A value may mention the variable that it defines.
    variableTypes.set(variable, undefined);
    variableTypes.set(variable, ofVariable ? ofVariable(variable, typedView(program), usual) : usual());
  }
  return variableTypes.get(variable);
}

function readDeclaredType(program: Program, variable: Variable): string | undefined {
  const written = childOf(variable.declaration.parent, "type") ?? childOf(variable.binder, "type");
  const value = findInitialValue(variable);
  return readWritten(program, written) ?? (value && typeOf(program, value));
}

function readWritten({ rules }: Program, type: Node | undefined): string | undefined {
  return type?.text === rules.types.inferred ? undefined : type?.text.replace(/^:\s*/, "");
}

function typeOfItems(program: Program, type: string | undefined): string | undefined {
  const { textItem, indexable } = program.rules.types;
  if (kindOfType(program, type) === "text") return textItem ?? type;
  return type?.match(indexable)?.slice(1).find(Boolean)?.trim();
}

export function typeOf(program: Program, expression: Node): string | undefined {
  const node = bare(expression);
  const { ofExpression } = program.rules.types;
  const usual = (): string | undefined => inferType(program, node);
  return ofExpression ? ofExpression(node, typedView(program), usual) : usual();
}

function inferType(program: Program, node: Node): string | undefined {
  const { names } = program.rules.types;
  if (is(node, "number")) return /^(?!0x).*[.e]/i.test(node.text) ? names.float : names.integer;
  const [, literal] = LITERALS.find(([kind]) => is(node, kind)) ?? [];
  if (literal) return names[literal];
  if (negatedIn(node)) return names.boolean;
  if (is(node, "typed")) return childOf(node, "type")?.text;
  const [first, second] = node.children;
  if (is(node, "unary")) return first?.text === "-" && second ? typeOf(program, second) : undefined;
  if (first && is(node, "indexing")) return typeOfItems(program, typeOf(program, first));
  const operation = is(node, "binary") ? readOperation(node) : undefined;
  if (operation) return inferOperationType(program, operation);
  const call = readCall(node);
  if (call) return inferCallType(program, call);
  const variable = resolveName(program, node);
  return variable && typeOfVariable(program, variable);
}

function inferOperationType(program: Program, { left, operator, right }: Operation): string | undefined {
  const { names, wider, isStatic } = program.rules.types;
  if (COMPARISONS.has(operator.type)) return names.boolean;
  const types = [left, right].map((side) => typeOf(program, side));
  const kinds = types.map((type) => kindOfType(program, type));
  // Where types are not declared, `a or b` gives one of its operands.
  if (/^(&&|\|\||and|or)$/.test(operator.type))
    return isStatic || kinds.every((kind) => kind === "boolean") ? names.boolean : undefined;
  if (operator.type === "<<" || operator.type === ">>") return types[0];
  const joined = kinds.findIndex((kind) => kind === "text" || kind === "list");
  if (joined >= 0) return types[joined];
  if (!kinds.every(isNumeric)) return undefined;
  if (kinds.includes("float") || (operator.type === "/" && !isStatic)) return names.float;
  return types.find((type) => wider?.test(type ?? "")) ?? names.integer;
}

function inferCallType(program: Program, { name, receiver }: Call): string | undefined {
  const own = receiver ? undefined : listFunctions(program).find((each) => each.name === name.text);
  if (own) return readResultType(program, own.node);
  const { results } = program.rules.library;
  const spellings = is(receiver, "identifier") ? [name.text, `${receiver?.text}.${name.text}`] : [name.text];
  return Object.entries(results).find(([, names]) => spellings.some((each) => names.has(each)))?.[0];
}

/** What a function says it returns. Undefined if it does not say, or returns a pointer or several values. */
export function readResultType(program: Program, definition: Node): string | undefined {
  const { ofResult } = program.rules.types;
  const usual = (): string | undefined =>
    readWritten(program, childOf(definition, "result", "return_type", "type"));
  return ofResult ? ofResult(definition, usual) : usual();
}

/** The emptiest value of a type, where one can be written. */
export function zeroOf(program: Program, type: string | undefined): string | undefined {
  const { writing, types } = program.rules;
  const kind = kindOfType(program, type);
  if (kind === "boolean") return writing.false;
  if (kind === "text") return '""';
  return (type && types.emptyValue(type, kind)) || (isNumeric(kind) ? "0" : undefined);
}

/** The emptiest value that a `return` statement could give in its place. */
export function findEmptyResult(program: Program, statement: Node): string | undefined {
  const owner = enclosing(statement, "function");
  return owner && (program.rules.writing.nothing ?? zeroOf(program, readResultType(program, owner)));
}

/** Whether evaluating it twice, or at another moment, changes nothing. It errs towards no. */
export function isPure(program: Program, expression: Node): boolean {
  const { library } = program.rules;
  return within(expression).every((node) => {
    if (is(node, "assignment", "update", "effect")) return false;
    const call = readCall(node);
    if (!call) return true;
    const name = call.name.text;
    return (library.pure.has(name) || library.isPure?.(call)) && !definesFunction(program, name);
  });
}
