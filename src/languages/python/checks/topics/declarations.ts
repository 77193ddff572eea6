import type { Probe, Topic } from "../../../parts/house-rules.js";
import { comment, FUNCTIONS, LOOP_COUNTERS, lint, select } from "../../../shared/probes.js";

const HINTS =
  "type hint|type annotation|type annotated?|annotation|annotated?|hint|typed|type signature|(?:static|strict) typing";
const SIGNATURE = `${FUNCTIONS}|and|or|signature|definition|full|fully|complete|both|including|parameter|argument|arg|param|return|value|type`;
const DOCS = "doc string|documented|document|documentation|doc comment";
const PUBLIC = "public|exported";

const OPEN = "function_definition[name.text=/^[^_]/]:not(function_definition function_definition)";
const UNTYPED =
  ":matches(identifier, default_parameter, list_splat_pattern, dictionary_splat_pattern):not([text=/^(?:self|cls)$/])";
const UNDOCUMENTED = ':not([body.children.0.children.0.type="string"])';
const RETURNS = lint("ANN201 ANN202 ANN205 ANN206");
const PARAMETERS = lint("ANN001 ANN002 ANN003");

const SHORT_NAMES = select(
  "assignment[left.text=/^[A-Za-z]$/]:not([right.text=/^TypeVar/])",
  "parameters identifier[text=/^[A-Za-z]$/]:not(type *)",
);

const DOCSTRING = "block > expression_statement:first-child > string";
/** Each with the marks of the others. */
const STYLES = [
  ["Google", "/:param |:returns?:|\\n *-{4,}\\n/"],
  ["NumPy", "/:param |:returns?:|\\n *(?:Args|Returns):\\n/"],
];

const DOCUMENTED: [things: string, ofPublic: Probe[], ofPrivate: Probe[]][] = [
  [
    "function|func|def",
    lint("D102 D103"),
    select(`function_definition[name.text=/^_(?!_.*__$)/]${UNDOCUMENTED}`),
  ],
  [
    "method",
    lint("D102"),
    select(`class_definition function_definition[name.text=/^_(?!_.*__$)/]${UNDOCUMENTED}`),
  ],
  ["class", lint("D101"), select(`class_definition[name.text=/^_/]${UNDOCUMENTED}`)],
  ["module|file", lint("D100"), []],
  ["api|everything|symbol|object|name|interface", lint("D101 D102 D103"), []],
];

