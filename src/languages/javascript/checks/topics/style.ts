import type { Topic } from "../../../parts/house-rules.js";
import {
  CONSTANTS_ARE_FINE,
  comment,
  FUNCTIONS,
  GLOBALS,
  lint,
  MAGIC,
  select,
} from "../../../shared/probes.js";
import { method, syntax, typed } from "./probes.js";

const EQUALITY = "[!=]==?|/|and|or|equality|inequality|comparison|compare|check|strict|loose";
const DECLARING = "variable|declaration|binding|default|local|or|and|/";
const NEVER_CHANGED =
  "unless|reassign|reassignment|when|if|value|that are never|that are not|is never|is not|needed|necessary|possible|where|wherever|whenever";
const GLOBAL_WRITE = "AssignmentExpression[left.object.name=/^(?:window|globalThis|global)$/]";
const TOP = ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration";
const UNUSED = {
  lint: "@typescript-eslint/no-unused-vars",
  options: { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true },
};
const NUMBERS = {
  ignore: [0, 1, -1, 2],
  ignoreArrayIndexes: true,
  ignoreDefaultValues: true,
  ignoreClassFieldInitialValues: true,
  ignoreEnums: true,
  ignoreNumericLiteralTypes: true,
  ignoreReadonlyClassProperties: true,
  ignoreTypeIndexes: true,
};

