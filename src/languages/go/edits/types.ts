import { readCall, readOperation } from "../../../syntax/expressions.js";
import { definesFunction } from "../../../syntax/functions.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import { is, within } from "../../../syntax/program.js";
import type { TypeRules } from "../../parts/edits.js";

const CONVERSION = /^(?:u?int\d*|float\d*|string|rune|byte|bool)$/;

export const typeRules: TypeRules = {
  isStatic: true,
  names: { integer: "int", float: "float64", text: "string", boolean: "bool", character: "rune" },
  textItem: "byte",
  indexable: /^(?:map)?\[\w*\](?<item>.+)$/,
  startsEmpty: true,
  emptyValue: (type, kind) => (kind === "list" || kind === "map" ? `${type}{}` : undefined),
  ofExpression(node, { program, typeOf }, usual) {
    if (is(node, "function")) return program.source.slice(node.start, childOf(node, "body")?.start).trim();
    if (node.type === "slice_expression") return typeOf(node.children[0] as Node)?.replace(/^\[\w+\]/, "[]");
    // The compiler counts the items of `[...]int{1, 2}`.
    if (is(node, "typed") && childOf(node, "type")?.text.includes("...")) return undefined;
    const call = readCall(node);
    if (call && !call.receiver && !definesFunction(program, call.name.text)) {
      const [name, [first]] = [call.name.text, call.args];
      if (CONVERSION.test(name)) return name;
      if (name === "make") return first?.text;
      if (name === "append") return first && typeOf(first);
    }
    // Both operands of arithmetic have one type, which a literal adopts.
    const { left, operator, right } = readOperation(node) ?? {};
    const operands = left && right && /^(?:[-+*/%&|^]|&\^)$/.test(operator?.type ?? "") ? [left, right] : [];
    const named = operands.filter((side) => within(side).some((part) => is(part, "identifier")));
    return named.length > 0 ? named.map(typeOf).find(Boolean) : usual();
  },
  ofVariable({ binder, declaration }, { typeOf, typeOfItems }, usual) {
    if (binder.type === "variadic_parameter_declaration") return `[]${usual()}`;
    // A constant takes the type of the place where it is used.
    if (binder.type === "const_spec") return childOf(binder, "type")?.text;
    const sequence = is(binder, "iteration") ? childOf(binder, "right") : undefined;
    if (!sequence) return usual();
    const type = typeOf(sequence);
    if (declaration.parent?.children[0] !== declaration)
      return type === "string" ? "rune" : typeOfItems(type);
    return type === "string" || type?.startsWith("[") ? "int" : undefined;
  },
  ofResult(definition, usual) {
    const results = childOf(definition, "result");
    if (results?.type !== "parameter_list") return usual();
    const [only, second] = namedChildren(results);
    return second || childrenIn(only, "name").length > 1 ? undefined : childOf(only, "type")?.text;
  },
};
