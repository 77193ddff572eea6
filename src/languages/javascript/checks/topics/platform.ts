import type { Topic } from "../../../parts/house-rules.js";
import { lint, SECRETS } from "../../../shared/probes.js";
import { globals, method, syntax } from "./probes.js";

const CONSOLE = "MemberExpression:matches([object.name='console'], [object.property.name='console'])";
const SECRET = "/secret|passw|api_?key|token$|credential/i";
const RETURNS_MARKUP = ":has(JSXElement, JSXFragment)";
const attribute = (name: string): string => `JSXAttribute[name.name='${name}']`;

// biome-ignore format: a table
export const PLATFORM: Topic[] = [
  { name: "console.log", ban: "console[. ]log", also: "logging|output|or|stray|leftover|debug|debugging", remedy: "log|logger|pino|winston", breaks: syntax(`${CONSOLE}:matches([property.name='log'], [property.value='log'])`) },
  { name: "a use of console", ban: "console(?:.[*])?(?![.]\\w)", also: "log|print|debug|debugging|or|method|output|logging|stray|leftover", remedy: "log|logger|pino|winston", breaks: syntax(CONSOLE) },
  { name: "debugger", ban: "debugger", also: "stray|leftover", breaks: lint("no-debugger") },
  { name: "eval", ban: "eval", also: "string|function", breaks: lint("no-eval") },
  { name: "the Function constructor", ban: "new function|function constructor", breaks: lint("no-new-func") },
  ...["fetch", "alert", "confirm", "prompt", "localStorage", "sessionStorage", "setTimeout", "setInterval", "XMLHttpRequest", "isNaN"].map((name): Topic => ({ name, ban: `(?:window.)?${name}`, also: "raw|direct|global|native|api|access|bare", breaks: globals(name) })),
  { name: "parseInt with no radix", want: "parseint & radix", also: "number|10|base|when|pass|argument", breaks: lint("radix") },
  { name: "new Date", ban: "new date", breaks: syntax("NewExpression[callee.name='Date'][arguments.length=0]"), doubts: syntax("NewExpression[callee.name='Date']") },
  { name: "the Array constructor", ban: "new array|array constructor", remedy: "literal", breaks: syntax(":matches(NewExpression, CallExpression)[callee.name='Array']") },
  { name: "a change to a built-in prototype", ban: "extend|modify|patch|monkey patch|mutate & prototype", also: "(?:array|object|string).prototype|other|native|object|or", breaks: lint("no-extend-native") },
  { name: "a synchronous call", ban: "[*]sync || sync|synchronous|[*]sync & fs|file|filesystem|file system|i/o|io", also: "method|api|function|operation|blocking|fs", remedy: "async|promise", breaks: syntax("CallExpression:matches([callee.name=/Sync$/], [callee.property.name=/Sync$/]):not([callee.name='flushSync'])") },
  { name: "dangerouslySetInnerHTML", ban: "dangerouslysetinnerhtml", breaks: syntax(attribute("dangerouslySetInnerHTML"), "Property[key.name='dangerouslySetInnerHTML']") },
  { name: "innerHTML", ban: "[.]?innerhtml", also: "build|html|render|content|assign|assignment|set", remedy: "textcontent", breaks: syntax("AssignmentExpression[left.property.name='innerHTML']"), doubts: syntax("MemberExpression[property.name='innerHTML']", attribute("dangerouslySetInnerHTML")) },
  { name: "a secret in the code", ...SECRETS, breaks: syntax(`VariableDeclarator[id.name=${SECRET}] > Literal.init[value=/^(?=.*\\d)\\S{6,}$/]`), doubts: syntax(`:matches(VariableDeclarator[id.name=${SECRET}], Property[key.name=${SECRET}], AssignmentExpression[left.property.name=${SECRET}]) > Literal[value=/./]`, "Literal[value=/:\\x2f\\x2f[^\\x2f]*:[^\\x2f]*@|^(?:sk|ghp|xox.)[-_]|AKIA|^Bearer ./]") },
  { name: "a focused test", ban: "(?:it|test|describe)?[.]only|focused test", also: "test|or|/", breaks: syntax("MemberExpression[object.name=/^(?:it|test|describe)$/][property.name='only']") },
  { name: "a skipped test", ban: "(?:it|test|describe)?[.]skip|skipped test", also: "test|or|/", breaks: syntax("MemberExpression[object.name=/^(?:it|test|describe)$/][property.name='skip']") },
  { name: "an inline style", ban: "inline & style|styling|css || style=(?:[{][{].*[}][}])?|style prop|style attribute", also: "jsx|prop|attribute|component", remedy: "css|tailwind|class|classname|styled", breaks: syntax(attribute("style")) },
  { name: "a class component", ban: "class & component", want: "function|functional & component", over: ["function|functional|hook", "class"], also: "react|component|based|hook|and", remedy: "function|functional|hook", breaks: syntax(":matches(ClassDeclaration, ClassExpression):matches([superClass.name=/Component$/], [superClass.property.name=/Component$/])") },
  { name: "an index as a key", ban: "index|indices & key", also: "array|react|list|prop|item", remedy: "id", breaks: syntax(`${method("map")} ${attribute("key")} > * > Identifier[name=/^(?:i|idx|index)$/]`), doubts: syntax(`${method("map")} > :function[params.length>1] ${attribute("key")}:not([value.expression.type='MemberExpression'])`) },
  { name: "spread props", ban: "spread & prop", also: "jsx", breaks: syntax("JSXSpreadAttribute") },
  { name: "an image with no alt", want: "<?img>?|image & alt", also: "text|attribute|tag|element", breaks: syntax(`JSXOpeningElement[name.name='img']:not(:has(${attribute("alt")}, JSXSpreadAttribute))`) },
  { name: "a button with no type", want: "<?button>? & type", also: "attribute|element", breaks: syntax(`JSXOpeningElement[name.name='button']:not(:has(${attribute("type")}, JSXSpreadAttribute))`) },
  { name: "a component that is not PascalCase", want: "component & pascal case", also: "react|name", breaks: syntax(`FunctionDeclaration[id.name=/^(?!render|use)[a-z]|_/]:has(ReturnStatement > JSXElement):not(:function *)`), doubts: syntax(`:matches(FunctionDeclaration, VariableDeclarator[init.type=/Function/])[id.name=/^[a-z]|_/]${RETURNS_MARKUP}:not(:function *)`) },
  { name: "a hook that is called conditionally", want: "hook & top level", ban: "hook & conditionally|condition|conditional|loop", also: "react|inside|or|loop|condition|component", breaks: syntax(":matches(IfStatement, ConditionalExpression, LogicalExpression, SwitchCase, [type=/^(?:For|While)/]) CallExpression[callee.name=/^use[A-Z]/]"), doubts: syntax(":function :function CallExpression[callee.name=/^use[A-Z]/]", "IfStatement:has(ReturnStatement) ~ * CallExpression[callee.name=/^use[A-Z]/]") },
];
