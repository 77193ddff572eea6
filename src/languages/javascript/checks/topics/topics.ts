/** What teams' rules for JavaScript and TypeScript speak of, and the rules of ESLint that decide it. */
import type { Wording } from "../../../parts/checks.js";
import type { Subject, Topic } from "../../../parts/house-rules.js";
import { select } from "../../../shared/probes.js";
import { FLOW } from "./flow.js";
import { HABITS } from "./habits.js";
import { MODULES } from "./modules.js";
import { PLATFORM } from "./platform.js";
import { STYLE } from "./style.js";
import { TYPES } from "./types.js";

export const topics: Topic[] = [...HABITS, ...TYPES, ...STYLE, ...FLOW, ...MODULES, ...PLATFORM];

// biome-ignore format: a table
export const subjects: Subject[] = [
  { name: "a test", words: "(?:unit )?test(?: name| case)?", found: select("call_expression[function.text=/^(?:it|test|describe)\\b/]") },
  { name: "a regular expression", words: "regex|regular expression", found: select("regex", 'identifier[text="RegExp"]') },
  { name: "a type parameter", words: "(?:generic )?type parameter", found: select("type_parameters") },
  { name: "a catch", words: "catch(?: block| clause)?|caught error", found: select("catch_clause", 'property_identifier[text="catch"]') },
  { name: "a class", words: "class|custom error(?: class)?", found: select("[type=/^(?:abstract_)?class(?:_declaration)?$/]") },
  { name: "a switch", words: "switch", found: select("switch_statement") },
  { name: "an enum", words: "enum(?: member| value)?", found: select("enum_declaration") },
  { name: "an interface", words: "interface", found: select("interface_declaration") },
  { name: "an effect", words: "useeffect(?: hook)?", found: select('[type=/identifier$/][text="useEffect"]') },
  { name: "a component", words: "(?:react )?component", found: select("[type=/^jsx_/]", "[type=/identifier$/][text=/^(?:React|createElement|Component|defineComponent)$/]") },
];

// biome-ignore format: a table
export const places: Wording["places"] = [
  ["(?:for )?loop", "[type=/^(?:for|for_in|while|do)_statement$/]"],
  ["function|functions? or method", "[type=/^(?!function_type).*function|^method_definition$/]"],
  ["async(?: code| function)?", "[type=/function|^method_definition$/][text=/^(?:\\w+ )*?async\\b/]"],
  ["catch", "catch_clause"],
  ["test(?: code| file)?", "program:has(call_expression[function.text=/^(?:it|test|describe)(?:$|\\.)/])"],
  ["finally", "finally_clause > .body"],
  ["constructor", 'method_definition[name.text="constructor"]'],
  ["(?:react )?component", "[type=/function/]:has([type=/^jsx_/]), class_declaration:has([type=/^jsx_/])"],
];
