/** What teams' rules for Python speak of, and the rules of Ruff that decide it. A selector stands in where Ruff has none. */
import type { Wording } from "../../../parts/checks.js";
import type { Subject, Topic } from "../../../parts/house-rules.js";
import { select } from "../../../shared/probes.js";
import { DECLARATIONS } from "./declarations.js";
import { ERRORS } from "./errors.js";
import { HABITS } from "./habits.js";
import { IDIOMS } from "./idioms.js";
import { LIBRARIES } from "./libraries.js";
import { STRUCTURE } from "./structure.js";

export const topics: Topic[] = [...HABITS, ...ERRORS, ...DECLARATIONS, ...IDIOMS, ...LIBRARIES, ...STRUCTURE];

// biome-ignore format: a table
export const subjects: Subject[] = [
  { name: "a test", words: "(?:unit )?test(?: function| name| case)?", found: select("identifier[text=/^(?:test_|Test|pytest$|unittest$)/]") },
  { name: "an enum", words: "enum(?: member| value)?", found: select("identifier[text=/Enum$|Flag$/]") },
  { name: "a decorator", words: "decorator", found: select("decorator", "function_definition function_definition") },
  { name: "a regular expression", words: "regex|regular expression", found: select("identifier[text=/^re(?:gex)?$/]") },
  { name: "a try", words: "try(?: block| clause)?", found: select("try_statement") },
  { name: "an except", words: "except(?: block| clause)?|exception handler|caught exception", found: select("except_clause") },
  { name: "a class", words: "class|custom exception(?: class)?", found: select("class_definition") },
  { name: "a dataclass", words: "dataclass", found: select("decorator[text=/dataclass/]") },
  { name: "an async function", words: "async function|coroutine", found: select("function_definition[text=/^async/]") },
  { name: "a lambda", words: "lambda", found: select("lambda") },
  { name: "a comprehension", words: "(?:list )?comprehension", found: select("[type=/comprehension$|^generator_expression/]") },
];

// biome-ignore format: a table
export const places: Wording["places"] = [
  ["(?:for )?loop", "for_statement, while_statement, [type=/comprehension$/] > .body"],
  ["function|functions? or method|other function", "function_definition"],
  ["async(?: code| def| function| def function)?|coroutine", "function_definition[text=/^async/]"],
  ["except|exception handler", "except_clause"],
  ["public (?:api|function|method|signature)", "function_definition[name.text=/^(?!_[^_])/]"],
  ["test(?: code| file)?", "module:has(identifier[text=/^(?:test_|Test|pytest$|unittest$)/])"],
  ["finally", "finally_clause > block"],
  ["constructor", 'function_definition[name.text="__init__"]'],
  ["if __name__ == .__main__.:?(?: guard)?|__main__(?: guard)?|main guard", "if_statement[condition.text=/^__name__ *==/] > block"],
];
