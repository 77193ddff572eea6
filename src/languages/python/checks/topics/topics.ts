/** What teams' rules for Python speak of, and the rules of Ruff that decide it. A selector stands in where Ruff has none. */
import type { Subject, Topic } from "../../../parts/house-rules.js";
import { select } from "../../../shared/probes.js";
import { DECLARATIONS } from "./declarations.js";
import { ERRORS } from "./errors.js";
import { IDIOMS } from "./idioms.js";
import { LIBRARIES } from "./libraries.js";
import { STRUCTURE } from "./structure.js";

export const topics: Topic[] = [...ERRORS, ...DECLARATIONS, ...IDIOMS, ...LIBRARIES, ...STRUCTURE];

// biome-ignore format: a table
export const subjects: Subject[] = [
  { name: "an except", words: "except(?: block| clause)?|exception handler|caught exception", found: select("except_clause") },
  { name: "a class", words: "class|custom exception(?: class)?", found: select("class_definition") },
  { name: "a dataclass", words: "dataclass", found: select("decorator[text=/dataclass/]") },
  { name: "an async function", words: "async function|coroutine", found: select("function_definition[text=/^async/]") },
  { name: "a lambda", words: "lambda", found: select("lambda") },
  { name: "a comprehension", words: "(?:list )?comprehension", found: select("[type=/comprehension$|^generator_expression/]") },
];
