import type { Topic } from "../../../parts/house-rules.js";
import { FUNCTIONS, SWALLOW, select } from "../../../shared/probes.js";
import { call, FUNCTION } from "./selectors.js";

const ERR = "[text=/^(?:err|\\w+Err)$/]";
const MESSAGE = `${call("errors.New|fmt.Errorf")} > argument_list > [type=/string_literal$/]:first-child`;
const MESSAGES = "error string|error message|error text";
const CAPITAL = select(`${MESSAGE}[text=/^.[A-Z][a-z]+[ :,."]/]`);
const STOP = select(`${MESSAGE}[text=/(?:[.!?:]|\\\\n).$/]`);

const BLANKED =
  ':matches(assignment_statement, short_var_declaration)[left.last.text="_"][right.children.length=1]';
/** These give something else last, or cannot fail. */
const NO_ERROR =
  "/(?:\\.(?:Load\\w*|Lookup\\w*|Cut\\w*|DecodeRune\\w*|With\\w+|Modf|Caller|Deadline|FromContext|BasicAuth)|^(?:copy|len))$/";
const DROPPED = select(
  `${BLANKED}[right.last.type="call_expression"]:not([right.last.function.text=${NO_ERROR}])`,
  `${BLANKED}[right.text="err"]`,
);
const FALLIBLE =
  "os.(?:Remove|Mkdir|WriteFile|Rename|Setenv|Chdir|Chmod)\\w*|json.Unmarshal|io.Copy|ioutil.WriteFile|http.ListenAndServe";
const HARMLESS =
  "(?:fmt|log|slog|logger|time|sort|slices|t|wg|mu|atomic).\\w+|os.Exit|http.(?:Error|Handle\\w*)|panic|close|delete|copy|cancel|clear|print(?:ln)?|[\\w.]+.(?:R?Lock|R?Unlock|Done|Add|Stop|Set|WriteString|WriteHeader|(?:Info|Warn|Debug|Error|Print)\\w*|Wait|Store|Reset|Inc|Observe|ServeHTTP|Handle(?:Func)?|Use|Grow|WriteByte|WriteRune|Do(?<=once.Do))";
const UNWRAPPED = `${call("fmt.Errorf")}:not([arguments.children.0.text=/%w/])[arguments.text=/,\\s*(?:err|\\w+Err)(?:\\.Error\\(\\))?\\s*[,)]/]`;
const WRAPPING =
  "cross|function|package|boundary|boundaries|up|stack|from|other|caller|%w|fmt.errorf(?:[(].*[)])?|return|before|and|propagat(?:e|ing)|error|context|wrap|wrapped";
const REQUEST = "http.(?:Get|Post|PostForm|DefaultClient.Do)";
const COMPARED = `binary_expression[operator.text=/^[!=]=$/][left.text=/^(?:err|\\w+Err)$/]:not([right.text="nil"])`;

