/** What teams' rules for Go speak of. No linter for Go runs without its toolchain, so selectors decide. */
import type { Wording } from "../../../parts/checks.js";
import type { Subject, Topic } from "../../../parts/house-rules.js";
import { select } from "../../../shared/probes.js";
import { DECLARATIONS } from "./declarations.js";
import { ERRORS } from "./errors.js";
import { HABITS } from "./habits.js";
import { STATEMENTS } from "./statements.js";

export const topics: Topic[] = [...HABITS, ...ERRORS, ...DECLARATIONS, ...STATEMENTS];

// biome-ignore format: a table
export const subjects: Subject[] = [
  { name: "a test", words: "(?:unit )?test(?: function| name| case| helper)?", found: select('import_spec[path.text=/testing/]', 'package_identifier[text="testing"]') },
  { name: "a struct", words: "struct(?: field| tag)?", found: select("struct_type") },
  { name: "an enum", words: "enum", found: select("const_declaration") },
  { name: "a goroutine", words: "goroutine", found: select("go_statement", 'field_identifier[text="Go"]') },
  { name: "a channel", words: "channel", found: select("channel_type") },
  { name: "a mutex", words: "mutex|lock", found: select("[type=/identifier$/][text=/Mutex$|^R?Lock$/]") },
  { name: "an interface", words: "interface", found: select("type_spec > interface_type") },
  { name: "a receiver", words: "(?:method )?receiver(?: name)?", found: select("method_declaration") },
  { name: "a switch", words: "(?:type )?switch", found: select("[type=/switch_statement$/]") },
  { name: "a select", words: "select", found: select("select_statement") },
];

// biome-ignore format: a table
export const places: Wording["places"] = [
  ["(?:for )?loop", "for_statement"],
  ["function|functions? or method", "[type=/^(?:function|method)_declaration$|^func_literal$/]"],
  ["test(?: code| file)?", 'source_file:has(package_identifier[text="testing"])'],
  ["goroutine", "go_statement func_literal > block"],
  ["init", 'function_declaration[name.text="init"] > block'],
  ["(?:http |request )?handler", "[parameters.text=/ResponseWriter|(?:gin|echo)\\.Context|fiber\\.Ctx/]"],
  ["(?:package )?main package|package main", 'source_file:has(> package_clause[text="package main"])'],
];
