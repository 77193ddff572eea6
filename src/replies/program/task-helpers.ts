/** Test code gets the helpers that the task gave, whatever a sample made of them. */

import { withUnixLineEnds } from "../../base/text.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { namesIn, withNamesChanged } from "../../syntax/names.js";
import { sourceOf } from "../../syntax/shape.js";
import { closeBlocks, findStatements, isWhole, type Statement } from "../../syntax/statements/statements.js";
import type { ReadableLanguage } from "../readable.js";
import { findSnippets } from "./blocks.js";
import { openFunction } from "./entry-point.js";

export interface CodeAndTests {
  code: string;
  tests: string;
}

export type HelpedTask = Pick<TestPlan, "starter" | "statement" | "entryPoint">;

const ASKS_FOR_CHANGES =
  /\b(?:fix(?:es)?\b|bug|mend|modify|refactor|change\b|update\b|extend\b|rewrite|improve|optimi[sz]e|correct (?:it|the)\b)/i;
const UNWRITTEN = /\b(?:todo|fixme|implement|your (?:code|solution)|code here)/i;
const RETURNS_AT_ONCE = /^[\s{]*return\b\W*(?:new )?\w*\W*$/;
const ASKED_FOR =
  /\b(?:write|implement|complete|finish|make|define|fill in)(?: (?:a|the|both|functions?|methods?))* `?(\w+)[`()]*(?:,? and `?(\w+))?/gi;
const CONSTANT = /\b[A-Z][A-Z\d_]*\b[^=]*=\s*(?:-?[\d.][\w.+-]*|"+)\s*;?\s*$/;
const SUFFIX = "_ofTask";

/** Nothing changes for a sample that left the helpers alone. */
export function withTaskHelpers(
  task: HelpedTask,
  { code, tests }: CodeAndTests,
  language: ReadableLanguage,
): CodeAndTests {
  const rules = language.replies.taskHelpers;
  if (!rules) return { code, tests };
  const { syntax } = language;
  const starter = findStarter(task, language);
  const helpers = findHelpers(task, starter, tests, language);
  if (helpers.length === 0) return { code, tests };
  const own = definitionsIn(code, language);
  const { shape } = sourceOf(code, syntax);
  if (helpers.every((helper) => isKept(helper, own, shape))) return { code, tests };

  const names = helpers.flatMap((each) => each.names);
  const apart = (text: string): string =>
    withNamesChanged(sourceOf(text, syntax), names, (name, before, after) =>
      rules.isReference(before, after) ? name + SUFFIX : name,
    );
  const copies = apart(helpers.map(({ text }) => text.trim()).join("\n"));
  const given = findStatements(starter, syntax);
  const imports = given
    .filter(({ kind, mustLead }) => kind === "import" && !mustLead)
    .map(({ text }) => `${text.trim()}\n`)
    .join("");
  const renamed = apart(rules.unqualify?.(tests, names) ?? tests);
  if (!syntax.statements.functionsNeedClass) return { code, tests: `${imports}${copies}\n${renamed}` };
  // The tests call them on the sample's class.
  const className = given.findLast(({ members }) => members)?.names[0];
  const holder = findStatements(code, syntax).find(({ names, members }) => members && names[0] === className);
  if (!holder?.text.endsWith("}")) return { code, tests };
  const end = holder.start + holder.text.length - 1;
  return { code: `${code.slice(0, end)}\n${copies}\n${code.slice(end)}`, tests: imports + renamed };
}

/** The starter code, or else the code that the statement shows. */
function findStarter({ starter = "", statement = "" }: HelpedTask, language: ReadableLanguage): string {
  const text = withUnixLineEnds(starter || statement);
  if (!text.includes("```")) return starter && closeBlocks(text, language.syntax);
  const fenced = findSnippets(text, language).filter(({ isFenced }) => isFenced);
  return fenced.map((each) => closeBlocks(each.text, language.syntax)).join("\n");
}

