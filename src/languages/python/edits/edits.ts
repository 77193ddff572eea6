import { readCall } from "../../../syntax/expressions.js";
import { isBareString } from "../../../syntax/functions.js";
import type { Node, ParsedProgram } from "../../../syntax/grammar.js";
import { childOf, namedChildren } from "../../../syntax/nodes.js";
import { enclosing, is, listNodes, type Span } from "../../../syntax/program.js";
import { indentOf, startsLine } from "../../../syntax/splice.js";
import { words } from "../../../syntax/syntax.js";
import type { EditRules } from "../../parts/edits.js";
import { PI } from "../../shared/edits.js";
import { findScriptVariables, isNameObserved } from "./names.js";

const block = (head: string, body: string[]): string[] => [`${head}:`, ...body];

export const edits: EditRules = {
  writing: {
    end: "",
    true: "True",
    false: "False",
    not: "not ",
    nothing: "None",
    indent: "    ",
    nameStyle: "snake_case",
    equalities: [
      ["==", "!="],
      ["in", "not in"],
      ["is", "is not"],
    ],
    wholeDivision: "//",
    emptyStatement: "pass",
    forever: "while True",
    block,
    head: (keyword, condition) => `${keyword} ${condition}`,
    withElse: (branch, otherwise) => [...branch, ...block("else", otherwise)],
    dispatch: (variable, arms, indent) =>
      arms.flatMap((arm, index) =>
        block(`${index === 0 ? "if" : "elif"} ${variable} == ${index}`, indent(arm)),
      ),
    counter: (name) => `${name} = 0`,
    resultVariable: (name) => `${name} =`,
    signature: (name, parameters) => `def ${name}(${parameters.join(", ")})`,
    idleImports: (_, isFresh) =>
      ["os", "sys", "json", "time"].filter(isFresh).map((name) => `import ${name}`),
    harmlessTest: (name) => `${name} is not None`,
    canSwapArms: (first, second, program) =>
      is(second, "body") &&
      startsLine(program, first) === startsLine(program, second) &&
      indentOf(program, first) === indentOf(program, second),
    contractFunction(name, parameters, statements) {
      const isIndented = /^\s*$|^(?:\s*\n)?[ \t]+\S/.test(statements);
      const body = isIndented ? statements : statements.replace(/^/gm, "    ");
      return `def ${name}${parameters.replace(/^\(\s*self\s*,?/, "(")}:\n${body}`;
    },
  },
  types: {
    isStatic: false,
    names: { integer: "int", float: "float", text: "str", boolean: "bool", list: "list", map: "dict" },
    indexable: /^[lL]ist\s*\[(?<item>.+)\]$/,
    emptyValue: (_, kind) => (kind === "list" ? "[]" : kind === "map" ? "{}" : undefined),
    ofExpression(node, { typeOf }, usual) {
      if (node.type === "comparison_operator") return "bool";
      return childOf(node, "subscript")?.type === "slice" ? typeOf(node.children[0] as Node) : usual();
    },
    ofVariable({ binder }, _, usual) {
      const sequence = is(binder, "iteration") ? childOf(binder, "right") : undefined;
      return sequence && readCall(sequence)?.name.text === "range" ? "int" : usual();
    },
  },
  library: {
    pure: words(`len size abs fabs empty ord chr sqrt pow floor ceil isinstance type isalpha isdigit isupper islower
      lower upper startswith endswith int float str`),
    results: {
      int: words("int len size ord"),
      float: words("float sqrt fabs"),
      bool: words("bool all any isinstance startswith endswith empty"),
      str: words("str join lower upper strip"),
      list: words("list sorted"),
    },
    opposites: "min/max any/all floor/ceil lower/upper islower/isupper startswith/endswith lstrip/rstrip",
    unswapped: words("min max gcd swap isinstance append map filter reduce getattr format"),
    namespaces: words("math np"),
    normalising: {
      onArgument: words("abs fabs sorted reversed round floor ceil trunc"),
      onReceiver: words("strip lstrip rstrip lower upper casefold sort reverse normalize"),
      inPlace: words("sort reverse"),
    },
    bounds: new Map([
      ["range", [0, 1]],
      ["slice", [0, 1]],
    ]),
    growing: words("append extend add insert put"),
    empty: /^(?:\[\]|\{\}|""|''|(?:set|dict|list)\(\))$/,
    constants: new Map([["math.pi", PI]]),
  },
  globals: {
    declare: (name) => `${name} = None`,
    announce: (names) => `global ${names.join(", ")}`,
    blankLinesAfter: 2,
    mustStayLocal: ({ scope, uses }, owner) =>
      scope !== owner.node || uses.some((use) => isAnnotated(use) || isInLazyGenerator(use)),
  },
  flow: { alwaysTrue: /^(?:True|1)$/ },
  comments: {
    isDirective: (text) => /^#!\/|^#.{0,40}coding[:=][ \t]*(?:utf|latin|iso|ascii|cp)/i.test(text),
    findOthers: findDocstrings,
  },
  holdsBack: {
    "inline-constant": ({ use, value }) =>
      is(value, "string") && enclosing(use, "interpolation") !== undefined,
  },
  isNameObserved,
  findScriptVariables,
};

/** No annotation is allowed on a name that is declared global. */
function isAnnotated(use: Node): boolean {
  return use.field === "left" && childOf(use.parent, "type") !== undefined;
}

/** A generator that is not handed straight to a call may run after its function has ended. */
function isInLazyGenerator(use: Node): boolean {
  let above = use.parent;
  while (above && above.type !== "generator_expression") above = above.parent;
  return above !== undefined && above.field !== "arguments";
}

/** One stays in a body that would otherwise be empty. */
function findDocstrings(program: ParsedProgram): Span[] {
  return listNodes(program, "block").flatMap((body) => {
    const statements = namedChildren(body);
    const strings = statements.filter(isBareString);
    const spare = body.parent && strings.length === statements.length ? strings.slice(1) : strings;
    return spare.map(({ start, end }) => {
      const semicolon = /^[ \t]*;[ \t]*/.exec(program.source.slice(end, end + 80));
      return { start, end: end + (semicolon?.[0].length ?? 0) };
    });
  });
}
