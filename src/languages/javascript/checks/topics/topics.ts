/** What teams' rules for JavaScript and TypeScript speak of, and the rules of ESLint that decide it. */
import type { Subject, Topic } from "../../../parts/house-rules.js";
import { select } from "../../../shared/probes.js";
import { FLOW } from "./flow.js";
import { MODULES } from "./modules.js";
import { PLATFORM } from "./platform.js";
import { STYLE } from "./style.js";
import { TYPES } from "./types.js";

export const topics: Topic[] = [...TYPES, ...STYLE, ...FLOW, ...MODULES, ...PLATFORM];

// biome-ignore format: a table
export const subjects: Subject[] = [
  { name: "a catch", words: "catch(?: block| clause)?|caught error", found: select("catch_clause", 'property_identifier[text="catch"]') },
  { name: "a class", words: "class|custom error(?: class)?", found: select("[type=/^(?:abstract_)?class(?:_declaration)?$/]") },
  { name: "a switch", words: "switch", found: select("switch_statement") },
  { name: "an enum", words: "enum(?: member| value)?", found: select("enum_declaration") },
  { name: "an interface", words: "interface", found: select("interface_declaration") },
  { name: "an effect", words: "useeffect(?: hook)?", found: select('[type=/identifier$/][text="useEffect"]') },
  { name: "a component", words: "(?:react )?component", found: select("[type=/^jsx_/]", "[type=/identifier$/][text=/^(?:React|createElement|Component|defineComponent)$/]") },
];