function definitionsIn(code: string, language: ReadableLanguage): Statement[] {
  const statements = findStatements(code, language.syntax);
  return language.syntax.statements.functionsNeedClass
    ? statements.flatMap(({ members }) => members ?? [])
    : statements;
}

/** A function that only stands in for one: it says so, returns a constant or a name, or uses none of its parameters. */
function isStub(statement: Statement, { syntax }: ReadableLanguage): boolean {
  if (statement.kind !== "function") return false;
  const [, parameters = "", rest = ""] = /\(([^)]*)\)(.*)/s.exec(statement.shape) ?? [];
  const body = rest.replace(/^[^{]*?(?:\{|=>)/, "");
  const given = namesIn(parameters);
  const ignoresThem = given.length > 0 && !namesIn(body).some((name) => given.includes(name));
  return (
    !isWhole(statement) ||
    ignoresThem ||
    RETURNS_AT_ONCE.test(body) ||
    UNWRITTEN.test(syntax.statements.blocks.findBody(statement)?.text ?? "")
  );
}

/** The finished functions and the constants that the tests use, and those that these use in turn. */
function findHelpers(
  task: HelpedTask,
  starter: string,
  tests: string,
  language: ReadableLanguage,
): Statement[] {
  const given = definitionsIn(starter, language);
  const entry = task.entryPoint?.split(".").at(-1) ?? openFunction(starter, language)?.name;
  const isEntry = ({ names }: Statement): boolean => names.some((name) => name === entry);
  // Code with nothing left to write is there to be mended or replaced.
  const hasGap =
    given.some((each) => isStub(each, language)) || (entry !== undefined && !given.some(isEntry));
  if (!hasGap || ASKS_FOR_CHANGES.test(`${task.statement} ${starter}`)) return [];
  const isFixed = (each: Statement): boolean =>
    each.kind === "function" ? !isStub(each, language) : each.kind === "action" && CONSTANT.test(each.shape);
  const isMentioned = ({ names }: Statement): boolean => names.some((name) => tests.includes(name));
  if (!given.some((each) => isFixed(each) && !isEntry(each) && isMentioned(each))) return [];
  // What shares a variable with the sample has to stay the sample's.
  const state = given
    .filter((each) => each.kind === "action" && !isFixed(each))
    .flatMap(({ names }) => names);
  const ofTests = definitionsIn(tests, language).flatMap((each) => (isFixed(each) ? each.names : []));
  const types = findStatements(starter, language.syntax).flatMap(({ kind, names }) =>
    kind === "type" ? names : [],
  );
  const asked = [...(task.statement ?? "").matchAll(ASKED_FOR)].flatMap((match) => match.slice(1));
  const taken = [entry, language.replies.main ?? "main", ...asked, ...ofTests, ...types];
  const candidates = given.filter(
    (each) =>
      isFixed(each) &&
      !each.names.some((name) => taken.includes(name)) &&
      !state.some((name) => each.needs.has(name)),
  );
  const used = new Set(findStatements(tests, language.syntax).flatMap(({ mentions }) => [...mentions]));
  const isUsed = ({ names }: Statement): boolean => names.some((name) => used.has(name));
  for (let count = 0; count < used.size; ) {
    count = used.size;
    for (const name of candidates.filter(isUsed).flatMap(({ mentions }) => [...mentions])) used.add(name);
  }
  return candidates.filter(isUsed);
}

/** Whether the sample has this very definition, and neither another nor an assignment to its name. */
function isKept(helper: Statement, own: Statement[], shape: string): boolean {
  const [name = ""] = helper.names;
  const squeezed = ({ text }: Statement): string => text.replace(/\s+/g, " ").trim();
  const assignments = (text: string): number =>
    text.split(new RegExp(String.raw`\b${name.replaceAll("$", "\\$")}\s*=(?![=>])`)).length;
  const [first, second] = own.filter(({ names }) => names.includes(name));
  return (
    first !== undefined &&
    second === undefined &&
    squeezed(first) === squeezed(helper) &&
    assignments(shape) === assignments(helper.shape)
  );
}
