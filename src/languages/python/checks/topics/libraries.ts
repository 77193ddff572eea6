import type { Topic } from "../../../parts/house-rules.js";
import { lint, SECRETS, select } from "../../../shared/probes.js";
import { STANDARD_MODULES } from "../../standard-modules.js";

const NOT_STANDARD = `/^(?!(?:__future__|${[...STANDARD_MODULES].join("|")})\\b)/`;
const IMPORT = ":matches(import_statement, import_from_statement)";
const FOREIGN = `[children.0.text=${NOT_STANDARD}]`;
const SQL = "sql|query|queries";
const TIME = "datetime|timestamp|datetime.now";

// biome-ignore format: a table
export const LIBRARIES: Topic[] = [
  { name: "a wildcard import", want: "import & name & explicitly", ban: "wildcard|star|glob|[*] & import", also: "from(?: [\\w.…<>]+)?(?= import)|[*]", remedy: "import|name", breaks: lint("F403") },
  { name: "an import from a parent package", ban: "parent & relative & import", breaks: lint("TID252") },
  { name: "a relative import", ban: "relative & import", want: "absolute & import", over: ["absolute", "relative"], also: "name|import|one|path", remedy: "absolute", breaks: lint("TID252", { "flake8-tidy-imports.ban-relative-imports": "all" }) },
  { name: "an unused import", ban: "unused & import", want: "^(?:every|each|all) import & (?<=be |is |are )used", breaks: lint("F401"), needsWhole: true },
  { name: "an import in a function", ban: "import & inside|within|in(?= \\w*(?: )?function) & function|method || inline|local|lazy|function level & import", also: "body|bodies|or|method", remedy: "top", breaks: lint("PLC0415") },
  { name: "an import that is not at the top", want: "import & top|module level", also: "file|module|level|belong|place|live", breaks: lint("E402 PLC0415") },
  { name: "imports out of order", want: "import & sort|isort|ordered|alphabeti[sz]ed?|alphabetical(?:ly)?|group", also: "and|order|sort|isort|group|stdlib|standard library|third party|first party|local|then", breaks: [{ lint: "I001", within: `module:not(:has(> ${IMPORT}${FOREIGN}))` }, ...select(`module > ${IMPORT}${FOREIGN} ~ ${IMPORT}:not(${FOREIGN})`)], doubts: lint("I001") },
  { name: "several imports on a line", want: "import & own line|separate line || one import per line|import on separate line", ban: "multiple & import & line", also: "one|single|same", breaks: lint("E401") },
  { name: "an import from outside the standard library", want: "standard library|stdlib & only|stick", ban: "third party|external & library|libraries|package|dependency|dependencies|module|import", also: "python|python's|module|import|from", breaks: select(`import_statement > *[text=${NOT_STANDARD}]`, `import_from_statement > dotted_name.module_name[text=${NOT_STANDARD}]`) },
  { name: "an unusual alias", want: "import numpy as np|import pandas as pd", breaks: lint("ICN001") },
  { name: "a module without `from __future__ import annotations`", want: "from __future__ import annotations", also: "start|begin|top|module|file", breaks: lint("I002", { "isort.required-imports": ["from __future__ import annotations"] }) },
  { name: "a use of os.path", ban: "os.path(?:.[*])?(?![.]\\w)", want: "pathlib(?:.path)?", over: ["pathlib(?:.path)?", "os.path(?:.[*])?"], also: "when|working|dealing|handle|manipulate|manipulating|join|joining|path|file|filesystem|handling|manipulation|operation|module|function|work", remedy: "pathlib", breaks: lint("TID251", { "flake8-tidy-imports.banned-api": { "os.path": { msg: "use pathlib" } } }) },
  { name: "shell=True", ban: "shell = true", also: "shell|command|pass|set|run|subprocess(?:[.]\\w+)?", remedy: "list", breaks: select('keyword_argument[name.text="shell"][value.text="True"]') },
  { name: "a subprocess that is not checked", want: "subprocess(?:.run)? & check(?:=true|=)", also: "pass|set", breaks: lint("PLW1510") },
  { name: "a request with no timeout", want: "timeout=? & requests?(?:[.]\\w+)?|http|network", also: "set|pass|http|request|outbound|outgoing|external|argument|parameter|and|/|or", breaks: lint("S113"), doubts: select("call[function.text=/(?:urlopen|(?:[sS]ession|client|httpx)\\.(?:get|post|put|patch|delete|request))$/]:not(:has(keyword_argument[name.text=\"timeout\"]))") },
  { name: "verify=False", ban: "verify = false || disable|disabling|turn off & tls|ssl|certificate", also: "pass|set|verification|check|requests", breaks: select('keyword_argument[name.text="verify"][value.text="False"]') },
  { name: "an unsafe yaml.load", want: "(?:yaml.)?safe_load", over: ["(?:yaml.)?safe_load", "(?:yaml.)?load"], also: "yaml|parse|parsing|load", ban: "yaml.load", breaks: lint("S506") },
  { name: "a weak hash", ban: "md5 & sha 1 || weak|insecure & hash", also: "or|and|/|hash|algorithm|function", breaks: lint("S324") },
  { name: "a secret in the code", ...SECRETS, breaks: lint("S105 S106 S107"), doubts: select('assignment[left.text=/key|secret|token|passw|credential/i][right.type="string"]', "string[text=/:\\x2f\\x2f[^\\x2f]*:[^\\x2f]*@|^.(?:sk|ghp|xox.)[-_]|AKIA/]") },
  { name: "SQL built from texts", ban: `${SQL} & f string|concatenat(?:e|ion|ing)|format|formatting|interpolat(?:e|ion)`, want: `parameteri[sz]ed?|bound parameter|bind parameter & ${SQL}`, over: ["parameteri[sz]ed?|placeholder", "f string|concatenat(?:e|ion)|format|formatting|interpolation"], also: `assemble|user input|interpolate|directly|${SQL}|build|built|construct|string|or|and|into|value|from|%|f string|concatenation|formatting`, remedy: "parameter|parameteri[sz]ed|placeholder|bind", breaks: lint("S608") },
  { name: "a naive datetime", ban: `naive & ${TIME}`, want: `(?:datetime.)*now & time zone|tz|tzinfo || time zone|tz|tzinfo|aware & ${TIME} || pass & time zone`, also: "aware|object|pass|time zone|tz|utc", remedy: "time zone|tz|utc|aware", breaks: lint("DTZ001 DTZ002 DTZ003 DTZ004 DTZ005 DTZ006"), doubts: lint("DTZ007 DTZ011") },
  { name: "datetime.utcnow", ban: "(?:datetime.)*utcnow", remedy: "now|time zone|utc", breaks: lint("DTZ003") },
  { name: "a blocking call in an async function", ban: "blocking & async|coroutine", also: "synchronous|sync|operation|event loop|inside|i/o|io|function|def", breaks: lint("ASYNC210 ASYNC220 ASYNC221 ASYNC230 ASYNC251"), doubts: select("function_definition[text=/^async/] call:not(await > *)") },
  { name: "inplace=True", ban: "inplace(?: = true)?", also: "pandas|pass", breaks: select('keyword_argument[name.text="inplace"][value.text="True"]') },
  { name: "a unittest class", ban: "unittest.testcase", over: ["pytest", "unittest(?:.testcase)?"], also: "test|class|subclass|function", breaks: select("class_definition[superclasses.text=/TestCase/]"), doubts: select(":matches(import_statement, import_from_statement)[text=/unittest/]") },
  { name: "a use of a private member", ban: "access & protected & member|attribute|method || access|touch|reach into & private & member|attribute|method", also: "other|another|object|class|from|outside", breaks: lint("SLF001") },
  { ban: "pickle|unpickle|unpickling|pickling", also: "untrusted|load|serialize|deserialize|data|object|serialization", means: "Do not import pickle" },
];
