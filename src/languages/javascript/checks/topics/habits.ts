/** Narrow habits, which come before the broad topics whose words they share. */
import type { Topic } from "../../../parts/house-rules.js";
import {
  BOOLEAN_NAMES,
  comment,
  FLAG_NAME,
  FUNCTIONS,
  lint,
  REASONED,
  select,
} from "../../../shared/probes.js";
import { method, syntax, typed } from "./probes.js";

const BOOLEAN =
  ":matches(VariableDeclarator[init.raw=/^(?:true|false)$/], VariableDeclarator[id.typeAnnotation.typeAnnotation.type='TSBooleanKeyword']) > Identifier.id";
const MAY_BE_BOOLEAN =
  "VariableDeclarator[init.operator=/^(?:!|[!=]==?|[<>]=?)$/] > Identifier.id, Identifier[typeAnnotation.typeAnnotation.type='TSBooleanKeyword'], [typeAnnotation.typeAnnotation.type='TSBooleanKeyword'] > .key";
const WRAPPERS =
  "(?:new )?(?:string|number|boolean|object|symbol)|or|and|/|primitive|lower case|capitali[sz]ed";

// biome-ignore format: a table
export const HABITS: Topic[] = [
  { name: "a property in brackets", want: "dot notation", over: ["dot", "bracket"], also: "notation|when|access|property|properties|object|known|static", breaks: lint("dot-notation") },
  { name: "a property that could be destructured", want: "destructuring|destructure", also: "object|when|access|and|multiple|property|properties", breaks: [], doubts: lint("prefer-destructuring", [{ object: true, array: false }]) },
  { name: "the Object constructor", ban: "new object|object constructor", want: "literal & object creation", over: ["literal|[{][}]", "new object"], also: "object|creation", remedy: "literal", breaks: lint("no-object-constructor") },
  { name: "a wrapper type", ban: "wrapper|boxed & type || string & number & boolean & type", over: ["string & number", "string & number"], also: `${WRAPPERS}|object|type`, remedy: "primitive|string|lower case", breaks: typed("no-wrapper-object-types") },
  { name: "the type Function or Object", ban: "function & object & as (?:a )?type", also: "or|and|[{][}]", breaks: [...typed("no-unsafe-function-type"), ...typed("no-wrapper-object-types", undefined, /`Object`/)] },
  { name: "a timer that is given a text", ban: "settimeout|setinterval & string", also: "pass|argument|or|settimeout|setinterval", breaks: syntax("CallExpression[callee.name=/^set(?:Timeout|Interval)$/][arguments.0.type=/Literal/]") },
  { name: "a wrapper object", ban: "wrapper|boxed & object|constructor || new string & new number", also: WRAPPERS, breaks: [...lint("no-new-wrappers"), ...typed("no-wrapper-object-types")] },
  { name: "a method of Object.prototype called on an object", ban: "object.prototype & method|builtin || (?:obj)?[.]?hasownproperty", also: "object", remedy: "hasown|call", breaks: lint("no-prototype-builtins") },
  { name: "a default parameter before a plain one", want: "default|optional & parameter|argument & last|end", breaks: typed("default-param-last") },
  { name: "a chained assignment", ban: "chain|chained|multiple & assignment", also: "variable", breaks: lint("no-multi-assign") },
  { name: "an arrow's parameter with no parentheses", want: "parentheses|parens & arrow", also: "function|argument|parameter|param|single|even", breaks: lint("arrow-parens") },
  { name: "an arrow with a needless block", want: "implicit return|concise body|expression body & arrow", also: "function|single|expression|one line|simple", breaks: lint("arrow-body-style") },
  { name: "an alias of this", ban: "alias|reference & this || (?:const |var )?(?:self|that) = this", also: "save", remedy: "arrow", breaks: typed("no-this-alias") },
  { name: "indexOf as a test of membership", over: ["(?:array.)?[.]?includes", "[.]?indexof(?:[(]\\w*[)])?(?: ?[!=>]=?=? ?(?:-1|0))?"], also: "check|membership|test|comparison", breaks: syntax(`BinaryExpression[operator=/^[!=<>]/]:matches([right.operator='-'], [right.value=0][operator=/^(?:>=|<)$/]) > ${method("indexOf")}`) },
  { name: "filter for one item", over: ["[.]?find", "[.]?filter(?:\\[0\\])?"], breaks: syntax(`MemberExpression[property.value=0] > ${method("filter")}`) },
  { name: "apply in place of a spread", over: ["spread", "(?:function.prototype)?[.]?apply"], also: "[.]{3}|variadic|function", breaks: lint("prefer-spread"), doubts: syntax(method("apply")) },
  { name: "a getter or a setter", ban: "getter & setter || accessor", also: "or|and|/|class|property", breaks: syntax("[kind=/^[gs]et$/]") },
  { name: "a coercion by shorthand", ban: "implicit|shorthand & coercion", also: "type", breaks: lint("no-implicit-coercion") },
  { name: "a double negation", ban: "!!|double negation|double bang", also: "boolean|coercion|coerce|cast|convert|value", remedy: "boolean", breaks: syntax("UnaryExpression[operator='!'] > UnaryExpression[operator='!']") },
  { name: "a comparison with true or false", ban: "true|false & compare|comparison|comparing|[=!]==?", also: "compare|true|false|[=!]==?|or|against|boolean|value|literal", breaks: syntax("BinaryExpression[operator=/^[=!]=/] > Literal[raw=/^(?:true|false)$/]") },
  { name: "an async executor", ban: "async & executor", also: "promise|function", breaks: lint("no-async-promise-executor") },
  { name: "an async callback of forEach", ban: "async|await & [.]?foreach", also: "callback|function|inside|pass", remedy: "for|promise.all", breaks: syntax(`${method("forEach")} > :function[async=true]`) },
  { name: "an async function with no await", ban: "async & (?:never|not|no|without(?: an)?) (?:use |contain )?await", also: "function|mark|anything", breaks: lint("require-await") },
  { name: "a rejection with no Error", want: "reject & error", also: "promise|object|instance", breaks: lint("prefer-promise-reject-errors") },
  { name: "an error that loses its cause", want: "cause & error|rethrow|re throw", also: "original|preserve|pass|attach|when|wrap|wrapping|rethrow|re throw|option", breaks: lint("preserve-caught-error") },
  { name: "a catch that only throws again", ban: "catch & (?:only|just) (?:to )?re ?throw || useless & catch", also: "block|error|try|/", breaks: lint("no-useless-catch") },
  { name: "a jump out of finally", ban: "return & finally", also: "inside|from|block|or|throw", breaks: lint("no-unsafe-finally") },
  { name: "a function in a loop", ban: "function & loop & declare|define|create|declaration", also: "inside|within", breaks: syntax("[type=/^(?:For|While|DoWhile)/] > BlockStatement :matches(FunctionDeclaration, VariableDeclarator > :function)"), doubts: lint("no-loop-func") },
  { name: "a use before the definition", ban: "before & defined|declared|definition", want: "before & declare|define & use|using", also: "variable|function|and|or", breaks: typed("no-use-before-define", { functions: false, variables: false, classes: false, typedefs: false }), doubts: typed("no-use-before-define") },
  { name: "a mutable export", ban: "export & mutable|let", also: "binding|variable", breaks: syntax("ExportNamedDeclaration > VariableDeclaration[kind!='const']") },
  { name: "a function that is called where it stands", ban: "iife|immediately invoked", also: "function", breaks: syntax("CallExpression > :function.callee") },
  { name: "an index signature", ban: "index signature", remedy: "record|map", breaks: syntax("TSIndexSignature") },
  { name: "the Promise constructor", ban: "promise constructor", breaks: syntax("NewExpression[callee.name='Promise']") },
  { name: "a for…of loop", ban: "for ?(?:[.]{2,3}|…|/)? ?of(?=$| loop)", also: "loop", breaks: syntax("ForOfStatement") },
  { name: "the comma operator", ban: "comma operator", breaks: lint("no-sequences", { allowInParentheses: false }) },
  { name: "a negated condition with an else", ban: "negated|negative & condition", also: "if|/|else|when|branch", breaks: lint("no-negated-condition") },
  { name: "an else that holds only an if", ban: "lonely if", over: ["else if", "if & else & nested|inside"], also: "block", breaks: lint("no-lonely-if") },
  { name: "a needless ternary", ban: "unneeded|unnecessary|redundant & ternary|ternaries", breaks: lint("no-unneeded-ternary") },
  { name: "a needless constructor", ban: "empty|useless|unnecessary & constructor", breaks: typed("no-useless-constructor") },
  { name: "a class of static members", ban: "class & static & only", also: "method|member|namespace", breaks: typed("no-extraneous-class") },
  { name: "a parameter property", ban: "parameter property|parameter properties", also: "constructor", breaks: typed("parameter-properties") },
  { name: "a type that is evident", ban: "inferr?able|inferred|infer|redundant|obvious & type|annotation", also: "annotate|annotation|type|trivially|can|compiler|typescript", breaks: typed("no-inferrable-types") },
  { name: "a member that could be readonly", want: "readonly & (?:never|not) (?:reassigned|modified|changed?)", also: "mark|class|private|property|properties|field|member", breaks: [], doubts: syntax(":matches(PropertyDefinition, TSPropertySignature, TSParameterProperty):not([readonly=true])") },
  { name: "an import with no extension", want: "import & extension", also: "relative|[.]js|path|end", breaks: syntax("[source.value=/^\\./]:not([source.value=/\\.\\w+$/])") },
  { name: "an import with an extension", ban: "import & extension", also: "relative|path", breaks: syntax("[source.value=/^\\..*\\.[cm]?[jt]sx?$/]") },
  { name: "an import of all of lodash", ban: "lodash & all of|whole|entire|full", also: "import|library|package", remedy: "lodash|individual", breaks: syntax("ImportDeclaration[source.value='lodash'] > :matches(ImportDefaultSpecifier, ImportNamespaceSpecifier)"), doubts: syntax("Literal[value='lodash']") },
  { name: "a suppression with no reason", want: `(?:// )?(?:@?ts expect error|@?ts ignore|eslint disable(?:-next-line)?) & ${REASONED}`, also: "comment|why|short|brief|directive", breaks: comment(/^\W*(?:@ts-(?:expect-error|ignore)|eslint-disable(?!.* --).*)\W*$/) },
  { name: "a boolean parameter", ban: "boolean|flag & parameter|argument|param", also: `flag|boolean|positional|${FUNCTIONS}`, remedy: "object", breaks: syntax(":function > .params:matches([typeAnnotation.typeAnnotation.type='TSBooleanKeyword'], [right.raw=/^(?:true|false)$/])") },
  { name: "a boolean with no prefix such as is", ...BOOLEAN_NAMES, breaks: syntax(`${BOOLEAN}:not([name=${FLAG_NAME}])`), doubts: syntax(`:matches(${BOOLEAN}, ${MAY_BE_BOOLEAN}):not([name=/^(?:is|has)/i])`) },
  { name: "a handler whose name does not start with handle", want: "handler & handle[*x]*(?!r)", also: "event|prefix|start|begin|name|named|function", breaks: [], doubts: syntax("JSXAttribute[name.name=/^on[A-Z]/] > * > Identifier:not([name=/^(?:handle|on)/])", `${method("on|once|addEventListener")} > Identifier.arguments:not([name=/^handle/])`) },
  { name: "an opening brace on a line of its own", want: "brace & same line", also: "opening|curly", breaks: lint("brace-style", ["1tbs", { allowSingleLine: true }], /^Opening/) },
  { name: "several blank lines", ban: "multiple|consecutive & blank line|empty line", also: "consecutive|row", breaks: lint("no-multiple-empty-lines", { max: 1 }) },
  { name: "SQL built from texts", ban: "sql|query|queries & concatenat(?:e|ion|ing)|interpolat(?:e|ion)|template literal|template string", want: "parameteri[sz]ed? & sql|query|queries", also: "sql|query|queries|build|built|string|or|into|value|user input", remedy: "parameter|parameteri[sz]ed|placeholder", breaks: syntax(":not(TaggedTemplateExpression) > TemplateLiteral[expressions.length>0][quasis.0.value.raw=/^\\s*(?:SELECT|INSERT|UPDATE|DELETE) /]", "BinaryExpression[left.value=/^\\s*(?:SELECT|INSERT|UPDATE|DELETE) /][right.type!='Literal']") },
  { name: "recursion", ban: "recursion|recursive", also: FUNCTIONS, remedy: "loop|iterat", breaks: select("function_declaration[text=/^(?:async )?function (\\w+)\\b[^]*?\\n[^\\x2f*\"'\\n]*(?<![\\w.])\\1\\(/]"), doubts: select(":matches(function_declaration, method_definition, variable_declarator)[text=/^(?:(?:async|function|static|private|public) )*(?!async |function )(\\w+)\\b[^]*\\b\\1\\(/]") },
];