// biome-ignore format: a table
export const STYLE: Topic[] = [
  { name: "a loose comparison", want: "=== || strict & equality|comparison || triple equal", ban: "(?<![=!])[=!]=(?!=) || loose|abstract & equality|comparison || double equal", over: ["===|strict|triple equal", "(?<![=!])[=!]=(?!=)|loose|double equal"], also: EQUALITY, remedy: "===|strict", breaks: lint("eqeqeq") },
  { name: "a loose comparison", want: "===|strict equality & except (?:for |with |when comparing (?:to|with|against) )?(?:[=!]= )?null", also: `${EQUALITY}|undefined`, ban: "(?<![=!])==(?!=) & except (?:for |with |when comparing (?:to|with|against) )?(?:[=!]= )?null", breaks: lint("eqeqeq", ["always", { null: "ignore" }]) },
  { name: "var", ban: "var", want: "const & let & or|and|/", over: ["const|let", "var"], also: `${DECLARING}|const|let`, remedy: "const|let", breaks: lint("no-var") },
  { name: "a let that could be const", ban: "let & const & when|where|if", over: ["const", "let"], also: `${DECLARING}|${NEVER_CHANGED}|suffice|would|work|enough`, breaks: lint("prefer-const"), doubts: lint("no-var") },
  { name: "a variable that could be const", want: `const || let & ${NEVER_CHANGED} & only`, over: ["const", "let & var"], also: `never change|do not change|${DECLARING}|${NEVER_CHANGED}|let(?= only| when| if)|var`, breaks: [...lint("prefer-const"), ...lint("no-var")] },
  { name: "a global variable", ban: GLOBALS, also: `${CONSTANTS_ARE_FINE}|mutable|state|variable|shared`, breaks: syntax(`${TOP}:not([kind='const']):not([declare=true])`, GLOBAL_WRITE), doubts: syntax(`${TOP} > VariableDeclarator[id.name=/^[a-z]/] > :matches(ArrayExpression, ObjectExpression, NewExpression, Literal).init`) },
  { name: "an unused import", ban: "unused & import", want: "^(?:every|each|all) import & (?<=be |is |are )used", breaks: [{ lint: "@typescript-eslint/no-unused-vars", within: "import_statement" }], needsWhole: true },
  { name: "an unused variable", ban: "unused & variable|var|local", also: "_|underscore|local", want: "unused & variable & removed or prefixed", breaks: [{ ...UNUSED, saying: /assigned a value/, within: "statement_block variable_declarator > .name" }], doubts: [{ ...UNUSED, saying: /unused args/ }, { ...UNUSED, within: "import_statement, variable_declarator:not([value.type=/function/]) > .name" }], needsWhole: true },
  { name: "a shadowed name", ban: "shadow", also: "variable|name|outer|scope|from", breaks: typed("no-shadow") },
  { name: "several variables in one declaration", want: "one & variable & per (?:const|let) or (?:const|let) || one & variable|declaration & per", also: "const|let|or|line|variable|declaration", breaks: lint("one-var", ["never"]) },
  { name: "a reassigned parameter", ban: "assign to & parameter|argument|param || reassign|reassignment & parameter|argument|param", also: FUNCTIONS, breaks: lint("no-param-reassign") },
  { name: "a changed parameter", ban: "mutate|mutating|mutation|modify & parameter|argument|param|input|prop", also: `treat|${FUNCTIONS}|or|reassign`, want: "parameter|argument|input & read only|immutable", breaks: lint("no-param-reassign", { props: true }), doubts: syntax(method("push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear|assign")) },
  { name: "a magic number", ...MAGIC, breaks: typed("no-magic-numbers", { ...NUMBERS, ignore: [...NUMBERS.ignore, 10, 100] }), doubts: typed("no-magic-numbers", NUMBERS) },
  { name: "a name of one letter", ban: "single|one & letter|character & name|variable|identifier", also: "name|variable", breaks: syntax("VariableDeclarator[id.name=/^[A-Za-z]$/]:not(ForStatement > * > *)"), doubts: lint("id-length", { properties: "never", exceptions: ["_"] }) },
  { name: "a name that starts or ends with _", ban: "underscore & prefix|leading|dangling", also: "name|private|member|trailing|or", breaks: lint("no-underscore-dangle") },
  { name: "texts joined with +", want: "backtick & interpolat(?:e|ion) || template literal|template string", ban: "string & concatenat(?:e|ion|ing)", over: ["template literal|template string", "concatenat(?:e|ion|ing)|[+]"], also: "interpolate|building up|combine|join|compose|construct|dynamic|when|string|[+]|interpolation|build", remedy: "template", breaks: lint("prefer-template") },
  { name: "a missing semicolon", want: "semicolon", also: "end|terminate|line", breaks: lint("semi") },
  { name: "a semicolon", ban: "semicolon", also: "end|trailing", breaks: lint("semi", ["never"]) },
  ...[["single", "double"], ["double", "single"]].map(([good = "", bad = ""]): Topic => ({ name: `${bad} quotes`, want: `${good} quote`, ban: `${bad} quote`, over: [good, bad], also: "(?:except|unless) (?:to avoid|when|it avoids) escaping|string|literal|quote", breaks: lint("quotes", [good, { avoidEscape: true, allowTemplateLiterals: true }]) })),
  { name: "a missing trailing comma", want: "trailing comma", also: "multi line|literal|object|array|and|list", breaks: lint("comma-dangle", { arrays: "always-multiline", objects: "always-multiline", imports: "always-multiline", exports: "always-multiline", functions: "ignore" }) },
  { name: "a trailing comma", ban: "trailing comma", breaks: lint("comma-dangle", ["never"]) },
  { name: "a tab", ban: "tab", over: ["space", "tab"], also: "indent|indentation|character", remedy: "space", breaks: lint("no-tabs") },
  ...([["2|two", 2], ["4|four", 4]] as const).map(([words, width]): Topic => ({ name: `an indent that is not ${width} spaces`, want: `(?:${words}) space`, over: [`(?:${words}) space`, "tab"], also: "indent|indentation|per|level", breaks: lint("indent", ["error", width, { SwitchCase: 1 }], new RegExp(`tab|of ${width} spaces but found [1-9]`)), doubts: lint("indent", ["error", width, { SwitchCase: 1 }]) })),
  { name: "trailing whitespace", ban: "trailing & whitespace|space", breaks: lint("no-trailing-spaces") },
  { name: "a body with no braces", want: "brace|curlies|curly", ban: "(?:drop|leave out) (?:the )?(?:curly )?brace || braceless|brace less", also: "guard|curly|brace|bracket|if|else|for|while|/|and|loop|block|body|bodies|control flow|control|structure|conditional|around|even|single line|one line|one liner|wrap", breaks: lint("curly") },
  { name: "a callback that is no arrow function", want: "arrow & callback|anonymous", over: ["arrow", "function & callback|anonymous"], also: "anonymous|function|callback|inline", breaks: lint("prefer-arrow-callback", { allowUnboundThis: false }) },
  { name: "the keyword function", want: "arrow function", ban: "function keyword|function declaration", over: ["arrow", "function"], also: "function|declaration|const", remedy: "arrow", breaks: syntax("FunctionDeclaration[generator=false]", "FunctionExpression[generator=false]:not(MethodDefinition > *):not(Property[method=true] > *):not(Property[kind=/et$/] > *)") },
  { name: "a top-level arrow function", want: "function declaration|function keyword", over: ["function declaration|function keyword", "arrow|function expression"], also: "top level|named|function|const|assigned", breaks: syntax(`${TOP} > VariableDeclarator > :function.init`) },
  { name: "an arrow function", ban: "arrow function", breaks: syntax("ArrowFunctionExpression") },
  { name: "a property that could be shorthand", want: "shorthand & object|property|properties", also: "object|property|method|and|literal", breaks: lint("object-shorthand") },
  { name: "Object.assign in place of a spread", over: ["spread", "object.assign"], also: "copy|merge|clone|shallow|or|and|object", breaks: lint("prefer-object-spread"), doubts: syntax(method("assign")) },
  { name: "the arguments object", ban: "arguments object|(?<=use )arguments$", over: ["rest", "arguments"], also: "parameter|object", remedy: "rest", breaks: lint("prefer-rest-params") },
  { name: "a chain of && that ?. could be", want: "optional chaining", over: ["optional chaining|[?][.]", "&&"], also: "[?][.]|chain|check|guard", breaks: select(`binary_expression[text=/^([\\w.]+) && \\1[.[(]/]`), doubts: select(`binary_expression[text=/(?<![\\w.])([\\w.]+)(?: !==? \\w+)?\\s*&&\\s*\\1[.[(]/]`) },
  { name: "a default given with ||", want: "nullish coalescing|[?][?]", over: ["nullish coalescing|[?][?]", "[|][|]"], also: "[?][?]|default|value|fallback", breaks: syntax("LogicalExpression[operator='||'] > :matches(Literal, ArrayExpression, ObjectExpression).right"), doubts: syntax("LogicalExpression[operator='||']:not(.test):not([left.type=/Binary|Unary|Logical/])") },
  { name: "++ or --", ban: "[+][+]|increment", also: "--|/|and|or|decrement|unary", breaks: lint("no-plusplus") },
  { name: "a bitwise operator", ban: "bitwise", breaks: lint("no-bitwise") },
  { name: "a Yoda condition", ban: "yoda", also: "condition", breaks: lint("yoda") },
  { name: "the delete operator", ban: "delete", also: "object|property|properties", breaks: syntax("UnaryExpression[operator='delete']") },
  { name: "null", ban: "null", over: ["undefined", "null"], remedy: "undefined", breaks: syntax("Literal[raw='null']:not(BinaryExpression > *)"), doubts: syntax("Literal[raw='null']", "TSNullKeyword") },
  { name: "a class", ban: "class", also: "es6|declaration", remedy: "function|object|closure", breaks: syntax("ClassDeclaration", "ClassExpression") },
  { name: "commented-out code", ban: "commented out", also: "block|dead|or", breaks: comment(/^\s*\/\/\s*(?:(?:const|let|var) \w+ =.*|(?:return |await |import )?[\w.]+\(.*\);|(?:if|for|while) \(.*\{|return\b.*;)$/), doubts: comment(/^\s*\/[/*].*(?:[;{})]$| = )/) },
  { name: "an unused parameter", ban: "unused & parameter|argument|param", also: FUNCTIONS, breaks: [{ ...UNUSED, saying: /unused args/ }] },
];
