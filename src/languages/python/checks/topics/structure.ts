import type { Topic } from "../../../parts/house-rules.js";
import {
  CONSTANTS_ARE_FINE,
  EARLY_RETURN,
  FUNCTIONS,
  GLOBALS,
  lint,
  NESTING,
  NESTING_WORDS,
  nested,
  select,
} from "../../../shared/probes.js";

const LOOP = "for_statement, while_statement";
const TOP = "module > expression_statement > assignment";
const CONSTANT = "[left.text=/^(?:_*[A-Z]\\w*|__\\w+__)$/]";
const MUTABLE = "[right.text=/^(?:[[{]|(?:\\w+\\.)?(?:list|dict|set|defaultdict|deque|Counter)\\()/]";
const GUARD = "if_statement[condition.text=/^__name__ *==/]";

// biome-ignore format: a table
export const STRUCTURE: Topic[] = [
  { name: "a global statement", ban: "(?:write to|modify|mutate|rebind) global || (?<=with |using )global || global & keyword|statement || global(?=$) || modify|mutate|assign|rebind & module level|global & variable & from|inside & function", also: "function|variable|rebind|modify|mutate|state", breaks: select("global_statement") },
  { name: "mutable global state", ban: "global|module level|top level & mutable|state || globals & mutable", also: "mutable|state|variable|shared", breaks: select("global_statement", `${TOP}${MUTABLE}:not(${CONSTANT})`), doubts: select(`${TOP}${MUTABLE}:not([left.text=/^__/])`) },
  { name: "a global variable", ban: GLOBALS, also: `${CONSTANTS_ARE_FINE}|share|state|between|function`, breaks: select("global_statement", `${TOP}:not(${CONSTANT}):matches(${MUTABLE}, :not([right.type="call"]):not([right.type="lambda"]))`), doubts: select(`${TOP}:not(${CONSTANT}):not([right.text=/[lL]ogger\\(/])`) },
  { name: "an unused variable", ban: "unused & variable|local|var", also: "local", breaks: lint("F841") },
  { name: "an unused parameter", ban: "unused & parameter|argument|arg", also: FUNCTIONS, breaks: lint("ARG001"), doubts: lint("ARG002 ARG003 ARG004") },
  { name: "an else after a return", ban: "else & unnecessary|redundant|needless|superfluous || else & after|when|following & return", want: EARLY_RETURN, over: [EARLY_RETURN, "else|nest|nesting"], also: "raise|or|early|unneeded|redundant|happy path|flat|end|block|branch|unnecessary|if|deep|deeply|conditional|nested|reduce|nesting", remedy: "early", breaks: lint("RET505", undefined, /`else`/), doubts: [...lint("RET505 RET506"), ...select("if_statement if_statement")] },
  { name: "a nested function", ban: `functions? (?:inside|within) (?:of )?(?:(?:an)?other |a )?function || nested|inner|nest & ${FUNCTIONS}`, also: "definition", breaks: select("function_definition function_definition") },
  { name: "a nested loop", ban: "nested|nest & loop", breaks: select(nested(LOOP, 1)), doubts: select(`:matches(${LOOP}) for_in_clause`, "for_in_clause ~ for_in_clause", "[type=/comprehension$/] [type=/comprehension$/]") },
  { name: "an else on a loop", ban: "else & (?:on|after|with) (?:a )?(?:for|while|loop) || for ?[/.…]* ?else", also: "for|while|and|or|block|loop|clause", breaks: select(`:matches(${LOOP}) > else_clause`) },
  { name: "while True", ban: "while true:?", also: "loop", breaks: select('while_statement[condition.text=/^(?:True|1)$/]') },
  { name: "multiple inheritance", ban: "multiple inheritance", breaks: [], doubts: select("class_definition[superclasses.children.length>1]") },
  { name: "a static method", ban: "@?static method", also: "decorator", remedy: "function", breaks: select('decorator[text="@staticmethod"]') },
  { name: "code that runs on import", want: "if __name__ == .__main__.:?|__main__ guard|main guard", ban: "side effect & module level|top level || side effect & import", also: "guard|script|entry point|behind|under|wrap|executable|time|top level|block|logic", breaks: [], doubts: select(`module > :matches(expression_statement[children.0.type="call"], ${LOOP}, with_statement, if_statement):not(${GUARD})`, 'module:not(:has(> if_statement)) > function_definition[name.text="main"]') },
  { limit: "complexity", also: `cyclomatic|mccabe|score|${FUNCTIONS}`, upTo: (most) => ({ name: `a complexity over ${most}`, breaks: lint("C901", { "mccabe.max-complexity": most }) }) },
  { limit: NESTING, also: NESTING_WORDS, upTo: (most) => ({ name: `blocks nested over ${most} deep`, breaks: select(nested(`if_statement, try_statement, with_statement, match_statement, ${LOOP}`, most)) }) },
  { limit: "return", also: `${FUNCTIONS}|point`, upTo: (most) => ({ name: `over ${most} returns in a function`, breaks: lint("PLR0911", { "pylint.max-returns": most }) }) },
  { limit: "branch", also: FUNCTIONS, upTo: (most) => ({ name: `over ${most} branches in a function`, breaks: lint("PLR0912", { "pylint.max-branches": most }) }) },
  { limit: `statement & ${FUNCTIONS}`, upTo: (most) => ({ name: `over ${most} statements in a function`, breaks: lint("PLR0915", { "pylint.max-statements": most }) }) },
  { limit: "positional & argument|parameter|arg", also: `${FUNCTIONS}|take`, upTo: (most) => ({ name: `over ${most} positional parameters`, breaks: lint("PLR0917", { "pylint.max-positional-args": most }) }) },
  { limit: "public method & class", upTo: (most) => ({ name: `over ${most} public methods`, breaks: lint("PLR0904", { "pylint.max-public-methods": most }) }) },
  { name: "a test whose name does not start with test_", want: "test & test_[*]?", also: "function|name|named|start|begin|prefix", breaks: [], doubts: select("function_definition:not([name.text=/^test_/]):has(assert_statement)") },
];
