/** What teams' rules for Go speak of. No linter for Go runs without its toolchain, so selectors decide. */
import type { Subject, Topic } from "../../../parts/house-rules.js";
import { select } from "../../../shared/probes.js";
import { DECLARATIONS } from "./declarations.js";
import { ERRORS } from "./errors.js";
import { STATEMENTS } from "./statements.js";

export const topics: Topic[] = [...ERRORS, ...DECLARATIONS, ...STATEMENTS];

// biome-ignore format: a table
export const subjects: Subject[] = [
  { name: "a goroutine", words: "goroutine", found: select("go_statement", 'field_identifier[text="Go"]') },
  { name: "a channel", words: "channel", found: select("channel_type") },
  { name: "a mutex", words: "mutex|lock", found: select("[type=/identifier$/][text=/Mutex$|^R?Lock$/]") },
  { name: "an interface", words: "interface", found: select("type_spec > interface_type") },
  { name: "a receiver", words: "(?:method )?receiver(?: name)?", found: select("method_declaration") },
  { name: "a switch", words: "(?:type )?switch", found: select("[type=/switch_statement$/]") },
  { name: "a select", words: "select", found: select("select_statement") },
];
