import type { Operation } from "../../syntax/expressions.js";
import type { ParsedProgram } from "../../syntax/grammar.js";
import { childOf, childOfType } from "../../syntax/nodes.js";
import { is, listNodes, type Span } from "../../syntax/program.js";
import { findInitialValue, type Variable } from "../../syntax/scopes.js";
import { words } from "../../syntax/syntax.js";
import { type EditRules, isNumeric, type Typed } from "../parts/edits.js";
import {
  BRACED,
  dependsOnOrder,
  LARGEST_INT32,
  mayJoinTexts,
  PI,
  typeBySuffix,
  writeTypeFirst,
} from "../shared/edits.js";
import { syntax } from "./syntax.js";

export function includeHeaders({ source }: ParsedProgram, headers: string[]): string[] {
  return headers.filter((name) => !source.includes(name)).map((name) => `#include <${name}>`);
}

const isReadOnly = ({ binder }: Variable): boolean => /^const(?:expr)?\b/.test(binder.text);

export const edits: EditRules = {
  writing: {
    ...BRACED,
    nameStyle: "snake_case",
    signature: (name, parameters) =>
      `static int ${name}(${parameters.map((each) => `int ${each}`).join(", ")})`,
    idleImports: (program, isFresh) =>
      includeHeaders(program, ["deque", "bitset", "forward_list"].filter(isFresh)),
    harmlessTest: (name, _, kind) =>
      kind === "text" || kind === "list" || kind === "map" ? `${name}.size() > 0` : undefined,
  },
  types: {
    isStatic: true,
    names: { integer: "int", float: "double", text: "string", boolean: "bool", character: "char" },
    textItem: "char",
    indexable: /^(?:std::)?(?:vector|list)\s*<(?<item>.+)>$/,
    inferred: "auto",
    wider: /^long/,
    emptyValue: (_, kind) => (kind === "list" || kind === "map" ? "{}" : undefined),
    ofExpression: (node, _, usual) => typeBySuffix(node) ?? usual(),
    // A pointer, an array and a structured binding do not have the type that is written before them.
    ofVariable: ({ declaration }, _, usual) =>
      /pointer_|array_decl|structured_/.test(declaration.parent?.type ?? "") ? undefined : usual(),
    ofResult: (definition, usual) =>
      /^(?:pointer|reference)_/.test(childOf(definition, "declarator")?.type ?? "") ? undefined : usual(),
    isReadOnly,
  },
  library: {
    pure: words(`size length abs fabs empty sqrt pow floor ceil type isalpha isdigit isupper islower contains substr
      int float str at`),
    results: {
      int: words("int size length stoi"),
      float: words("float"),
      double: words("sqrt fabs"),
      bool: words("bool empty contains"),
      string: words("string substr to_string"),
    },
    opposites:
      "min/max min_element/max_element any_of/all_of floor/ceil islower/isupper tolower/toupper front/back",
    unswapped: words("min max gcd swap append reduce printf format"),
    namespaces: new Set(),
    normalising: {
      onArgument: words("abs fabs round floor ceil trunc tolower toupper"),
      inPlace: words("sort stable_sort reverse"),
    },
    bounds: new Map([["substr", [0, 1]]]),
    growing: words("append push push_back emplace_back insert"),
    empty: /^(?:""|\S*\{\})$/,
    constants: new Map([
      ["M_PI", PI],
      ["INT_MAX", LARGEST_INT32],
    ]),
  },
  declarations: {
    constant: /\bconst(?:expr)?\b/,
    writeAlone: (variable, name, typed) =>
      variable.declaration.parent?.type === "reference_declarator" || isReadOnly(variable)
        ? undefined
        : writeTypeFirst(variable, name, typed),
    writeValue(variable, { typeOfVariable, zeroOf }, write) {
      const holder = variable.declaration.parent;
      const type = typeOfVariable(variable);
      const value = findInitialValue(variable) ?? childOf(holder, "parameters");
      if (!value) return zeroOf(type);
      // Without an equals sign, the value is a constructor's arguments.
      return childOfType(holder, "=") ? write(value) : `${type}${write(value)}`;
    },
  },
  globals: { declare: (_, alone) => alone, blankLinesAfter: 1 },
  flow: { alwaysTrue: /^(?:true|1)$/ },
  comments: { findOthers: findCommentsInMacros },
  holdsBack: {
    "expand-compound-assignment": dependsOnOrder,
    "arithmetic-operator": (operation, typed) =>
      mayJoinTexts(operation, typed) || mayMeasureIterators(operation, typed),
    // A shift may be a stream's.
    "bit-operator": ({ left }, { kindOf }) => kindOf(left) !== "integer",
    // A literal text is an array, not a string. A call or a stream may change a variable through a reference.
    "inline-constant": ({ use, value, isConstant }) =>
      is(value, "string") ||
      (!isConstant && (is(use.parent, "arguments") || !!use.parent?.text.includes(">>"))),
    // No `case` may jump past a declaration.
    "name-returned-value": (statement) => is(statement.parent, "case"),
  },
  callsMethodsBare: true,
};

function mayMeasureIterators({ left, operator, right }: Operation, { kindOf }: Typed): boolean {
  return operator.text.startsWith("-") && ![left, right].map(kindOf).some(isNumeric);
}

/** The grammar takes a `//` comment for a part of the macro before it. */
function findCommentsInMacros(program: ParsedProgram): Span[] {
  return listNodes(program, "macroText").flatMap(({ text, start, end }) => {
    const comment = [...syntax.tokens(text)].find((token) =>
      text.startsWith(syntax.lineComment, token.start),
    );
    return comment ? [{ start: start + comment.start, end }] : [];
  });
}
