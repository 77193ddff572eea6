/** The types that can be read off the tree. They are exact in Java, C++ and Go, and a guess in the other languages. */

import type { Dialect } from "../languages/dialect.js";
import { childOf, childrenIn, namedChildren } from "../syntax/nodes.js";
import { type Call, callOf, negatedIn, type Operation, operationOf } from "./expressions.js";
import { functionsOf } from "./functions.js";
import { BINARY, CHARACTERS, INDEXING, UNARY, wordSet } from "./grammar.js";
import { type Variable, variableOf } from "./scopes.js";
import { bare, type Node, type Program, within } from "./tree.js";

export type Kind = "integer" | "float" | "character" | "string" | "boolean" | "list" | "map";

const KINDS: [Kind, RegExp][] = [
  ["list", /^\[|\[\]$|^(List|list|ArrayList|LinkedList|vector|Array)\b/],
  ["integer", /^((unsigned|signed|long|short|int)\b ?)+$|^(u?int\d*(_t)?|size_t|Integer|Long)$/],
  ["float", /^(float(32|64)?|(long )?double|Double|Float|number)$/],
  ["character", /^(char|Character|rune|byte)$/],
  ["string", /^(str|string|String)$/],
  ["boolean", /^(bool|boolean|Boolean)$/],
  ["map", /^(map|dict|Dict|Map|HashMap|unordered_map)\b/],
];

export function kindOfType(type: string | undefined): Kind | undefined {
  const plain = type?.replace(/^std::/, "") ?? "";
  return KINDS.find(([, pattern]) => pattern.test(plain))?.[0];
}

export function kindOf(program: Program, node: Node): Kind | undefined {
  return kindOfType(typeOf(program, node));
}

export function isNumeric(kind: Kind | undefined): boolean {
  return kind === "integer" || kind === "float" || kind === "character";
}

export function isTyped({ dialect }: Program): boolean {
  return dialect !== "python" && dialect !== "javascript";
}

function basicType(dialect: Dialect, kind: "float" | "string" | "boolean" | "character"): string {
  if (dialect === "java")
    return { float: "double", string: "String", boolean: "boolean", character: "char" }[kind];
  if (dialect === "go")
    return { float: "float64", string: "string", boolean: "bool", character: "rune" }[kind];
  return { float: "double", string: "string", boolean: "bool", character: "char" }[kind];
}

/** The value that a variable is declared with, or first assigned. */
export function initialValueOf({ declaration, binder }: Variable): Node | undefined {
  const holder = declaration.parent as Node;
  if (holder.type === "variable_declarator" || holder.type === "init_declarator")
    return childOf(holder, "value");
  if (!/^(assignment|short_var_declaration|var_spec|const_spec)$/.test(binder.type)) return undefined;
  const value = childOf(binder, "right") ?? childOf(binder, "value");
  if (declaration.field === "left") return value;
  const targets = holder === binder ? childrenIn(binder, "name") : namedChildren(holder);
  const values =
    value?.type === "expression_list" && (holder === binder || holder.parent === binder)
      ? namedChildren(value)
      : [];
  return values.length === targets.length ? values[targets.indexOf(declaration)] : undefined;
}

const variableTypes = new WeakMap<Variable, string | undefined>();

export function typeOfVariable(program: Program, variable: Variable): string | undefined {
  if (!variableTypes.has(variable)) {
    // A value may mention the variable that it defines.
    variableTypes.set(variable, undefined);
    variableTypes.set(variable, declaredType(program, variable));
  }
  return variableTypes.get(variable);
}

function declaredType(program: Program, variable: Variable): string | undefined {
  const { binder, declaration } = variable;
  const holder = declaration.parent as Node;
  if (/pointer_|array_decl|structured_/.test(holder.type) || childOf(holder, "dimensions")) return undefined;
  const written = (childOf(holder, "type") ?? childOf(binder, "type"))?.text.replace(/^:\s*/, "");
  if (written && written !== "auto" && written !== "var")
    return binder.type.startsWith("variadic") ? `[]${written}` : written;
  const sequence = childOf(binder, "right");
  if (binder.type === "range_clause" && sequence) {
    const type = typeOf(program, sequence);
    if (holder.children[0] !== declaration) return type === "string" ? "rune" : elementType(program, type);
    return type === "string" || type?.startsWith("[") ? "int" : undefined;
  }
  if (/^for_/.test(binder.type) && sequence && callOf(sequence)?.name.text === "range") return "int";
  const value = initialValueOf(variable);
  // A Go constant takes the type of the place where it is used.
  return value && binder.type !== "const_spec" ? typeOf(program, value) : undefined;
}

function elementType({ dialect }: Program, type: string | undefined): string | undefined {
  if (kindOfType(type) === "string") return { go: "byte", cpp: "char" }[dialect as string] ?? type;
  if (dialect === "go") return type?.match(/^(?:map)?\[\w*\](.+)$/)?.[1];
  if (kindOfType(type) !== "list") return undefined;
  return (type?.match(/^(.+)\[\]$/) ?? type?.match(/^[\w:]+\s*[<[](.+)[>\]]$/))?.[1]?.trim();
}

export function typeOf(program: Program, expression: Node): string | undefined {
  const node = bare(expression);
  const { dialect, grammar } = program;
  if (grammar.numbers.has(node.type)) return numberType(dialect, node.text);
  if (grammar.strings.has(node.type)) return basicType(dialect, "string");
  if (CHARACTERS.has(node.type)) return basicType(dialect, "character");
  if (node.type === "true" || node.type === "false" || negatedIn(node)) return basicType(dialect, "boolean");
  if (/^(list|list_comprehension|array)$/.test(node.type)) return "list";
  if (/^dictionary(_comprehension)?$/.test(node.type)) return "dict";
  if (/^(composite_literal|type_conversion_expression|cast_expression)$/.test(node.type)) {
    const type = childOf(node, "type")?.text;
    return type?.includes("...") ? undefined : type;
  }
  if (node.type === "func_literal")
    return program.source.slice(node.start, childOf(node, "body")?.start).trim();
  const [first, second] = node.children;
  if (UNARY.has(node.type)) return first?.text === "-" && second ? typeOf(program, second) : undefined;
  if (first && (node.type === "slice_expression" || childOf(node, "subscript")?.type === "slice"))
    return typeOf(program, first)?.replace(/^\[\w+\]/, "[]");
  if (first && INDEXING.has(node.type)) return elementType(program, typeOf(program, first));
  if (/^(member_expression|field_access)$/.test(node.type))
    return node.text.endsWith(".length") ? "int" : undefined;
  if (node.type === "comparison_operator") return "bool";
  const operation = BINARY.has(node.type) ? operationOf(node) : undefined;
  if (operation) return operationType(program, operation);
  const call = callOf(node);
  if (call) return callType(program, call);
  const variable = variableOf(program, node);
  return variable && typeOfVariable(program, variable);
}

function numberType(dialect: Dialect, text: string): string {
  if (!/^0x/i.test(text) && /[.ef]/i.test(text))
    return /f$/i.test(text) ? "float" : basicType(dialect, "float");
  return /l$/i.test(text) ? "long" : "int";
}

const COMPARISONS = wordSet("< <= > >= == != === !== instanceof");

function operationType(program: Program, { left, operator, right }: Operation): string | undefined {
  const { dialect } = program;
  if (COMPARISONS.has(operator.type)) return basicType(dialect, "boolean");
  const types = [left, right].map((side) => typeOf(program, side));
  const kinds = types.map(kindOfType);
  // Python's `a or b` gives one of its operands.
  if (/^(&&|\|\||and|or)$/.test(operator.type))
    return isTyped(program) || kinds.every((kind) => kind === "boolean")
      ? basicType(dialect, "boolean")
      : undefined;
  if (operator.type === "<<" || operator.type === ">>") return types[0];
  if (dialect === "go") {
    // Both operands have one type, which a literal adopts.
    const isLiteral = (side: Node) => within(side).every(({ type }) => type !== "identifier");
    if (isLiteral(left) !== isLiteral(right)) return types[isLiteral(left) ? 1 : 0];
    if (!isLiteral(left)) return types[0] ?? types[1];
  }
  const other = kinds.findIndex((kind) => kind === "string" || kind === "list");
  if (other >= 0) return types[other];
  if (!kinds.every(isNumeric)) return undefined;
  if (kinds.includes("float") || (operator.type === "/" && !isTyped(program)))
    return basicType(dialect, "float");
  return types.find((type) => /^long/i.test(type ?? "")) ?? "int";
}

const INTEGER_CALLS = wordSet("len size length ord indexOf charCodeAt parseInt stoi Index Count");
const BOOLEAN_CALLS =
  wordSet(`all any isinstance startswith endswith equals contains containsKey isEmpty empty
  includes every some startsWith endsWith allMatch anyMatch noneMatch Contains HasPrefix HasSuffix`);
const STRING_CALLS =
  wordSet(`join Join substring substr toString to_string Itoa Sprintf FormatInt ToLower ToUpper
  TrimSpace Repeat Replace ReplaceAll lower upper strip trim toLowerCase toUpperCase`);
const FLOAT_CALLS = wordSet("sqrt Sqrt Pow Abs Floor Ceil Round Max Min Inf fabs");
const CONVERSIONS = /^(u?int\d*|float\d*|str|string|rune|byte|bool|list)$/;

function callType(
  program: Program,
  { name: { text: name }, receiver, args: [first] }: Call,
): string | undefined {
  const { dialect } = program;
  const own = receiver ? undefined : functionsOf(program).find((each) => each.name === name);
  if (own) return resultTypeOf(own.node);
  if (!receiver && CONVERSIONS.test(name)) return name;
  if (dialect === "go" && name === "make") return first?.text;
  if (dialect === "go" && name === "append") return first && typeOf(program, first);
  if (dialect === "go" && receiver && !/^(strings|strconv|math|fmt)$/.test(receiver.text)) return undefined;
  if (dialect === "go" && (name === "Split" || name === "Fields")) return "[]string";
  if (dialect === "java" && name === "charAt") return "char";
  if (dialect === "java" && name === "get" && receiver)
    return elementType(program, typeOf(program, receiver));
  if (INTEGER_CALLS.has(name)) return "int";
  if (BOOLEAN_CALLS.has(name)) return basicType(dialect, "boolean");
  if (STRING_CALLS.has(name)) return basicType(dialect, "string");
  if (FLOAT_CALLS.has(name)) return basicType(dialect, "float");
  return name === "sorted" && !receiver ? "list" : undefined;
}

/** What a function says it returns. Undefined if it does not say, or returns a pointer or a reference. */
export function resultTypeOf(definition: Node): string | undefined {
  if (/^(pointer|reference)_/.test(childOf(definition, "declarator")?.type ?? "")) return undefined;
  const written =
    childOf(definition, "result") ?? childOf(definition, "return_type") ?? childOf(definition, "type");
  if (written?.type !== "parameter_list")
    return written?.text === "auto" ? undefined : written?.text.replace(/^:\s*/, "");
  const [only, second] = namedChildren(written);
  return second || childrenIn(only, "name").length > 1 ? undefined : childOf(only, "type")?.text;
}

/** The emptiest value of a type, where one can be written. */
export function zeroOf({ dialect, grammar }: Program, type: string | undefined): string | undefined {
  const kind = kindOfType(type);
  if (kind === "boolean") return grammar.false;
  if (kind === "string") return '""';
  if (dialect === "java" && type && /^[A-Z]|\]$/.test(type)) {
    const boxed: Record<string, string> = { Integer: "0", Long: "0L", Double: "0.0" };
    return boxed[type] ?? "null";
  }
  if (isNumeric(kind)) return "0";
  if (kind !== "list" && kind !== "map") return undefined;
  if (dialect === "go") return `${type}{}`;
  return dialect === "cpp" || kind === "map" ? "{}" : "[]";
}
