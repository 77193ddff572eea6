/** Test code gets the helpers that the task gave, whatever a sample made of them. Python's harness does this itself. */
import { withUnixLineEnds } from "../../base/text.js";
import { type Dialect, dialectOf, sourceOf } from "../../languages/dialect.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { parseStatements, snippetsOf } from "./blocks.js";
import { bodyOf, withClosingBraces } from "./brace-statements.js";
import { openFunction } from "./entry-point.js";
import { namesIn, withNamesChanged } from "./names.js";
import { isWhole, type Statement } from "./statement.js";

type Task = Pick<TestPlan, "starter" | "statement" | "entryPoint">;

const ASKS_FOR_CHANGES =
  /\b(?:fix(?:es)?\b|bug|mend|modify|refactor|change\b|update\b|extend\b|rewrite|improve|optimi[sz]e|correct (?:it|the)\b)/i;
const UNWRITTEN = /\b(?:todo|fixme|implement|your (?:code|solution)|code here)/i;
const RETURNS_AT_ONCE = /^[\s{]*return\b\W*(?:new )?\w*\W*$/;
const ASKED_FOR =
  /\b(?:write|implement|complete|finish|make|define|fill in)(?: (?:a|the|both|functions?|methods?))* `?(\w+)[`()]*(?:,? and `?(\w+))?/gi;
const CONSTANT = /\b[A-Z][A-Z\d_]*\b[^=]*=\s*(?:-?[\d.][\w.+-]*|"+)\s*;?\s*$/;
const SUFFIX = "_ofTask";

/** The code and the tests to run. Nothing changes for a sample that left the helpers alone. */
export function withTaskHelpers(
  task: Task,
  tests: string,
  { code, language }: { code: string; language: string },
): { code: string; tests: string } {
  const dialect = dialectOf(language);
  // Tests that begin by closing the sample's function have no place for anything before them.
  if (!dialect || dialect === "python" || /^\s*\}/.test(tests)) return { code, tests };
  const starter = starterOf(task, dialect);
  const helpers = helpersOf(task, starter, tests, dialect);
  if (helpers.length === 0) return { code, tests };
  const own = definitionsIn(code, dialect);
  const { shape } = sourceOf(code, dialect);
  if (helpers.every((helper) => isKept(helper, own, shape))) return { code, tests };

  const names = helpers.flatMap((each) => each.names);
  const apart = (text: string): string =>
    withNamesChanged(sourceOf(text, dialect), names, (name, before, after) => {
      // A key, or one of the names that are imported.
      if (dialect === "javascript" && /[{,]\s*$/.test(before) && /^(?:\s*:|[\w$\s,:]*\})/.test(after))
        return name;
      const isMember = /(?:\.|->|\w::)\s*$/.test(before);
      const isOfSolution = dialect === "java" && !/\b(?!Solution\b)[A-Z]\w*\.$/.test(before);
      return isMember && !isOfSolution ? name : name + SUFFIX;
    });
  const copies = apart(helpers.map(({ text }) => text.trim()).join("\n"));
  const imports = parseStatements(starter, dialect)
    .filter(({ kind, shape }) => kind === "import" && !/^\s*package\b/.test(shape))
    .map(({ text }) => `${text.trim()}\n`)
    .join("");
  if (dialect !== "java")
    return { code, tests: `${imports}${copies}\n${apart(withoutModuleName(tests, names))}` };
  // Java's tests call them on the sample's class.
  const className = parseStatements(starter, dialect).findLast(({ members }) => members)?.names[0];
  const holder = parseStatements(code, dialect).find(
    ({ names, members }) => members && names[0] === className,
  );
  if (!holder?.text.endsWith("}")) return { code, tests };
  return {
    code: code.replace(holder.text, () => `${holder.text.slice(0, -1)}\n${copies}\n}`),
    tests: imports + apart(tests),
  };
}

/** JavaScript's tests may reach a helper through the name that they give to the sample's module. */
function withoutModuleName(tests: string, helpers: string[]): string {
  const module = /\b(\w+)(?: ?= ?require\(| from )["']\./.exec(tests)?.[1];
  if (!module) return tests;
  return tests.replace(new RegExp(String.raw`(?<![\w.])${module}\.(\w+)`, "g"), (text, name) =>
    helpers.includes(name) ? name : text,
  );
}

/** The starter code, or else the code that the statement shows. */
function starterOf({ starter = "", statement = "" }: Task, dialect: Dialect): string {
  const text = withUnixLineEnds(starter || statement);
  if (!text.includes("```")) return starter && withClosingBraces(text, dialect);
  const fenced = snippetsOf(text, dialect).filter(({ isFenced }) => isFenced);
  return fenced.map((each) => withClosingBraces(each.text, dialect)).join("\n");
}

function definitionsIn(code: string, dialect: Dialect): Statement[] {
  const statements = parseStatements(code, dialect);
  return dialect === "java" ? statements.flatMap(({ members }) => members ?? []) : statements;
}

/** A function that only stands in for one: it says so, returns a constant or a name, or uses none of its parameters. */
function isStub(statement: Statement): boolean {
  if (statement.kind !== "function") return false;
  const [, parameters = "", rest = ""] = /\(([^)]*)\)(.*)/s.exec(statement.shape) ?? [];
  const body = rest.replace(/^[^{]*?(?:\{|=>)/, "");
  const given = namesIn(parameters);
  const ignoresThem = given.length > 0 && !namesIn(body).some((name) => given.includes(name));
  return (
    !isWhole(statement) ||
    ignoresThem ||
    RETURNS_AT_ONCE.test(body) ||
    UNWRITTEN.test(bodyOf(statement)?.text ?? "")
  );
}

/** The finished functions and the constants that the tests use, and those that these use in turn. */
function helpersOf(task: Task, starter: string, tests: string, dialect: Dialect): Statement[] {
  const given = definitionsIn(starter, dialect);
  const entry = task.entryPoint?.split(".").at(-1) ?? openFunction(starter, dialect)?.name;
  const isEntry = ({ names }: Statement): boolean => names.some((name) => name === entry);
  // Code with nothing left to write is there to be mended or replaced.
  const hasGap = given.some(isStub) || (entry !== undefined && !given.some(isEntry));
  if (!hasGap || ASKS_FOR_CHANGES.test(`${task.statement} ${starter}`)) return [];
  const isFixed = (each: Statement): boolean =>
    each.kind === "function" ? !isStub(each) : each.kind === "action" && CONSTANT.test(each.shape);
  const isMentioned = ({ names }: Statement): boolean => names.some((name) => tests.includes(name));
  if (!given.some((each) => isFixed(each) && !isEntry(each) && isMentioned(each))) return [];
  // What shares a variable with the sample has to stay the sample's.
  const state = given
    .filter((each) => each.kind === "action" && !isFixed(each))
    .flatMap(({ names }) => names);
  const ofTests = definitionsIn(tests, dialect).flatMap((each) => (isFixed(each) ? each.names : []));
  const types = parseStatements(starter, dialect).flatMap(({ kind, names }) =>
    kind === "type" ? names : [],
  );
  const asked = [...(task.statement ?? "").matchAll(ASKED_FOR)].flatMap((match) => match.slice(1));
  const taken = [entry, "main", ...asked, ...ofTests, ...types];
  const candidates = given.filter(
    (each) =>
      isFixed(each) &&
      !each.names.some((name) => taken.includes(name)) &&
      !state.some((name) => each.needs.has(name)),
  );
  const used = new Set(parseStatements(tests, dialect).flatMap(({ mentions }) => [...mentions]));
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
