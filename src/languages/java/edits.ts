import { findAlternative, type Operation, readCall } from "../../syntax/expressions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf } from "../../syntax/nodes.js";
import { enclosing, is, listNodes, type Span } from "../../syntax/program.js";
import { findInitialValue, isCaptured } from "../../syntax/scopes.js";
import { words } from "../../syntax/syntax.js";
import type { EditRules, Typed } from "../parts/edits.js";
import {
  BRACED,
  LARGEST_INT32,
  mayJoinTexts,
  PI,
  testsType,
  typeBySuffix,
  writeTypeFirst,
} from "../shared/edits.js";

const IDLE_IMPORTS = { File: "java.io", Duration: "java.time", Paths: "java.nio.file" };
const BOXED_ZEROS = new Map([
  ["Integer", "0"],
  ["Long", "0L"],
  ["Double", "0.0"],
]);
const REFERENCE_TYPE = /^(?:[a-z]+\.)*[A-Z]|\]$/;

export const edits: EditRules = {
  writing: {
    ...BRACED,
    signature: (name, parameters) =>
      `private static int ${name}(${parameters.map((each) => `int ${each}`).join(", ")})`,
    idleImports: (_, isFresh) =>
      Object.entries(IDLE_IMPORTS).flatMap(([name, home]) =>
        isFresh(name) ? `import ${home}.${name};` : [],
      ),
    harmlessTest: (name, type) => (REFERENCE_TYPE.test(type ?? "") ? `${name} != null` : undefined),
  },
  types: {
    isStatic: true,
    names: { integer: "int", float: "double", text: "String", boolean: "boolean", character: "char" },
    indexable: /^(?<item>.+)\[\]$|^(?:Array|Linked)?List\s*<(?<argument>.+)>$/,
    inferred: "var",
    wider: /^long/i,
    emptyValue: (type) => (REFERENCE_TYPE.test(type) ? (BOXED_ZEROS.get(type) ?? "null") : undefined),
    ofExpression(node, { typeOf, typeOfItems }, usual) {
      if (is(node, "member") && node.text.endsWith(".length")) return "int";
      const { name, receiver } = readCall(node) ?? {};
      if (name?.text === "get" && receiver) return typeOfItems(typeOf(receiver));
      return typeBySuffix(node) ?? usual();
    },
    ofVariable: ({ declaration }, _, usual) =>
      childOf(declaration.parent, "dimensions") ? undefined : usual(),
  },
  library: {
    pure: words(`size length abs isEmpty empty charAt equals sqrt pow floor ceil isDigit isLetter isUpperCase
      isLowerCase toLowerCase toUpperCase startsWith endsWith contains containsKey indexOf substring`),
    // Without arguments, `get` may be a supplier's.
    isPure: ({ name, args }) => name.text === "get" && args.length === 1,
    results: {
      int: words("size length indexOf parseInt"),
      double: words("sqrt"),
      char: words("charAt"),
      boolean: words("equals contains containsKey isEmpty startsWith endsWith allMatch anyMatch noneMatch"),
      String: words("join substring toString strip trim toLowerCase toUpperCase"),
    },
    opposites: `min/max anyMatch/allMatch floor/ceil lower/upper toLowerCase/toUpperCase isLowerCase/isUpperCase
      startsWith/endsWith indexOf/lastIndexOf naturalOrder/reverseOrder`,
    unswapped: words("min max gcd swap equals append map filter reduce printf format"),
    namespaces: words("Math Character"),
    normalising: {
      // `round` is not among them, since it also changes the type.
      onArgument: words("abs floor ceil toLowerCase toUpperCase"),
      onReceiver: words("strip trim toLowerCase toUpperCase sort sorted distinct reverse normalize"),
      inPlace: words("sort reverse"),
    },
    bounds: new Map([
      ...["range", "rangeClosed", "substring", "subList"].map((name): [string, number[]] => [name, [0, 1]]),
      ["copyOfRange", [1]],
    ]),
    growing: words("append add push insert put"),
    empty: /^(?:""|\S*\{\}|new [\w<>]+\((?:List\.of\(\))?\))$/,
    constants: new Map([
      ["Math.PI", PI],
      ["Integer.MAX_VALUE", LARGEST_INT32],
    ]),
  },
  declarations: {
    constant: /\bfinal\b/,
    writeAlone: writeTypeFirst,
    writeValue(variable, { typeOfVariable }, write) {
      const value = findInitialValue(variable);
      if (value?.type === "array_initializer") return `new ${typeOfVariable(variable)} ${write(value)}`;
      return value && write(value);
    },
    mustBeAssigned: true,
  },
  globals: { declare: (_, alone) => `private static ${alone}`, blankLinesAfter: 1 },
  flow: { alwaysTrue: /^true$/, refusesUnreachable: true },
  holdsBack: {
    "expand-compound-assignment": hidesCast,
    "arithmetic-operator": mayJoinTexts,
    update: ({ left, right }, { typeOf }) => typeOf(left) !== typeOf(right),
    // With an `else`, the compiler could no longer see that both arms assign a variable.
    "repeat-condition": (condition) =>
      testsType(condition) || findAlternative(enclosing(condition, "if") as Node) !== undefined,
    "negate-condition": testsType,
    "forced-condition": testsType,
    moving: ({ node }) => node.type === "constructor_declaration",
    // What a lambda reads may be assigned only once.
    hoisting: isCaptured,
  },
  hasOnlyMembers: true,
  callsMethodsBare: true,
  lint: (program) =>
    listNodes(program, "import").flatMap((declaration): [Span, string][] => {
      const name = /\.(?<name>\w+);$/.exec(declaration.text)?.groups?.name;
      const uses = program.nodes.filter(({ text, children }) => children.length === 0 && text === name);
      return uses.length === 1 ? [[declaration, `\`${name}\` is imported but never used`]] : [];
    }),
};

/** `a += b` narrows its result to the type of `a`, which `a = a + b` does not. */
function hidesCast({ left, right }: Operation, { typeOf }: Typed): boolean {
  const [target, value = ""] = [typeOf(left), typeOf(right)];
  const fitsInt = /^(?:int|Integer|char|short|byte)$/.test(value);
  if (target === "long") return !fitsInt && value !== "long";
  return target === "int" ? !fitsInt : target !== "double";
}
