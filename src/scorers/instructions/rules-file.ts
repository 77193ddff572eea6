/** The rules that apply to every sample: lines of text, a Markdown list, YAML or JSON. */
import { isMap, isSeq, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { isRecord, shorten } from "../../base/text.js";
import { isPositionIn } from "../../records/instruction-columns.js";
import { readSettingsFile } from "../../records/read/decode.js";
import { readYaml } from "../../records/read-yaml.js";
import type { Instruction } from "../../records/sample.js";
import { complainOfNamedRule, isNamingKey, readNamedRule } from "./house/named-rules.js";
import type { InstructionOptions } from "./options.js";
import { recognise } from "./recognise.js";
import { rulesInText } from "./rules-text.js";
import { KEYS, splitShortForm } from "./wording/short-form.js";

/** Every sample carries them all, to the judge and into the results. */
const MOST_RULES = 1000;
const DATA = /^\s*(\{|\[\s*["{\]]|---\s*\n\s*(rules|instructions):)|^(rules|instructions):/m;

interface Stated extends Instruction {
  /** Where it stands, for messages. */
  place: string;
}

export async function loadRules(rules: NonNullable<InstructionOptions["rules"]>): Promise<Instruction[]> {
  const name = typeof rules === "string" ? rules : "rules";
  const stated = typeof rules === "string" ? await readRules(rules) : rulesInData(rules, name);
  if (stated.length === 0)
    throw new AssizeError(`${name} holds no rules. Write one on each line, such as "no while loops".`);
  if (stated.length > MOST_RULES)
    throw new AssizeError(
      `${name} holds ${stated.length} rules, and the limit is ${MOST_RULES}. Is it the right file?`,
    );
  const complaints: string[] = [];
  for (const rule of stated) {
    const complaint = (await complainOfNamedRule(rule.text)) ?? complaintAbout(rule, stated);
    if (complaint) complaints.push(`${rule.place}: ${complaint}`);
  }
  if (complaints.length > 0) throw new AssizeError(complaints.slice(0, 10).join("\n"));
  return stated.map(({ place: _place, ...instruction }) => instruction);
}

async function readRules(path: string): Promise<Stated[]> {
  const text = await readSettingsFile(path);
  if (text.includes("\0"))
    throw new AssizeError(`${path} is not text. Save the rules as plain text or YAML.`);
  const start = text.replace(/^(\s*\n|#.*\n)+/, "");
  if (/\.(ya?ml|json)$/i.test(path) || DATA.exec(start)?.index === 0) {
    const data = await readYaml(path, z.unknown());
    // YAML joins plain lines into one text.
    if (typeof data !== "string") return rulesInData(data, path, lineFinder(text));
  }
  return rulesInText(text).map(({ text, line }) => ({ text, place: `${path}, line ${line}` }));
}

type Path = (string | number)[];

/** The line of a value in a YAML or JSON text; for a member, that of its key. */
function lineFinder(text: string): (path: Path) => number | undefined {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter });
  return (path) => {
    const holder = document.getIn(path.slice(0, -1), true);
    const last = path.at(-1);
    const node = isSeq(holder)
      ? holder.items[Number(last)]
      : isMap(holder) && holder.items.find(({ key }) => String(key) === last)?.key;
    const start = (node as { range?: number[] } | undefined)?.range?.[0];
    return start === undefined ? undefined : lineCounter.linePos(start).line;
  };
}

function rulesInData(data: unknown, name: string, lineOf?: (path: Path) => number | undefined): Stated[] {
  const { format_version: version = 1, ...keys } = isRecord(data) ? data : {};
  if (version !== 1)
    throw new AssizeError(`${name}: this Assize reads format_version 1; upgrade it for a later one.`);
  const { rules, instructions, ...others } = keys;
  const entries = isRecord(data)
    ? [
        ...entriesIn(rules ?? [], ["rules"]),
        ...entriesIn(instructions ?? [], ["instructions"]),
        ...entriesIn(others, []),
      ]
    : entriesIn(data, []);
  return entries.map(([entry, path], at) => {
    const line = lineOf?.(path);
    const place = `${name}, ${line === undefined ? `rule ${at + 1}` : `line ${line}`}`;
    const rule = ENTRY.safeParse(typeof entry === "string" ? { text: entry } : entry);
    if (rule.success) return { ...rule.data, place };
    throw new AssizeError(
      `${place}: ${shorten(JSON.stringify(entry) ?? "nothing", 80)} is no rule. Write a sentence, "key: value", or {text, depends_on, type}.`,
    );
  });
}

type Entry = [entry: unknown, path: Path];

/** Every way to name a linter's rule or a pattern ends as a line of text. */
function entriesIn(data: unknown, path: Path): Entry[] {
  if (Array.isArray(data))
    return data.flatMap((item, at) =>
      Array.isArray(item) ? [[item, [...path, at]] as Entry] : entriesIn(item, [...path, at]),
    );
  if (!isRecord(data)) return [[data, path]];
  const key = Object.keys(data).find(isNamingKey);
  if (
    key &&
    (typeof path.at(-1) === "number" || "options" in data) &&
    ["text", "options", "language"].some((each) => each in data)
  ) {
    const { [key]: value, text, options, language, ...rest } = data;
    const start = language && /pattern$/i.test(key) ? `${language} ${key}` : key;
    const named = namedIn(start, options === undefined ? value : { [String(value)]: options }, path);
    return named.map(([line]) => [{ ...rest, text: text ? `${text} (${line})` : line }, path]);
  }
  if ("text" in data) return [[data, path]];
  return Object.entries(data).flatMap(([name, value]): Entry[] =>
    isNamingKey(name) ? namedIn(name, value, [...path, name]) : [[asLine([name, value]), [...path, name]]],
  );
}

/** After the key comes one name, a list, or names with their options. */
function namedIn(key: string, value: unknown, path: Path): Entry[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => namedIn(key, item, [...path, at]));
  if (!isRecord(value)) return [[`${key}: ${value ?? ""}`, path]];
  return Object.entries(value).map(([name, options]) => [
    `${key}: ${name}${options === null || options === true ? "" : ` ${JSON.stringify(options || "off")}`}`,
    [...path, name],
  ]);
}

const ENTRY = z.strictObject({
  text: z.string().trim().min(1),
  depends_on: z.array(z.number()).optional(),
  type: z.string().optional(),
});

function asLine([key, value]: [string, unknown]): unknown {
  const items = [value ?? ""].flat();
  return items.every((item) => typeof item !== "object") ? `${key}: ${items.join(", ")}` : { [key]: value };
}

/** A mistyped key must not become a question for the judge. */
function complaintAbout({ text, depends_on = [] }: Instruction, all: Instruction[]): string | undefined {
  if (!depends_on.every((position) => isPositionIn(all, position)))
    return `depends_on must hold positions among these rules, from 0 to ${all.length - 1}.`;
  const { key = "", value } = splitShortForm(text) ?? {};
  if (recognise(text) || readNamedRule(text)) return undefined;
  if (Object.hasOwn(KEYS, key))
    return `"${shorten(value ?? "", 80)}" is not a value for ${key}. Write it as in "${key}: ${KEYS[key]?.example}", or write a sentence for the judge.`;
  const isMeantAsKey = key.includes("-") && (/^[a-z]/.test(text) || /^\S+$/.test(value ?? ""));
  return isMeantAsKey
    ? `there is no key "${key}". Write a sentence, or choose from ${Object.keys(KEYS).join(", ")}. A linter's rule goes after the linter's name, as in "eslint: ${key}".`
    : undefined;
}
