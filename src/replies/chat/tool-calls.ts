/** Finds the calls of tools in a reply, in each family's notation, and gives their arguments. */
import { isRecord, tryParseJson } from "../../base/text.js";
import { endOfJsonValue } from "../../records/read/text-cursor.js";
import { parseLiteral } from "../../values/literal.js";
import { PROGRAM_LINE } from "../chat-reply.js";
import { parseLoosely } from "./loose-json.js";
import { unquotedFinder } from "./unquoted.js";

export interface Call {
  start: number;
  end: number;
  /** Its arguments, or a value that has them somewhere inside. */
  value: unknown;
}

/** Calls whose arguments are tags of their own names, as in Cline and OpenHands. */
const NAMED =
  "write_to_file|write_file|create_file|replace_in_file|apply_diff|edit_file|execute_command|str_replace_editor";
/** Tags around a file's text, with its path as an attribute. */
const FILE = String.raw`<(?<file>file|boltAction|ant[Aa]rtifact|artifact)(?<attributes> [^<>\n]{1,300})>`;
const OPENS = new RegExp(
  [
    String.raw`<(?:[\w｜]+[:｜])?(?:invoke|function)(?:=| name=)[^<>\n]{1,100}>`,
    `<(?:[a-z]+:)?(?:tool_?(?:calls?|use)|TOOLCALL|function_calls?|${NAMED})>`,
    FILE,
    String.raw`\[TOOL_CALLS\]|<\|(?:python_tag|tool_call\w*begin|tool_call_start|tool_call|START_ACTION|tools_prefix|content_invoke_tool_json)\|?>`,
    String.raw`<｜(?:tool▁calls?▁begin|DSML｜\w+)｜?>|to=functions\.[\w.-]+`,
    // Llama writes a list of Python calls, with no marker.
    String.raw`^\s*\[(?=(?:write|create|edit|save)_\w+\(\w+=["'])`,
  ].join("|"),
  "u",
);
const CLOSES = String.raw`</(?:[\w｜]+[:｜])?(?:invoke|function|tool_?(?:calls?|use)|TOOLCALL|function_calls?|${NAMED})>|<\|(?:tool_call\w*end|END_ACTION|tools_suffix)\|>|<tool_call\|>|<｜tool▁calls?▁end｜>`;
const CLOSING_RUN = new RegExp(String.raw`(?:${CLOSES})(?:\s*(?:${CLOSES}))*`, "u");
const ARGUMENT_STARTS: [start: RegExp, end: (key: string) => RegExp][] = [
  [
    /<(?:[\w｜]+[:｜])?param(?:eter)?(?:=| name=")(\w+)[^<>\n]{0,50}>/g,
    () => /<\/(?:[\w｜]+[:｜])?param(?:eter)?>/g,
  ],
  [/<arg_key>(\w+)<\/arg_key>\s*<arg_value>/g, () => /<\/arg_value>/g],
  [/(\w{1,30}):<\|"\|>/g, () => /<\|"\|>/g],
  [/<(?!args>|arguments>|parameters>|input>|file>)(\w+)>/g, (key) => new RegExp(`</${key}>`, "g")],
];
const KEYWORD =
  /\b(\w{1,30}) ?= ?(r?(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'))/g;
const MOST_CALLS = 1000;
const findOpenings = unquotedFinder(OPENS);

export function toolCallsIn(text: string): Call[] {
  const calls: Call[] = [];
  // Each search starts afresh, since an argument may leave a quote or a fence open.
  for (let from = 0; calls.length < MOST_CALLS; ) {
    const rest = text.slice(from);
    const opening = firstOpening(rest);
    if (!opening) break;
    const start = from + opening.end;
    const { length, value } = callAt(text.slice(start), opening.match.groups ?? {});
    calls.push({ start: from + opening.start, end: start + length, value });
    from = start + length;
  }
  return calls;
}

function firstOpening(text: string): { start: number; end: number; match: RegExpExecArray } | undefined {
  for (const found of findOpenings(text)) {
    // In a program's markup, or in a sentence about such tags, there is more on the line.
    const isAlone = /^\s*$|[.:!>]\s?$/.test(found.before) || !/^<\w/.test(found.match[0]);
    if (isAlone && !(found.isFenced && found.before !== "")) return found;
  }
  return undefined;
}

/** `text` starts after the opening marker. */
function callAt(
  text: string,
  { file, attributes = "" }: Record<string, string | undefined>,
): { length: number; value: unknown } {
  if (file) {
    const end = text.indexOf(`</${file}>`);
    const content = unwrapped(end < 0 ? text : text.slice(0, end));
    return {
      length: end < 0 ? text.length : end + file.length + 3,
      value: { ...keywordsIn(attributes), content },
    };
  }
  // A name, special tokens or a fence may stand before the JSON.
  const lead = /^(?:[^{[(<]|<[|｜][^<>]{1,40}[|｜]>|\[(?:ARGS|CALL_ID)\]){0,300}(?=\{\s*["']|\[\s*\{)/.exec(
    text,
  )?.[0];
  if (lead !== undefined) {
    const end = endOfJsonValue()(text, lead.length);
    const json = text.slice(lead.length, end < 0 ? undefined : end);
    const tail =
      end < 0 ? "" : (/^\s*```(?!\w)/.exec(lead.includes("```") ? text.slice(end) : "")?.[0] ?? "");
    const after = lead.length + json.length + tail.length;
    const closing = new RegExp(`^\\s*${CLOSING_RUN.source}`, "u").exec(text.slice(after))?.[0] ?? "";
    return { length: after + closing.length, value: jsonOrLiteral(json) };
  }
  const closing = CLOSING_RUN.exec(text);
  const body = text.slice(0, closing?.index);
  const named = /^\s*\[?[\w.]+\(/.test(body) ? keywordsIn(body) : taggedArguments(body);
  // An interpreter is given the bare program.
  const isProgram = Object.keys(named).length === 0 && PROGRAM_LINE.test(body);
  return { length: body.length + (closing?.[0].length ?? 0), value: isProgram ? { code: body } : named };
}

/** JSON as models write it, or a Python dictionary. */
export function jsonOrLiteral(text: string): unknown {
  return parseLoosely(text) ?? keywordsIn(text.replace(/([{,]\s*)'(\w+)': ?/g, "$1$2="));
}

function keywordsIn(text: string): Record<string, unknown> {
  const entries = [...text.matchAll(KEYWORD)].flatMap(([, key, literal = ""]) => {
    try {
      return [[key, parseLiteral(literal)]];
    } catch {
      return [];
    }
  });
  return Object.fromEntries(entries);
}

function taggedArguments(body: string): Record<string, unknown> {
  const [start, endOf] = ARGUMENT_STARTS.find(([pattern]) => body.search(pattern) >= 0) ?? [];
  const found: Record<string, unknown> = {};
  if (!start || !endOf) return found;
  const next = new RegExp(start);
  for (let match = next.exec(body); match; match = next.exec(body)) {
    const end = endOf(match[1] as string);
    end.lastIndex = next.lastIndex;
    const closing = end.exec(body);
    const value = unwrapped(body.slice(next.lastIndex, closing?.index));
    const parsed = /^(?:edits|files|replace_?all)$/i.test(match[1] as string)
      ? tryParseJson(value)
      : undefined;
    found[match[1] as string] = isRecord(parsed) || Array.isArray(parsed) ? parsed : value;
    if (!closing) break;
    next.lastIndex = end.lastIndex;
  }
  return found;
}

function unwrapped(value: string): string {
  const text = value.trim();
  const inner = text.startsWith("<![CDATA[") && text.endsWith("]]>") ? text.slice(9, -3) : value;
  return inner.replace(/^\n|\n$/g, "");
}