// biome-ignore format: a table
export const ERRORS: Topic[] = [
  { ban: "reflection", also: "reflect|package", means: "Do not import reflect" },
  { name: "a response whose body stays open", want: "close & (?:resp.)?body|bodies", also: "response|http|defer|resp.body.close", breaks: select(`${FUNCTION}:has(${call(REQUEST)}):not([text=/Body\\.Close/]):not([result.text=/Response/])`), doubts: select(`${FUNCTION}:has(${call("\\S+.Do|\\S*[cC]lient.(?:Get|Post)")}):not([text=/Body\\.Close/])`) },
  { name: "a panic", ban: "panic", over: ["error", "panic|panicking"], also: "normal|ordinary|regular|expected|recoverable|error handling|error|control flow|handle|signal|report|or|failure|condition|return", remedy: "error", breaks: select(call("panic|log.Panic\\w*")) },
  { name: "an error that is dropped with _", ban: `_ =|_, _ = || ${SWALLOW}|discard|drop|assign|blank & error|err & _(?: =)?|blank identifier|underscore || _ = err || assign|discard & it|them & _`, also: "return|returned|value|silently|blank identifier|_|one|error", remedy: "handle|check|return", breaks: DROPPED },
  { name: "an unchecked error", ban: `${SWALLOW}|discard|drop|unchecked|unhandled & error|err`, want: "check|handle & error|err", also: `call|result|return|returned|value|silently|or|and|check|handle|immediately|from|${FUNCTIONS}`, remedy: "handle|check|return", breaks: [...DROPPED, ...select(`expression_statement > ${call(FALLIBLE)}`, 'if_statement[condition.text="err != nil"][consequence.children.length=0]')], doubts: select(`expression_statement > call_expression:not(${call(HARMLESS)})`) },
  { name: "an error that is returned bare", want: "wrap|wrapped|context & error|err & always|every|all|before", ban: "bare|naked|unwrapped|raw & error|err & return", also: WRAPPING, remedy: "wrap", breaks: select(UNWRAPPED, `if_statement[condition.text="err != nil"] return_statement > expression_list > ${ERR}`), doubts: select(`return_statement > expression_list > ${ERR}`) },
  { name: "an error that is formatted without %w", want: "%w", ban: "%[vs] & error|err", over: ["%w", "%[vs]"], also: "pass|wrap|wrapping|wrapped|error|err|fmt.errorf(?:[(].*[)])?|verb|when|and|format", remedy: "%w", breaks: select(UNWRAPPED) },
  { name: "an error that is returned unwrapped", want: "wrap|wrapped|wrapping & error|err & context || wrap|wrapped & error || context & %w", also: `${WRAPPING}|when`, breaks: select(UNWRAPPED), doubts: select(`return_statement > expression_list > ${ERR}`) },
  { name: "errors compared with ==", want: "errors.is", ban: "compare|comparing|comparison & error|err & ==", over: ["errors.is", "==|compare|comparing|comparison|equality"], also: "test|specific|against|value|kind|errors.as|/|and|or|compare|comparing|comparison|check|error|err|sentinel|match|direct|inspect|type assertion|==", remedy: "errors.is", breaks: select(`${COMPARED}:not([right.text="io.EOF"])`), doubts: select(COMPARED, `type_assertion_expression[operand.text="err"]`) },
  { name: "a type assertion on an error", want: "errors.as", over: ["errors.as", "type assertion|type switch"], also: "error|type|check", breaks: select(`type_assertion_expression[operand.text="err"]`) },
  { name: "an error message that starts with a capital or ends with a stop", want: `${MESSAGES} & lower case & (?:not end|no trailing|without(?: trailing)?|no) (?:with |in )?(?:a |final |ending )?(?:punctuation|period|full stop)`, ban: `${MESSAGES} & capitali[sz]ed?|capital & punctuation|period|full stop`, also: "start|begin|letter|and|or|end|trailing", breaks: [...CAPITAL, ...STOP] },
  { name: "an error message that starts with a capital", want: `${MESSAGES} & lower case`, ban: `${MESSAGES} & capitali[sz]ed?|capital|upper case`, also: "start|begin|letter", breaks: CAPITAL },
  { name: "an error message that ends with a stop", ban: `${MESSAGES} & punctuation|period|full stop`, also: "or|newline|end|trailing", breaks: STOP },
  { name: "an error that is not the last result", want: "error & last|final", also: `list|position|signature|if|when|return|returned|value|result|${FUNCTIONS}`, breaks: select(`${FUNCTION} > parameter_list.result > [typed.text="error"]:not(:last-child)`) },
  { name: "a sentinel error whose name does not start with Err", want: "sentinel|variable & error & err(?:x+|foo|[*])?", also: "name|prefix|start|begin|variable", breaks: select(`var_spec[value.text=/^(?:errors\\.New|fmt\\.Errorf)/]:not([name.text=/^[eE]rr/]):not(block *)`) },
  { name: "an error type whose name does not end in Error", want: "error type & end|suffix", also: "name|error|custom", breaks: select('method_declaration[name.text="Error"]:not([receiver.text=/Error\\)$/])') },
  { name: "log.Fatal", ban: "log.fatal(?:f|ln|[*])?", also: "/|log.fatalf", remedy: "error", breaks: select(call("log.Fatal\\w*")) },
  { name: "printing with log", ban: "log.print[*]", remedy: "slog|logger|zap|zerolog", breaks: select(call("log.Print\\w*")) },
  { name: "a type assertion that can panic", want: "comma ok || type assertion & comma ok|two value|checked|check|ok", ban: "ignore|discard & type assertion || unchecked|single value|bare & type assertion", also: "handle|from|second|return|value|form|idiom|v|,|result", remedy: "ok", breaks: select("type_assertion_expression:not(:matches(short_var_declaration, assignment_statement)[left.children.length=2] > expression_list[children.length=1] > *):not(var_spec[text=/^\\w+, /] > * > *)") },
  { name: "printing with fmt", ban: "print & fmt(?![.]) || fmt.print[*]? || fmt.println & (?:fmt.)?printf || print statement|print debugging|debug print", also: "log|output|stdout|print|fmt.print(?:ln|f)?|/|or|and|logging|debug|debugging", remedy: "log|logger|slog|zap|zerolog|logging", breaks: select(call("fmt.Print\\w*|print(?:ln)?")) },
  { name: "fmt.Println", ban: "fmt.println", also: "log|output|print|stdout|logging|debug|debugging", remedy: "log|logger|slog|zap|zerolog|logging", breaks: select(call("fmt.Println")), doubts: select(call("fmt.Printf?")) },
  { name: "the package log", ban: "log & package|standard|stdlib|import || (?<=use )log$", also: "standard|library|package", remedy: "slog|zap|zerolog|logrus|logger", breaks: select("import_spec[path.text=/^.log.$/]") },
  { name: "unstructured logging", want: "(?:log/)?slog|structured log|structured logging", over: ["(?:log/)?slog|structured log|structured logging", "log & fmt(?:[.]\\w+)?|package"], also: "logging|log|structured|standard|or|and|/|log.print\\w*|library", breaks: select(call("log.(?:Print|Fatal|Panic)\\w*")), doubts: select(call("fmt.Print\\w*"), "import_spec[text=/logrus|zap|zerolog/]") },
];
