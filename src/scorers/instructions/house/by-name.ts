/** Bans and demands of a library or a function that the rule only names: "don't use moment", "no `time.Sleep`". */
import { escapeRegExp } from "../../../base/text.js";
import type { Wording } from "../../../languages/parts/checks.js";
import type { Demand } from "../demand.js";
import type { Rule } from "../rule.js";
import { type Clause, readClause } from "../wording/clause.js";
import { saysBan } from "./phrases.js";
import { STAND_IN, searchFor } from "./snippet.js";

const NAMED =
  /^(?:use|import|call|depend on|add|pull in|rely on|access|read|touch|invoke|write|do)s? (?:imports? (?:of|from) |calls? to |importing |from |the |direct |raw |deprecated |built-?in |global |standard (?:library |library's )?|stdlib )*(`?)(\.?)([@\w][\w@./-]*?)(\.\*|\*)?(\(\)|\(\.\.\.\))?\1(?: (librar(?:y|ies)|package|module|dependency|imports?)| (calls?|functions?|methods?|statements?|blocks?|clauses?|keywords?|usage|access))?(?: directly)?$/i;

const QUOTED =
  /^(?:use|write|do|call|add|leave|pass|set)s? (?:an? |the )?`([^`]+)`(?: (?:operator|syntax|pattern|idiom|check|call|comment|decorator|element|tag|statement|comparison|trick)s?)?$/i;
/** In `df.iterrows()` or `Array.prototype.sort`, only the method is meant. A test's `t` is itself. */
const ANY_OWNER = new RegExp(
  `^(?:(?![tb]\\.)(?:${STAND_IN}|self|this|str|dict|list|array|DataFrame)|\\w+\\.prototype)\\.(?=\\w+$)`,
);

/** A ban of one name among fillers, as in "`eval()` must never appear". After "to" or "in", a name is a place. */
function asPlainBan(clause: string): Clause | undefined {
  const [, before = "", span, name = ""] =
    /^([^`]*)(`\.?([\w.]+)(?:\(\))?`)(?! loop)[^`]*$/.exec(clause) ?? [];
  const isBan =
    span &&
    !/\b(?:to|in|on|for|at|as|by|of|through|via|with) (?:\w+ )?$/i.test(before) &&
    saysBan(clause, { ban: `[.]?${escapeRegExp(name)}` });
  return isBan ? { wanted: false, action: `use ${span}` } : undefined;
}

export function readByName(clause: string, { libraries, modules, functions }: Wording): Demand | undefined {
  const read = readClause(clause);
  const quoted = read.wanted ? undefined : QUOTED.exec(read.action)?.[1];
  const search = quoted === undefined ? undefined : searchFor(quoted);
  if (search) return { kind: "search", ...search };
  const { wanted, action } = NAMED.test(read.action) ? read : (asPlainBan(clause) ?? read);
  const [, quote, dot, name, star, brackets, libraryNoun, callNoun] = NAMED.exec(action) ?? [];
  if (!name || star === "*") return undefined;
  const isPath = name.includes("/") && (quote !== "" || /^@|\.\w+\//.test(name));
  const isKnown = libraries?.test(name.replace(/\.js$/i, "")) === true;
  const isLibrary = isPath || isKnown || (quote && (libraryNoun || modules?.has(name) || name.includes("-")));
  if (isLibrary && !brackets) return { kind: "imports", libraries: [name.replace(/\.js$/i, "")], wanted };
  if (wanted || /\.(?:js|ts|py|go|md|txt|json|ya?ml)$/.test(name) || /[/-]/.test(name)) return undefined;
  const called = name.replace(ANY_OWNER, "");
  if ((dot && !star) || called !== name)
    return {
      kind: "search",
      name: `\`.${called}\``,
      breaks: [{ tokens: `.${called}` }, { tokens: `?.${called}` }],
    };
  // `Array()` is no ban of all that belongs to Array.
  if (brackets && /^[A-Z]\w+$/.test(name))
    return { kind: "search", name: `\`${name}()\``, breaks: [{ tokens: `${name}(` }] };
  const traced: Rule = { kind: "banned-functions", names: [called] };
  // No import leads to a variable, as in `logger.warn`.
  const written: Rule = { kind: "search", name: `\`${called}\``, breaks: [{ tokens: called }] };
  const [owner = "", member] = called.split(".");
  const call: Demand =
    member && !star && !modules?.has(owner) ? { kind: "all", rules: [traced, written] } : traced;
  if (
    brackets ||
    star ||
    /\w\.\w\w/.test(name) ||
    (quote && (functions?.test(name) || /^(?:call|function|method)/.test(callNoun ?? "")))
  )
    return call;
  if (!quote || (/^[A-Z]+$/.test(name) && !modules?.has(name.toLowerCase())) || /^import/i.test(action))
    return undefined;
  // The name of a library stands in a string, where it is no token.
  return {
    kind: "all",
    rules: [
      { kind: "keyword", keyword: name, wanted },
      { kind: "imports", libraries: [name], wanted },
    ],
  };
}
