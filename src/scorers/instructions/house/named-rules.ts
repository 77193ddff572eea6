/** Rules that name a linter's rule or a pattern: `ruff: T201`, `eslint: max-depth {max: 2}`, `No printing (pattern: print($$$))`. */
import { parse } from "yaml";
import { shorten } from "../../../base/text.js";
import { knownLanguage } from "../../../languages/guess.js";
import { allLanguages, languageNamed } from "../../../languages/list.js";
import type { LinterEntry } from "../../../languages/parts/house-rules.js";
import { readPattern } from "../../../syntax/code-pattern.js";
import { openChecks } from "../checks/open-checks.js";
import type { Rule } from "../rule.js";

export type SearchRule = Extract<Rule, { kind: "search" }>;

const PATTERN_KEY = /^(?:(\S+) )?(forbid-|require-)?pattern$/i;
const RULE_NAME = String.raw`[@\w][\w@/-]*`;
const NAMES = new RegExp(`^(${RULE_NAME}(?:, ?${RULE_NAME})*):?\\s*(.*)$`, "s");

function linters(): LinterEntry[] {
  return [...new Set(allLanguages().flatMap(({ linter }) => linter ?? []))];
}

/** The keys that such a rule may start with. */
export function isNamingKey(key: string): boolean {
  const [isPattern, language] = PATTERN_KEY.exec(key) ?? [];
  return isPattern
    ? !language || knownLanguage(language) !== undefined
    : linters().some(({ name }) => name === key.toLowerCase());
}

function unquoted(text: string): string {
  return text.trim().replace(/^`([^`]*)`\.?$/, "$1");
}

/** A text is a complaint. `undefined` for any other kind of rule. */
export function readNamedRule(written: string): SearchRule | string | undefined {
  const text = unquoted(written);
  const inBrackets = [...text.matchAll(/ \((?=`?[\w -]+: )/g)].map(({ index }) =>
    /\)\.?$/.test(text) ? unquoted(text.slice(index + 2).replace(/\)\.?$/, "")) : "",
  );
  for (const each of [text, ...inBrackets]) {
    const [, key = "", value = ""] = /^\**([\w+# -]+?)\**:\**(.*)$/s.exec(each) ?? [];
    if (isNamingKey(key))
      return PATTERN_KEY.test(key) ? patternRule(key, unquoted(value)) : lintRule(key.toLowerCase(), value);
  }
  const [, key, name = ""] = /^(?:(\w+) (?:rule )?)?(\S+?)\.?$/.exec(text.replaceAll("`", "")) ?? [];
  const isOf = ({ name: own, evidentRule }: LinterEntry): boolean =>
    key ? key.toLowerCase() === own && /[\d-]|`/.test(text) : evidentRule.test(name);
  const linter = linters().find(isOf);
  return linter && lintRule(linter.name, name);
}

function patternRule(key: string, pattern: string): SearchRule {
  const [, language, start] = PATTERN_KEY.exec(key) ?? [];
  return {
    kind: "search",
    name: `the pattern ${shorten(pattern, 80)}`,
    breaks: [{ pattern }],
    language: knownLanguage(language),
    isRequired: start?.toLowerCase() === "require-",
  };
}

function lintRule(linter: string, value: string): SearchRule | string {
  const [, names, rest = ""] =
    NAMES.exec(
      value
        .replaceAll("`", "")
        .trim()
        .replace(/(?<=\w)\.$/, ""),
    ) ?? [];
  // A dash or a # starts a remark.
  const written = rest.replace(/^(?:[—–#(]|-+ ).*/s, "");
  let options: unknown;
  try {
    options = written === "" ? undefined : parse(written, { logLevel: "error" });
  } catch {
    return `the options ${shorten(written, 80)} are neither JSON nor YAML. Write them as in {max: 3}.`;
  }
  if (!names) return `name a rule after "${linter}:", and then its options, if any, as in {max: 3}.`;
  if ([options].flat()[0] === "off") return `${names} is switched off. Leave it out of the list.`;
  const breaks = names.split(/, ?/).map((lint) => ({ lint, options }));
  return { kind: "search", name: `${linter}: ${names}`, breaks, linter };
}

/** What is wrong with a rule of this kind, if the text is one. */
export async function complainOfNamedRule(text: string): Promise<string | undefined> {
  const rule = readNamedRule(text);
  if (typeof rule !== "object") return rule;
  const linter = await linters()
    .find(({ name }) => name === rule.linter)
    ?.open();
  for (const probe of rule.breaks) {
    const complaint =
      "lint" in probe
        ? linter?.complain(probe)
        : "pattern" in probe && (await complainOfPattern(probe.pattern, rule.language));
    if (complaint) return complaint;
  }
  return undefined;
}

async function complainOfPattern(pattern: string, stated: string | undefined): Promise<string | undefined> {
  const able = allLanguages().filter(({ checks }) => checks);
  for (const { name } of able.filter(({ name }) => name === (stated ?? name))) {
    const checks = await openChecks(name);
    if (checks && readPattern(pattern, checks.parse, checks.rules.fragments.patternPlaces)) return undefined;
  }
  const titles = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(able.map(({ title }) => title));
  if (stated && !languageNamed(stated)?.checks) return `a pattern must be in ${titles}.`;
  return `the pattern "${shorten(pattern, 80)}" is not one expression, statement or definition in ${languageNamed(stated)?.title ?? titles}. Write code, with $NAME for any one part and $$$ (at most four) for any number, as in log($$$).`;
}
