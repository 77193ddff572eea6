import type { Topic } from "../../../parts/house-rules.js";
import { CONSTANTS_ARE_FINE, comment, FUNCTIONS, GLOBALS, select } from "../../../shared/probes.js";
import { FUNCTION } from "./selectors.js";

const DOCS = "doc comment|godoc|go doc|comment|documented|document|documentation|docstring";
const EXPORTED = "exported|public|export";
const NAMED = "start|begin|starting|beginning & name";
const OPEN_FUNCTION = `${FUNCTION}[name.text=/^(?!Test|Benchmark|Example|Fuzz)[A-Z]/]:not([receiver.text=/[ *(][a-z]\\w*(?:\\[.*\\])?\\)$/])`;
const OPEN_TYPE = "source_file > type_declaration[text=/^type [A-Z]/]";
const OPEN_VALUE = "source_file > :matches(const_declaration, var_declaration)[text=/^\\w+ [A-Z]/]";
const GROUPED =
  'source_file > [type=/^(?:type|const|var)_declaration$/][text=/^\\w+ \\(/][above=""] [type=/_spec$/][name.text=/^[A-Z]/]';
const DECLARED = `:matches(${FUNCTION}, [type=/^(?:type|var|const)_spec$/], field_declaration, parameter_declaration, method_elem) > [type=/identifier$/]:not(.typed):not(.result), :matches(short_var_declaration, range_clause) > .left > identifier`;
const declared = (name: string): string => `:matches(${DECLARED})[text=${name}]`;
const GLOBAL = 'source_file > var_declaration var_spec:not(block *):not([name.text="_"])';
const SETTLED = "[value.text=/^(?:errors\\.New|fmt\\.Errorf|regexp\\.MustCompile)\\(/]";
const CONTEXT = '[typed.text="context.Context"]';
const CTX = "context.context|context|ctx(?: context.context)?";
const INTERFACE = "interface_type[children.length=0]";

const DOCUMENTED: [things: string, selectors: string[], doubts?: string][] = [
  ["function|func|method", [OPEN_FUNCTION]],
  ["type|struct|interface", [OPEN_TYPE]],
  ["constant|variable", [OPEN_VALUE], GROUPED],
  [
    `identifier|symbol|name|declaration|everything|anything|api|item|${EXPORTED}`,
    [OPEN_FUNCTION, OPEN_TYPE, OPEN_VALUE],
    GROUPED,
  ],
];

