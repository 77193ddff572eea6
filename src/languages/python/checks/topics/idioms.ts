import type { Topic } from "../../../parts/house-rules.js";
import { comment, lint, MAGIC, select } from "../../../shared/probes.js";

const STRINGS = "string|formatting|format|interpolation|style|old|method|and|or|/";
const PERCENT = select('binary_operator[operator.text="%"][left.type=/string$/]');
const FORMAT = select('call[function.attribute.text="format"][function.object.type=/string$/]');
/** The template may be a name. */
const MAY_FORMAT = select('call[function.attribute.text="format"]');
const JOINED = select(
  'binary_operator[operator.text="+"]:matches([left.type="string"], [right.type="string"])',
);
const COMPARE = "compare|comparison|comparing|check|test|against|equality|when|and|or|/";

// biome-ignore format: a table
export const IDIOMS: Topic[] = [
  { name: "formatting with %", ban: "%|percent & format|formatting|interpolation", over: ["f string", "%|percent"], also: "string|formatting|interpolation|style|old", remedy: "f string", breaks: PERCENT },
  { name: "a call of format", ban: "(?:str)?[.]format", over: ["f string", "(?:str)?[.]?format"], also: "string|formatting|interpolation|method", remedy: "f string", breaks: FORMAT, doubts: MAY_FORMAT },
  { name: "formatting with % or format", want: "f string", ban: "%|percent & (?:str)?[.]format", over: ["f string", "%|percent & (?:str)?[.]?format"], also: `${STRINGS}|except (?:in|for) log(?:ging)?`, remedy: "f string", breaks: [...PERCENT, ...FORMAT], doubts: MAY_FORMAT },
  { name: "texts joined with + in a loop", ban: "concatenat(?:e|ion|ing)|[+]= & loop", also: "string|inside|build", over: ["(?:str|\"\")?[.]?join", "concatenat(?:e|ion|ing)|[+]=? & loop"], remedy: "join", breaks: select(':matches(for_statement, while_statement) augmented_assignment[operator.text="+="][right.text=/^(?:f?["\']|str\\()|\\+ *["\']/]'), doubts: select(':matches(for_statement, while_statement) :matches(augmented_assignment[operator.text="+="]:not([right.type=/integer|float/]), binary_operator[operator.text="+"])') },
  { name: "texts joined with +", ban: "string & concatenat(?:e|ion|ing)", over: ["f string", "concatenat(?:e|ion|ing)|[+]"], also: "string|[+]", remedy: "f string|join", breaks: JOINED },
  { name: "None compared with ==", ban: "[=!]= & none", want: "is(?: not)? none || none & (?<=with |using |use )is", over: ["none & is(?: not)?", "[=!]="], also: `singleton|like|if|value|singleton|identity|${COMPARE}|[=!]=|none|is not`, remedy: "is", breaks: lint("E711") },
  { name: "a comparison with True or False", ban: "true|false|boolean & compare|comparison|comparing|[=!]=", also: `condition|conditional|${COMPARE}|true|false|[=!]=|value|boolean`, remedy: "truth|if", breaks: lint("E712") },
  { name: "a comparison of types", want: "isinstance", ban: "compare|comparing|comparison|==|type check & type(?:.\\w.)?", over: ["isinstance", "type(?:[(]\\w*[)])?(?: == \\w*)?"], also: `${COMPARE}|type|==`, remedy: "isinstance", breaks: lint("E721"), doubts: select('comparison_operator > call[function.text="type"]') },
  { name: "a loop over range(len(…))", ban: "range[(]len(?:[(]\\w*[)])?[)]?", want: "enumerate", over: ["enumerate", "range[(]len(?:[(]\\w*[)])?[)]?"], also: "when|index|indices|counter|manual|loop|iterate|over|for \\w+ in", remedy: "enumerate|iterate", breaks: select(":matches(for_statement, for_in_clause)[right.text=/^range\\((?:0, *)?len\\([^()]*\\)\\)$/]"), doubts: lint("SIM113") },
  { name: "a length compared with 0", ban: "len & empty|emptiness || len(?:[(]\\w*[)])? (?:==|>|!=) 0", over: ["truthiness|if (?:not )?\\w+:?", "(?:if )?len(?:[(]\\w*[)])?(?: (?:==|>|!=) 0)?:?"], also: "whether|if|list|sequence|collection|empty|emptiness|check|test", remedy: "truthiness|if", breaks: select("comparison_operator[text=/^len\\(.*\\) *(?:==|>|!=) *0$/]") },
  { name: "a loop that a comprehension could be", want: "comprehension", over: ["comprehension", "loop|append"], also: "list|dict|build|building|simple|append|loop|manual", breaks: lint("PERF401 PERF403") },
  { name: "map or filter", over: ["comprehension", "map & filter"], also: "list|generator|and|or|/", breaks: select("call[function.text=/^(?:map|filter)$/]") },
  { name: "a nested comprehension", ban: "comprehension & (?:multiple|more than one) for || nested|nest & comprehension", also: "may|clause|list|dict", want: "comprehension & (?:at most one|a single|only one) for", breaks: select("[type=/comprehension$/] [type=/comprehension$/]", "for_in_clause ~ for_in_clause") },
  { name: "a list comprehension", ban: "list comprehension", breaks: select("list_comprehension") },
  { name: "a comprehension", ban: "comprehension", breaks: select("[type=/comprehension$/]"), doubts: select("generator_expression") },
  { name: "a nested conditional expression", ban: "nested|nest|chained & ternary|ternaries|conditional expression", also: "inside|other", breaks: select("conditional_expression conditional_expression") },
  { name: "a conditional expression", ban: "ternary|ternaries|conditional expression", breaks: select("conditional_expression") },
  { name: "an assignment expression", ban: "walrus|:=|assignment expression", also: ":=", breaks: select("named_expression") },
  { name: "a file opened without with", want: "context manager|with(?= open| ?block| statement| when| for| to|$)|with open & open|file", over: ["with open|context manager", "open|close"], also: "when done|open|file|handle|block|when|close|manual|manually|i/o|context manager|with|inside|handling", breaks: lint("SIM115") },
  { name: "a text file opened with no encoding", want: "encoding(?:=(?:.utf-8.)?)? & open|file", also: "pass|set|open|file|text|when|argument|utf 8", breaks: lint("PLW1514") },
  { name: "a zip without strict", want: "zip & strict(?:=true|=)?", also: "pass", breaks: lint("B905") },
  { name: "a magic number", ...MAGIC, breaks: lint("PLR2004", { "pylint.allow-magic-value-types": ["str", "bytes"] }), doubts: select("function_definition block :matches(integer, float):not([text=/^[012](?:\\.0)?$/])") },
  { name: "single quotes", want: "double quote", ban: "single quote", over: ["double", "single"], also: "string|literal|quote", breaks: lint("Q000") },
  { name: "double quotes", want: "single quote", ban: "double quote", over: ["single", "double"], also: "string|literal|quote", breaks: lint("Q000", { "flake8-quotes.inline-quotes": "single" }) },
  { name: "a tab in an indent", ban: "tab", over: ["space", "tab"], also: "indent|indentation|character", remedy: "space", breaks: lint("W191") },
  { name: "an indent that is not four spaces", want: "(?:4|four) space", over: ["(?:4|four) space", "tab"], also: "indent|indentation|per|level", breaks: lint("W191 E111 E117") },
  { name: "trailing whitespace", ban: "trailing & whitespace|space", breaks: lint("W291 W293") },
  { name: "a missing trailing comma", want: "trailing comma & multi line", also: "collection|literal|and|argument|list", breaks: lint("COM812") },
  { name: "a semicolon", ban: "semicolon", also: "terminate|end|line", breaks: lint("E702 E703") },
  { name: "several statements on a line", want: "one statement per line", ban: "multiple|compound & statement & line", also: "one|single|same|per", breaks: lint("E701 E702") },
  { name: "a line continued with a backslash", ban: "backslash & continuation", also: "line", remedy: "parenthes", breaks: select("line_continuation") },
  { name: "commented-out code", ban: "commented out", also: "block|dead|or", breaks: lint("ERA001") },
  { name: "a switched-off linter", ban: "(?:# )?pylint: disable", also: "comment", breaks: comment(/pylint:\s*disable/) },
  { name: "a resource that is opened without with", want: "with(?= statement| block) & resource|connection|lock|socket || context manager & resource|connection|lock", also: "close|when|file|and|resource|connection|lock|manage|handle|database|socket|with", breaks: lint("SIM115"), doubts: select("call[function.text=/(?:connect|acquire|close|socket|Session|cursor)$/]:not(with_clause *)") },
  { name: "a needless call of keys", ban: "[.]keys & in|iterate|membership", also: "test|dict|check|over", breaks: lint("SIM118") },
  { name: "an if that stands alone in another", ban: "collapsible & if", breaks: lint("SIM102") },
];
