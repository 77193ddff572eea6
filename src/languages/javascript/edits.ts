import { listCalls } from "../../syntax/expressions.js";
import { childOf, childOfType } from "../../syntax/nodes.js";
import { contains, is, listNodesOfType, perProgram } from "../../syntax/program.js";
import { findDeclaration, findInitialValue } from "../../syntax/scopes.js";
import { words } from "../../syntax/syntax.js";
import type { EditRules } from "../parts/edits.js";
import { BRACED, PI, testsType } from "../shared/edits.js";

const IDLE_MODULES = ["os", "util", "path"];

export function importModules(isFresh: (name: string) => boolean): string[] {
  return IDLE_MODULES.filter(isFresh).map((name) => `import * as ${name} from "${name}";`);
}

const findEvals = perProgram((program) =>
  listCalls(program).filter(({ name, receiver }) => !receiver && name.text === "eval"),
);

export const edits: EditRules = {
  writing: {
    ...BRACED,
    nothing: "null",
    equalities: [
      ["==", "!="],
      ["===", "!=="],
    ],
    counter: (name) => `let ${name} = 0;`,
    resultVariable: (name) => `const ${name} =`,
    signature: (name, parameters) => `function ${name}(${parameters.join(", ")})`,
    idleImports: (program, isFresh) =>
      listNodesOfType(program, "import_statement", "export_statement").length > 0
        ? importModules(isFresh)
        : IDLE_MODULES.filter(isFresh).map((name) => `const ${name} = require("${name}");`),
    harmlessTest: (name) => name,
  },
  types: {
    isStatic: false,
    // The language has no type for whole numbers, but a count is known not to be NaN.
    names: { integer: "int", float: "number", text: "string", boolean: "boolean", list: "Array" },
    indexable: /^(?<item>.+)\[\]$|^Array\s*<(?<argument>.+)>$|^\[/,
    emptyValue: (_, kind) => (kind === "list" ? "[]" : kind === "map" ? "{}" : undefined),
    ofExpression: (node, _, usual) => (is(node, "member") && node.text.endsWith(".length") ? "int" : usual()),
  },
  library: {
    pure: words(`size length abs isEmpty charAt charCodeAt sqrt pow floor ceil toLowerCase toUpperCase startsWith
      endsWith includes contains has indexOf substring substr at`),
    results: {
      int: words("size length indexOf charCodeAt parseInt"),
      number: words("sqrt"),
      boolean: words("includes contains isEmpty every some startsWith endsWith"),
      string: words("join substring substr toString trim toLowerCase toUpperCase"),
    },
    opposites: `min/max some/every floor/ceil toLowerCase/toUpperCase startsWith/endsWith trimStart/trimEnd
      indexOf/lastIndexOf`,
    unswapped: words("min max gcd swap equals append map filter reduce format"),
    namespaces: words("Math"),
    normalising: {
      onArgument: words("abs round floor ceil trunc"),
      onReceiver: words("trim toLowerCase toUpperCase sort toSorted reverse normalize"),
      inPlace: words("sort reverse"),
    },
    bounds: new Map(["range", "slice", "substring", "substr"].map((name) => [name, [0, 1]])),
    growing: words("push add append insert"),
    empty: /^(?:\[\]|\{\}|""|''|new [\w<>]+\(\))$/,
    constants: new Map([
      ["Math.PI", PI],
      ["Number.MAX_SAFE_INTEGER", "9007199254740991"],
    ]),
  },
  declarations: {
    constant: /\bconst\b/,
    writeAlone: ({ declaration: { parent } }, name) =>
      is(parent, "initializer") ? `let ${name}${childOf(parent, "type")?.text ?? ""};` : undefined,
    writeValue(variable, _, write) {
      const value = findInitialValue(variable);
      return value ? write(value) : "undefined";
    },
  },
  globals: {
    // A `let` could not be used by a call above it.
    declare: (_, alone) => alone.replace(/^let/, "var"),
    blankLinesAfter: 1,
    // A `var` can be read where its declaration never ran, and can be declared twice.
    mustStayLocal(variable, { statements }) {
      const statement = findDeclaration(variable);
      if (!statement || !is(statement, "functionWide")) return false;
      const declarators = variable.uses.filter((use) => use.field === "name" || childOf(use.parent, "kind"));
      return (
        !statements.includes(statement) || declarators.length > 1 || variable.uses[0] !== variable.declaration
      );
    },
  },
  flow: { alwaysTrue: /^(?:true|1)$/ },
  comments: { breaksEndStatements: true },
  holdsBack: { "repeat-condition": testsType, "forced-condition": testsType },
  isNameObserved: (program, { owner, declaration }) =>
    // TypeScript's `constructor(private x)` declares a field.
    childOfType(declaration.parent, "accessibility_modifier", "readonly") !== undefined ||
    findEvals(program).some(({ node }) => owner && contains(owner, node)),
  writeRenamed: (use, name) => (use.type.startsWith("shorthand_") ? `${use.text}: ${name}` : name),
};