// biome-ignore format: a table
export const DECLARATIONS: Topic[] = [
  ...DOCUMENTED.flatMap(([things, selectors, doubts]): Topic[] => [
    { name: "an export with no doc comment", want: `${EXPORTED} & ${things} & ${DOCS}`, ban: `undocumented & ${EXPORTED} & ${things}`, also: "top level", breaks: select(...selectors.map((each) => `${each}[above=""]`)), doubts: doubts ? select(`${doubts}[above=""]`) : [] },
    { name: "an export with no doc comment that starts with its name", want: `${EXPORTED} & ${things} & ${DOCS} & ${NAMED} || ${DOCS} & ${NAMED} & ${things}`, also: "own|describe", breaks: select(...selectors.map((each) => `${each}[isDocumentedByName=false]`)) },
  ]),
  { name: "a doc comment that does not start with its name", want: `${DOCS} & ${NAMED}`, also: "(?:full|complete) sentence|thing|describe|item|being|declaration|what", breaks: select(`:matches(${OPEN_FUNCTION}, ${OPEN_TYPE}, ${OPEN_VALUE})[isDocumentedByName=false]:not([above=""])`) },
  { name: "a doc comment with no full stop", want: `${DOCS} & period|full stop`, also: `end|${EXPORTED}|item|(?:full|complete) sentence|and`, breaks: select(`source_file > [type=/_declaration$/][above=/[\\w)]$/]:not([above=/go:\\w+.*$/])`) },
  { name: "a package with no comment", want: `package & ${DOCS}`, also: "level", breaks: [], doubts: select('package_clause[above=""]') },
  { name: "an init function", ban: "(?:func )?init", also: "function|func|package", breaks: select('function_declaration[name.text="init"]') },
  { name: "mutable global state", ban: "mutate|mutating|modify & global|package level || global|package level & mutable|state || globals & mutable", also: "mutable|state|variable|var|shared", breaks: select(`${GLOBAL}:matches(:not([value]), [value.text=/^(?:make|new)\\(|\\{\\}$|^(?:0|false|nil)$/])`), doubts: select(`${GLOBAL}:not(${SETTLED})`) },
  { name: "a global variable", ban: "global|package level & variable|var|state & (?:except(?: for)?|apart from|other than) (?:constants and )?(?:sentinel )?error", also: "mutable|and|constant", breaks: select(`${GLOBAL}:not(${SETTLED})`), doubts: select(`${GLOBAL}[value.text=/^regexp/]`) },
  { name: "a global variable", ban: GLOBALS, also: CONSTANTS_ARE_FINE, breaks: select(`${GLOBAL}:not(${SETTLED})`), doubts: select(GLOBAL) },
  { name: "a context that is not the first parameter", want: `${CTX} & first`, also: `list|signature|position|parameter|argument|arg|param|pass|passed|take|accept|named|${FUNCTIONS}|${CTX}|when|present|if|i/o|io|block|perform|network|or`, breaks: select(`parameter_list:not(.result) > ${CONTEXT}:not(:first-child):not([typed.text=/testing/] + *)`), doubts: select(`${FUNCTION}:not([name.text=/^(?:main|Test)/]):not([parameters.text=/context\\.Context|http\\.Request/]):has(call_expression[function.text=/^(?:context\\.(?:Background|TODO)|http\\.(?:Get|Post|NewRequest)|\\S*\\.(?:Query|QueryRow|Exec))$/])`) },
  { name: "a context in a struct", ban: `${CTX} & struct`, also: "pass|as (?:a )?parameter|store|stored|storing|field|inside|embed|hold|type", remedy: "pass", breaks: select(`field_declaration${CONTEXT}`) },
  { name: "interface{}", ban: "interface ?[{][}]", over: ["any", "interface ?[{][}]|empty interface"], also: "empty|type", remedy: "any", want: "empty interface & any", breaks: select(INTERFACE) },
  { name: "any", over: ["interface ?[{][}]", "any"], breaks: select('type_identifier[text="any"]') },
  { name: "an empty interface", ban: "empty interface || any(?=$| type| or| and|/) || interface ?[{][}] & any", also: "interface ?[{][}]|any|type|or|and|/", remedy: "generic|concrete|type", breaks: select(INTERFACE, 'type_identifier[text="any"]:not(type_parameter_list *)') },
  { name: "a named result", ban: "name & return value|result || named & return|result", also: "value|parameter", breaks: select("parameter_list.result > parameter_declaration[name]") },
  { name: "a receiver named this or self", ban: "receiver & this|self|me", also: "\"|name|named|or|/|this|self|me|method|generic", remedy: "short|letter|abbreviation", breaks: select("parameter_list.receiver > [name.text=/^(?:this|self|me)$/]") },
  { name: "a long name for a receiver", want: "receiver & short|(?:one|1)(?: or |-| to )(?:two|2) (?:letter|character)", also: "name|short|long|method", breaks: select("parameter_list.receiver > [name.text=/^\\w{4}/]"), doubts: select("parameter_list.receiver > [name.text=/^\\w{3}/]") },
  { name: "a value receiver", want: "pointer receiver", ban: "value receiver", also: "method", breaks: select('parameter_list.receiver > :not([typed.type="pointer_type"])') },
  { name: "a package name with a capital or an underscore", want: "package & lower case|single word|one word", ban: "package & underscore|mixed caps|camel case|capital", also: "mixed caps|name|short|and|or|single|word|lower case|(?:no|without) (?:underscore|mixed caps)|underscore|mixed caps", breaks: select("package_identifier[text=/[A-Z]|_(?!test$)/]:not(import_spec *):not(qualified_type *)") },
  { name: "a package with an empty name", ban: "package & util|utils|common|helper|misc", also: "name|named|called|or|/|util|common|helper|misc|base|shared|generic", breaks: select("package_clause[text=/ (?:utils?|common|helpers?|misc)$/]") },
  { name: "a name with an underscore", want: "mixed caps|camel case || camel case & pascal case & unexported|private & exported|public", ban: "underscore|snake case & name|identifier|variable || snake case", over: ["mixed caps|camel case", "underscore|snake case"], also: `name|named|naming|identifier|variable|constant|${FUNCTIONS}|and|or|mixed caps|pascal case|multi word|one`, remedy: "mixed caps|camel case", breaks: select(declared("/^(?!Test|Benchmark|Example)\\w*[A-Za-z0-9]_[A-Za-z0-9]/")) },
  { name: "a constant in capitals", ban: "all caps|screaming(?: snake)?(?: case)?|upper snake case & constant", also: "name", remedy: "mixed caps|camel case", breaks: select("const_spec[name.text=/^[A-Z0-9]+_[A-Z0-9_]+$/]"), doubts: select("const_spec[name.text=/^[A-Z]{4,}$/]") },
  { name: "an initialism in mixed case", want: "id & url & upper case|caps|case || initialism|acronym", over: ["\\w*(?:ID|URL|HTTP)\\w*", "\\w*(?:Id|Url|Http)\\w*"], also: "word|or|same|keep|(?:not )?\\w*(?:ID|URL|HTTP)\\w*|case|consistent|caps|capitals|capitali[sz]ed?|upper case|name|identifier|id|url|http|api|json|and|like", breaks: select(declared("/(?:Id|Url|Uri|Http|Https|Api|Json|Xml|Sql|Html|Uuid|Tcp)(?![a-z])/")) },
  { name: "a getter that starts with Get", ban: "getter|accessor & get", also: "it|after|field|prefix|start|begin|name|named|method", breaks: select("method_declaration[name.text=/^Get[A-Z]/][parameters.children.length=0][result]"), doubts: select("method_declaration[name.text=/^Get[A-Z]/][result]") },
  { name: "an interface whose name starts with I", ban: "interface & prefix|start|begin & i", also: "name", breaks: select('type_spec[typed.type="interface_type"][name.text=/^I[A-Z][a-z]/]') },
  { name: "an interface of one method whose name does not end in -er", want: "interface & single method|one method & -?er", also: "name|named|end|suffix", breaks: select('type_spec[typed.type="interface_type"][typed.children.length=1][typed.last.type="method_elem"]:not([name.text=/[eo]r$/])') },
  { limit: "interface & method", also: "small", upTo: (most) => ({ name: `an interface of over ${most} methods`, breaks: select(`interface_type[children.length>${most}]`) }) },
  { limit: "return value|result|return & value", also: FUNCTIONS, upTo: (most) => ({ name: `over ${most} results`, breaks: select(`parameter_list.result[children.length>${most}]`) }) },
  { name: "a dot import", ban: "import & with a dot || dotted & import || dot import|import [.]", also: "package", breaks: select('import_spec[name.text="."]') },
  { name: "a blank import", ban: "blank|underscore|side effect & import", also: "identifier", breaks: select('import_spec[name.text="_"]') },
  { name: "a package from outside the standard library", want: "standard library|stdlib & only|stick", ban: "third party|external & library|libraries|package|dependency|dependencies|module|import", also: "go|package|import|from", breaks: select("import_spec[path.text=/^.[^\\x2f]*\\./]:not([path.text=/\\x2finternal\\x2f|example\\./])"), doubts: select("import_spec[path.text=/^.[^\\x2f]*\\./]") },
  { ban: "(?:io/)?ioutil(?:.[*])?(?![.]\\w)", also: "function|helper|package|import", remedy: "os|io", means: "Do not import io/ioutil" },
  { name: "cgo", ban: "cgo", breaks: select("import_spec[path.text=/^.C.$/]") },
  { name: "a type parameter", ban: "generics|type parameter", breaks: select("type_parameter_list") },
  { name: "an embedded mutex", ban: "embed|embedded|embedding & (?:sync.)?mutex", over: ["(?:sync.)?mutex", "embed|embedded|embedding"], also: "named|field|struct|it", remedy: "field|mu", breaks: select("field_declaration[typed.text=/^sync\\.(?:RW)?Mutex$/]:not([name])") },
  { name: "a json tag that is not snake_case", want: "tag & snake case", also: "json|struct|name|key|field", breaks: select('field_declaration[tag.text=/json:"[^",]*[A-Z]/]') },
  { name: "a json tag that is not camelCase", want: "tag & camel case", also: "json|struct|name|key|field", breaks: select('field_declaration[tag.text=/json:"(?:[A-Z]|[^",]*_)/]') },
  { name: "an exported field with no json tag", want: "json & tag", also: "serialized|marshall?ed|api|struct|field|exported", breaks: select("field_declaration_list:has([tag.text=/json:/]) > field_declaration[name.text=/^[A-Z]/]:not([tag.text=/json:/])"), doubts: select("field_declaration[name.text=/^[A-Z]/]:not([tag.text=/json:/])") },
  { name: "a nolint", ban: "(?:// ?)?nolint", also: "comment|directive", breaks: comment(/^\/\/\s*nolint/) },
  { name: "commented-out code", ban: "commented out", also: "block|dead|or", breaks: comment(/^\/\/ ?(?:\w+(?:, \w+)* := .*|(?:return |defer )?[\w.]+\(.*\)|(?:if|for|func) .*\{)$/), doubts: comment(/^\s*\/[/*].*(?:[{}]$|:?= )/) },
];