// biome-ignore format: a table
export const DECLARATIONS: Topic[] = [
  { name: "a public function with no return type", want: `${PUBLIC} & return type|return annotation|return value`, also: `${FUNCTIONS}|${HINTS}|and`, breaks: lint("ANN201") },
  { name: "a constructor with no return type", want: "__init__|constructor & -> none", also: `${HINTS}|return`, breaks: lint("ANN204") },
  { name: "a function with no return type", want: "return type|return annotation || return value & annotated?", also: `${FUNCTIONS}|${HINTS}|-> none`, breaks: RETURNS, doubts: lint("ANN204") },
  { name: "a parameter with no type", want: `parameter|argument|arg|param & ${HINTS}`, ban: "untyped|unannotated & parameter|argument", also: FUNCTIONS, breaks: PARAMETERS },
  { name: "a public function that lacks a type hint", want: `${PUBLIC} & ${HINTS}`, also: `${SIGNATURE}|api|interface`, breaks: [...lint("ANN201"), ...select(`${OPEN} > parameters > ${UNTYPED}`)] },
  { name: "a function that lacks a type hint", want: HINTS, ban: `untyped|unannotated & ${FUNCTIONS}`, also: `${SIGNATURE}|everything`, breaks: [...PARAMETERS, ...RETURNS], doubts: lint("ANN204") },
  { name: "the type Any", ban: "typing.any|any(?= type| from| as| in| is| annotation|$)", also: "function|type|annotated?|annotation|hint|signature|from typing", breaks: select('type identifier[text="Any"]', 'call[function.text=/cast$/] identifier[text="Any"]'), doubts: select('identifier[text="Any"]:not(import_from_statement *)') },
  { name: "an old alias from typing", ban: "typing & alias || typing.(?:list|dict|tuple|set) || list|dict|tuple & typing", want: "builtin|built in|lowercase|pep 585 & generic", over: ["(?:list|dict|tuple|set)(?:.[\\w, .]*\\])?|generic", "(?:typing.)?(?:list|dict|tuple|set)(?:.[\\w, .]*\\])? & typing|[\\w.]+\\[.*\\] || list & dict"], also: "(?:typing.)?(?:list|dict|tuple|set)(?:\\[[\\w, .]*\\])?|and|or|/|from|import|type|hint|annotation|alias|lowercase|etc|modern", breaks: lint("UP006") },
  { name: "Optional", ban: "(?:typing.)?optional(?:\\[\\w*\\])? & typing|\\]", want: "\\w* [|] none", over: ["\\w* [|] none", "(?:typing.)?optional(?:\\[[\\w.]*\\])?"], also: "type|hint|annotation|union|optional|pep 604", breaks: lint("UP045") },
  { name: "Union", over: ["\\w* [|] \\w*|pep 604", "(?:typing.)?union(?:\\[[\\w, .]*\\])?"], want: "pep 604", also: "type|hint|annotation|union|or|/|optional(?:\\[\\w*\\])?", breaks: lint("UP007 UP045") },
  { name: "an implicit Optional", ban: "implicit & optional", breaks: lint("RUF013") },
  { name: "a type: ignore with no code", ban: "(?:# )?type: ignore & bare|blanket", want: "(?:# )?type: ignore & error code|code", also: "comment|specific", breaks: lint("PGH003") },
  { name: "a type: ignore", ban: "(?:# )?type: ignore", also: "suppress|silence|type|error|mypy|checker|comment", breaks: comment(/#\s*type:\s*ignore/) },
  { name: "a noqa with no code", ban: "(?:# )?noqa & bare|blanket", want: "(?:# )?noqa & code", also: "comment|specific|rule|error|name", breaks: comment(/#\s*noqa(?!:\s*[A-Z])/i) },
  { name: "a noqa", ban: "(?:# )?noqa", also: "suppress|silence|lint|linter|warning|error|comment|suppression", breaks: comment(/#.*\bnoqa\b/i) },
  ...DOCUMENTED.flatMap(([things, ofPublic, ofPrivate]): Topic[] => [
    { name: "a public definition with no docstring", want: `${PUBLIC} & ${things} & ${DOCS}`, ban: `undocumented & ${PUBLIC} & ${things}`, breaks: ofPublic },
    { name: "a definition with no docstring", want: `${things} & ${DOCS}`, ban: `undocumented & ${things}`, also: "start|begin|level|top", breaks: [...ofPublic, ...ofPrivate] },
  ]),
  ...STYLES.flatMap(([style, foreign]): Topic[] => [
    { name: `a docstring that is missing or not in ${style}'s style`, want: `docstring & ${style} & ${PUBLIC}|${FUNCTIONS}`, also: `api|args:?|returns:?|raises:?|section|${PUBLIC}|${FUNCTIONS}|and|format`, breaks: lint("D102 D103"), doubts: select(`${DOCSTRING}[text=${foreign}]`, `function_definition[parameters.text=/,/] ${DOCSTRING}:not([text=/Args:|Parameters/])`, `function_definition[name.text=/^_(?!_)/]${UNDOCUMENTED}`) },
    { name: `a docstring that is not in ${style}'s style`, want: `docstring & ${style}`, also: "follow|format|convention", breaks: select(`${DOCSTRING}[text=${foreign}]`), doubts: lint("D101 D102 D103") },
  ]),
  { name: "a definition with no docstring", want: "docstring", breaks: lint("D101 D102 D103"), doubts: select(`function_definition[name.text=/^_(?!_.*__$)/]${UNDOCUMENTED}`) },
  { name: "a docstring in other quotes", want: 'docstring & triple double quote|"""', also: "(?:three|triple) double quote|format", breaks: lint("D300") },
  { name: "a mutable default", want: "default & immutable", ban: "mutable & default || list|dict|\\[\\]|[{][}] & default & argument|parameter|arg|value", also: `literal|empty|pass|argument|parameter|arg|param|value|object|${FUNCTIONS}|list|dict|set|or|\\[\\]|[{][}]|signature`, remedy: "none", breaks: lint("B006") },
  { name: "a call in a default", ban: "function call & default", also: "argument|parameter|value", breaks: lint("B008") },
  { name: "a positional boolean", ban: "boolean|bool & positional|trap", want: "boolean|bool & keyword(?: only)?", also: "argument|parameter|arg|flag", remedy: "keyword", breaks: lint("FBT001 FBT002"), doubts: lint("FBT003") },
  { name: "*args", ban: "[*]args", breaks: select("parameters list_splat_pattern") },
  { name: "**kwargs", ban: "(?:[*][*])?kwargs", breaks: select("parameters dictionary_splat_pattern") },
  { name: "a lambda that is given a name", ban: "lambda & bound || lambda & assign|assignment|bind|named?", also: "identifier|expression|assignment|bind|variable|name", remedy: "def", breaks: lint("E731") },
  { name: "a lambda", ban: "lambda", also: "function", remedy: "def", breaks: select("lambda") },
  { name: "a name that hides a built-in", ban: "reuse & name & built in || name & after & built in || shadow|override|redefine|overwrite & builtin|built in", also: "variable|name|python|variable|function", breaks: lint("A001 A002") },
  { name: "a name of one letter", ban: `single|one & letter|character|char & name|variable|identifier & ${LOOP_COUNTERS}`, also: "name|variable", breaks: SHORT_NAMES },
  { name: "a name of one letter", ban: "single|one & letter|character|char & name|variable|identifier", also: "name|variable", breaks: SHORT_NAMES, doubts: select(":matches(for_statement, for_in_clause, as_pattern_target, pattern_list) > identifier[text=/^[A-Za-z]$/]") },
  { name: "a name that PEP 8 refuses", want: "pep 8 & naming|name", also: "follow|convention", breaks: lint("N801 N802 N803 N806 N815 N816") },
  { name: "a departure from PEP 8", want: "pep 8", also: "follow|compliant|conform|adhere|guide|guideline|convention", breaks: lint("E101 E111 E2 E3 E4 E7 W191 W291 N801 N802 N803 N806"), doubts: lint("E501", { "line-length": 79 }) },
  { name: "a dataclass that is not frozen", want: "dataclass & frozen(?:=true)?|immutable", also: "data|container|class", breaks: select("decorator[text=/^@(?:dataclasses\\.)?dataclass\\b(?![^]*frozen *= *True)/]") },
];
