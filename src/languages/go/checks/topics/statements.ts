import type { Topic } from "../../../parts/house-rules.js";
import {
  EARLY_RETURN,
  FUNCTIONS,
  MAGIC,
  NESTING,
  NESTING_WORDS,
  nested,
  SECRETS,
  select,
} from "../../../shared/probes.js";
import { call, FUNCTION } from "./selectors.js";

const SWITCH = ":matches(expression_switch_statement, type_switch_statement)";
/** An `else if` is no deeper than its `if`. */
const BLOCKS = `if_statement:not(.alternative), for_statement, select_statement, ${SWITCH}`;
const ELSE =
  "if_statement:not(.alternative)[consequence.text=/(?:^\\{|\\n)\\s*return\\b.*\\s*\\}$/]:not([consequence.text=/\\}\\s*\\}$/][consequence.text=/\\n.*\\n.*\\n/]) > block.alternative";
const SQL = "sql|query|queries";
const QUERY = "/^.\\s*(?:SELECT|INSERT|UPDATE|DELETE) /i";
const SECRET = "/secret|passw|api_?key|token$|credential/i";

// biome-ignore format: a table
export const STATEMENTS: Topic[] = [
  { name: "a naked return", ban: "naked|bare & return", also: `${FUNCTIONS}|named|result|value`, breaks: select(`${FUNCTION}[result] return_statement[children.length=0]:not(func_literal *)`, "func_literal[result] return_statement[children.length=0]:not(func_literal func_literal *)") },
  { name: "a defer in a loop", ban: "defer|deferring & loop", also: "range|deferring|inside|within|body|for", breaks: select("for_statement defer_statement:not(for_statement func_literal *)"), doubts: select("for_statement func_literal for_statement defer_statement") },
  { name: "an else after a return", ban: "else & unnecessary|redundant|needless|superfluous || else & after|when|following & return", also: "early|redundant|unneeded|happy path|left aligned|first|block|branch|unnecessary|if|end", remedy: "early", breaks: select(ELSE) },
  { name: "an else after a return", want: EARLY_RETURN, over: [EARLY_RETURN, "else|nest|nesting"], also: "early|redundant|unneeded|happy path|left aligned|first|block|branch|if|/|deep|deeply|conditional|nested|reduce|nesting|error", breaks: select(ELSE), doubts: select("if_statement > .consequence if_statement") },
  { name: "a switch with no default", want: "switch & default", also: "end|case|clause|branch", breaks: select(`${SWITCH}:not(:has(> default_case))`) },
  { name: "fallthrough", ban: "fall through", also: "switch|case", breaks: select("fallthrough_statement") },
  { name: "a label", ban: "label|labell?ed", also: "break|continue|or|loop", breaks: select("labeled_statement") },
  { name: "a nested loop", ban: "nested|nest & loop", breaks: select(nested("for_statement", 1)) },
  { name: "a goroutine that nothing waits for", ban: "fire and forget|leak & goroutine", breaks: [], doubts: select("go_statement") },
  { name: "a counting loop that could be a range", over: ["range", "three clause|c style|classic|index based|indexed"], also: "for|loop|i := range n", breaks: select("for_clause[text=/^(\\w+) := 0; \\1 < [^;]*; \\1\\+\\+$/]") },
  { name: "a goroutine", ban: "goroutine", also: "start|spawn|launch", breaks: select("go_statement") },
  { name: "a struct literal with no field names", want: "struct & field name|keyed|named field|key|name (?:their|its|the) field", ban: "unkeyed|positional & struct|field|literal", also: "literal|composite|field|struct|initiali[sz](?:e|ing|ation)|when", breaks: select('composite_literal[typed.type=/^(?:type_identifier|qualified_type)$/] > literal_value:has(> literal_element):not([parent.typed.text=/(?:s|List|Slice)$/])'), doubts: select("composite_literal:not([typed.type=/slice|array|map/]) > literal_value > literal_element", "literal_element > literal_value > literal_element") },
  { name: "new", ban: "new(?:[(]t[)])?(?=$)", over: ["&t[{][}]", "new(?:[(]t[)])?"], breaks: select(call("new")) },
  { name: "an empty slice literal", over: ["var \\w+ \\[\\]\\w+|nil slice", "(?:\\w+ := )?\\[\\]\\w+[{][}]|empty slice"], also: "empty|slice|literal", breaks: select("short_var_declaration[right.text=/^\\[\\][\\w.*]+\\{\\}$/]") },
  { name: "the default HTTP client", ban: "default client || http.defaultclient|default http client", remedy: "timeout|client", also: "http|request", breaks: select(call("http.(?:Get|Post|PostForm|Head)"), 'selector_expression[text="http.DefaultClient"]') },
  { name: "HTTP with no timeout", want: "http & timeout", also: "client|http.client|set|request|or|http.get|outbound", remedy: "timeout|client", breaks: select(call("http.(?:Get|Post|PostForm|Head)"), 'selector_expression[text="http.DefaultClient"]'), doubts: select('composite_literal[typed.text=/^http\\.(?:Client|Server)$/]:not([text=/Timeout/])') },
  { name: "SQL built from texts", ban: `${SQL} & (?:fmt.)?sprintf|concatenat(?:e|ion|ing)|formatting|interpolation`, want: `parameteri[sz]ed?|placeholder & ${SQL}`, also: `${SQL}|build|built|string|or|and|concatenation|(?:fmt.)?sprintf`, remedy: "parameter|parameteri[sz]ed|placeholder", breaks: select(`${call("fmt.Sprintf")}[arguments.children.0.text=${QUERY}]`, `binary_expression[left.text=${QUERY}]:not([right.type=/string_literal/])`) },
  { name: "a secret in the code", ...SECRETS, breaks: select(`:matches(const_spec, var_spec)[name.text=${SECRET}][value.text=/^"(?=.*\\d)\\S{6,}"$/]`), doubts: select(`:matches(const_spec, var_spec, short_var_declaration, assignment_statement, keyed_element)[children.0.text=${SECRET}][last.text=/^"../]`, "[type=/string_literal$/][text=/:\\x2f\\x2f[^\\x2f]*:[^\\x2f]*@|^.(?:sk|ghp|xox.)[-_]|AKIA/]") },
  { name: "a magic number", ...MAGIC, breaks: select("block binary_expression[operator.text=/[<>=]/] > :matches(int_literal, float_literal):not([text=/^[012](?:\\.0)?$/])"), doubts: select("block :matches(int_literal, float_literal):not([text=/^[012](?:\\.0)?$/]):not(const_spec *)") },
  { limit: NESTING, also: NESTING_WORDS, upTo: (most) => ({ name: `blocks nested over ${most} deep`, breaks: select(nested(BLOCKS, most)) }) },
  { limit: "complexity", also: `cyclomatic|gocyclo|score|${FUNCTIONS}`, upTo: (most) => ({ name: `a complexity over ${most}`, breaks: [{ select: FUNCTION, holding: { select: "if_statement, for_statement, expression_case, type_case, communication_case, binary_expression[operator.text=/^(?:&&|\\|\\|)$/]", least: most } }] }) },
  { name: "an Unlock that is not deferred", want: "defer & unlock|release", also: "mutex|lock|(?:mu.)?unlock|right|immediately|after", breaks: select(`expression_statement > ${call("\\S+.R?Unlock")}:not(defer_statement *)`) },
  { name: "a return of nil, nil", ban: "nil, nil", also: "return", breaks: select('return_statement[text=/^return nil, *nil$/]') },
  { name: "a helper that does not call t.Helper", want: "t.helper", also: `test|helper|${FUNCTIONS}|first`, breaks: select(`${FUNCTION}[parameters.text=/testing\\.[TB]/]:not([name.text=/^(?:Test|Benchmark|Fuzz)/]):not([body.text=/\\.Helper\\(\\)/])`) },
];
