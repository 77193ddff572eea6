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

const BOOLEAN =
  ':matches(assignment[right.text=/^(?:True|False)$/], assignment[typed.text="bool"]) > identifier.left, [type=/^typed_/][typed.text="bool"] > identifier';
const DOCSTRING = "docstring|summary line";

// biome-ignore format: a table
export const HABITS: Topic[] = [
  ...["eval", "exec"].map((name): Topic => ({ ban: name, also: "function", remedy: "literal_eval", means: `Do not call \`${name}()\`` })),
  { name: "code that is run from a text", ban: "dynamic & code execution|evaluation", breaks: lint("S102 S307") },
  { name: "a test written as `not a in b`", want: "not in", over: ["(?:\\w+ )?not in(?: \\w+)?", "not \\w+ in \\w+"], also: "membership|test|check|if", breaks: lint("E713") },
  { name: "a test written as `not a is b`", over: ["(?:\\w+ )?is not(?: none)?", "not (?:\\w+|[.]{3}) is(?: none| \\w)?"], also: "if", breaks: lint("E714") },
  { name: "a literal compared with is", ban: "is(?= to compare| with| for| on) & literal|string|number|integer", also: "compare|comparison|or|and|string|number|integer|value", remedy: "==", breaks: lint("F632") },
  { name: "a name that looks like a digit", ban: "l & o & i || ambiguous & name", also: "single|character|letter|variable|name|or", breaks: lint("E741") },
  { name: "super with arguments", want: "super & without argument|no argument|zero argument", over: ["super", "super[(]\\w+, self[)]"], breaks: lint("UP008") },
  { name: "a class that inherits from object", ban: "inherit|subclass|derive & object", also: "from|class", breaks: lint("UP004") },
  { name: "an exception that inherits from BaseException", ban: "inherit|subclass|derive & baseexception", over: ["inherit|subclass|derive & exception", "baseexception"], also: "from|custom|exception|class", breaks: select("class_definition[superclasses.text=/\\bBaseException\\b/]") },
  { name: "a call in place of a literal", over: ["literal|[{][}]|\\[\\]", "(?:dict|list|tuple)(?![\\w[])"], also: "and|or|/|empty|constructor|collection|dict|list|\\[\\]|[{][}]", breaks: lint("C408") },
  { name: "an f-string with no placeholder", ban: "f string & (?:without|with no) (?:any )?(?:placeholder|interpolation|expression)", breaks: lint("F541") },
  { name: "an except that only passes", want: "contextlib.suppress", over: ["(?:contextlib.)?suppress", "except & pass"], also: "try|/|block|ignore|exception", breaks: lint("SIM105") },
  { name: "a slice in place of startswith", over: ["(?:''|str)?[.]?(?:starts|ends)with", "slice|slicing"], also: "string|and|/|check|prefix|suffix|or", breaks: select("comparison_operator[text=/\\[(?::[^\\]]+|-[^\\]]+:)\\] *[=!]= *[\"']/]") },
  { name: "a catch of BaseException", ban: "catch|except & baseexception", breaks: select("except_clause[text=/^[^:]*\\bBaseException\\b/]"), doubts: lint("E722") },
  { name: "a metaclass", ban: "metaclass", also: "custom", breaks: select('keyword_argument[name.text="metaclass"]:not([value.text=/ABCMeta/])', 'class_definition[superclasses.text="(type)"]') },
  { name: "a nested class", ban: "nested|nest|inner & class", also: "definition", breaks: select("class_definition class_definition:not([name.text=/^(?:Meta|Config)$/])"), doubts: select(":matches(class_definition, function_definition) class_definition") },
  { name: "a nested try", ban: "nested|nest & try", also: "/|except|block", breaks: select("try_statement try_statement") },
  { name: "a first parameter that is not self or cls", want: "first & self|cls", also: `argument|parameter|name|named|instance|class|classmethod|${FUNCTIONS}|and|self|cls`, breaks: lint("N804 N805") },
  { name: "a change to sys.path", ban: "sys.path", also: "modify|mutate|manipulate|manipulation|append|insert|hack|change|touch", breaks: select('call[function.text=/^sys\\.path\\.(?:append|insert|extend)$/]', "[type=/assignment$/][left.text=/^sys\\.path\\b/]") },
  { name: "an assertion of unittest", ban: "self.assert\\w*[*]?", over: ["assert", "self.assert\\w*[*]?|unittest"], also: "test|pytest|assertion|method|etc|and friends", breaks: lint("PT009") },
  { name: "a lambda in map or filter", ban: "lambda & map|filter", over: ["comprehension", "lambda & map|filter"], also: "map|filter|or|and|/|list|generator", remedy: "comprehension", breaks: select("call[function.text=/^(?:map|filter)$/] > argument_list > lambda") },
  { name: "a mutable class attribute", ban: "mutable & class & attribute|variable", also: "level|default", breaks: lint("RUF012") },
  { name: "a loop variable that is assigned", ban: "reassign|overwrite|rebind & loop variable", also: "inside|loop|body", breaks: lint("PLW2901") },
  { name: "a collection that is changed in its own loop", ban: "modify|mutate|change & iterate|iterating|looping", also: "list|dict|collection|or|while|over", breaks: lint("B909") },
  { name: "a lookup that items would spare", want: "[.]items", over: ["[.]?items", "key|[.]keys|index"], also: "iterate|iterating|over|dict|dictionary|dictionaries|when|both|key|and|value|loop", breaks: lint("PLC0206") },
  { name: "an if that get would spare", want: "(?:dict)?[.]get & default", also: "dict|value|key|lookup|missing", breaks: lint("SIM401") },
  { name: "an if that only returns True or False", want: "return & condition|boolean expression & directly", breaks: lint("SIM103") },
  { name: "a variable that is only returned", ban: "assign|assignment & variable|unnecessary & return", also: "before|immediately|right|only|value", breaks: lint("RET504") },
  { name: "an else that holds only an if", over: ["elif", "else & if"], also: "nested|inside", breaks: lint("PLR5501") },
  { name: "nested with statements", ban: "nested|nest & with(?= statement| block)", breaks: lint("SIM117") },
  { name: "a task that nothing holds", want: "reference & (?:asyncio.)?create_task", ban: "fire and forget & task", also: "store|hold|save|result|task|from|asyncio", breaks: lint("RUF006") },
  { name: "a fixed path under /tmp", ban: "/tmp/?", also: "hard code|path", remedy: "tempfile", breaks: lint("S108") },
  { name: "a docstring that is not in the imperative", want: `${DOCSTRING} & imperative`, also: "mood|first|line|summary|start|verb", breaks: lint("D401") },
  { name: "a summary with no full stop", want: `${DOCSTRING} & period|full stop`, also: "first|line|one line|summary|end|start", breaks: lint("D400") },
  { name: "too few blank lines", want: "(?:two|2) blank line & top level", also: "separate|surround|between|function|class|definition|and", breaks: lint("E302 E305") },
  { name: "a module without __all__", want: "__all__", also: "public|api|export|list|name", breaks: select("module:not([text=/^__all__\\b/m])") },
  { name: "an abstract type from typing", over: ["collections.abc", "typing"], also: "import|from|abstract|type|sequence|mapping|iterable|callable|and", breaks: lint("UP035", undefined, /collections\.abc/) },
  { name: "a type comment", ban: "type comment", remedy: "annotation", breaks: comment(/#\s*type:(?!\s*ignore)/) },
  { name: "a suppression with no reason", want: `(?:# )?(?:type: ignore|noqa) & ${REASONED}`, also: "comment|why|short|brief|or|/", breaks: comment(/^#\s*(?:type: ignore(?:\[.*\])?|noqa(?::[A-Z\d, ]+)?)\s*$/) },
  { name: "a boolean parameter", ban: "boolean|bool|flag & parameter|argument|param", also: `flag|boolean|${FUNCTIONS}`, breaks: select('parameters > :matches([typed.text="bool"], [value.text=/^(?:True|False)$/])') },
  { name: "a boolean with no prefix such as is_", ...BOOLEAN_NAMES, breaks: select(`:matches(${BOOLEAN}):not([text=${FLAG_NAME}])`), doubts: select(`:matches(${BOOLEAN}, assignment[right.type=/^(?:comparison|not)_operator$/] > .left, function_definition[return_type.text="bool"] > .name):not([text=/^_?(?:is|has)_/i])`) },
  { name: "recursion", ban: "recursion|recursive", also: FUNCTIONS, remedy: "loop|iterat", breaks: select("module > function_definition[text=/^(?:async )?def (\\w+)\\b[^]*?\\n[^#\"'>\\n]*(?<![\\w.])\\1\\(/]"), doubts: select("function_definition[text=/^(?:async )?def (\\w+)\\b[^]*(?<!super\\(\\).)\\b\\1\\(/]") },
  { name: "unreachable code", ban: "unreachable", breaks: select("block > [type=/^(?:return|raise|break|continue)_statement$/] + *") },
  { name: "a function that is only a stub", ban: `empty|stub|placeholder & ${FUNCTIONS}|implementation`, also: "body|bodies|or|stub|placeholder", breaks: select("module > function_definition[body.text=/^(?:pass|\\.\\.\\.|raise NotImplementedError.*)$/]"), doubts: select("function_definition > block > :matches(pass_statement, [text=/^\\.\\.\\.|NotImplemented/])") },
];
