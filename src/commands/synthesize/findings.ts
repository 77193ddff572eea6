/** Static analysis for the calibration subset: the language's own linter if it has one, and checks on the syntax tree for every language. */

import { countLineBreaks } from "../../base/text.js";
import type { Program } from "../../edits/program.js";
import { openProgram } from "../../edits/variants.js";
import { languageNamed } from "../../languages/list.js";
import { countStatements, isJump, listAllStatements, listFunctions } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import { bare, contains, is, listNodes, type Span, within } from "../../syntax/program.js";
import { isWrite, listLocals, listVariables } from "../../syntax/scopes.js";
import { startsLine } from "../../syntax/splice.js";

import type { StaticFinding } from "./item.js";

type Check = (program: Program) => [place: Span, message: string][];

const MOST_FINDINGS = 50;
const DEEPEST_NESTING = 4;
const MOST_STATEMENTS = 40;

const unusedLocals: Check = (program) =>
  listLocals(program)
    .filter(({ name, kind }) => kind !== "parameter" && !name.startsWith("_"))
    .filter(({ uses }) => uses.every((use) => isWrite(program, use) && !isRead(use)))
    .map(({ name, declaration }) => [declaration, `The local \`${name}\` is never read`]);

/** A write such as `a[n++]` gives a value too. */
function isRead({ parent }: Node): boolean {
  return (
    is(parent, "update") && !is(parent, "statement") && !is(parent?.parent, "expressionStatement", "head")
  );
}

const particular: Check = (program) => program.rules.lint?.(program) ?? [];

const undefinedNames: Check = (program) =>
  (program.grammar.findUndefinedNames?.(program) ?? []).map((name) => [
    name,
    `\`${name.text}\` is not declared`,
  ]);

const changedGlobals: Check = (program) =>
  listVariables(program)
    .filter(({ owner, uses }) => !owner && uses.slice(1).some((use) => isWrite(program, use)))
    .map(({ name, declaration }) => [declaration, `\`${name}\` is shared state that functions change`]);

const sharedLines: Check = (program) =>
  listAllStatements(program)
    .filter((statement) => previousStatement(statement) && !startsLine(program, statement))
    .map((statement) => [statement, "Several statements stand on one line"]);

/** A `return`, a line that ends as statements do, or an assignment. */
const LIKE_CODE = /^\/\/\s*(return\b|\w.*(;|\+\+|--)$|[\w.[\]]+ ?[-+*:]?= )/;

const commentedCode: Check = (program) =>
  program.comments
    .filter(({ start, end }) => LIKE_CODE.test(program.source.slice(start, end)))
    .filter((comment) => listFunctions(program).some(({ body }) => contains(body, comment)))
    .map((comment) => [comment, "Code is commented out"]);

const unreachable: Check = (program) =>
  listAllStatements(program)
    .filter((statement) => isJump(previousStatement(statement)))
    .filter((statement) => !is(statement, "labelled", "function"))
    .map((statement) => [statement, "This statement can never run"]);

const confusableNames: Check = (program) =>
  listLocals(program)
    .filter(({ name }) => /^([lI1]{2,}|[Oo0]{2,})$/.test(name))
    .map(({ name, declaration }) => [declaration, `The name \`${name}\` is easy to misread`]);

const needlessBranches: Check = (program) =>
  listNodes(program, "if").flatMap((branch): ReturnType<Check> => {
    const [then, otherwise] = [childOf(branch, "consequence"), childOf(branch, "alternative")].map(
      wordsOfArm,
    );
    if (then === otherwise) return [[branch, "Both branches are the same"]];
    if (/^return (true|false)( ;)?$/i.test(then ?? "") && /^return (true|false)( ;)?$/i.test(otherwise ?? ""))
      return [[branch, "The condition could be returned as it is"]];
    const outer = statementAround(branch);
    const isRepeated =
      outer &&
      is(outer, "if") &&
      !previousStatement(branch) &&
      conditionText(outer) === conditionText(branch);
    return isRepeated ? [[branch, "This condition has just been checked"]] : [];
  });

const tangledFunctions: Check = (program) =>
  listFunctions(program).flatMap(({ node, statements }): ReturnType<Check> => {
    const size = countStatements(statements);
    const deep = within(node).find((each) => is(each, "statement") && measureNesting(each) > DEEPEST_NESTING);
    if (deep) return [[deep, `Loops and branches are nested more than ${DEEPEST_NESTING} deep`]];
    return size > MOST_STATEMENTS ? [[node, `This function has ${size} statements`]] : [];
  });

const WITH_LINTER = [unreachable, confusableNames, needlessBranches, tangledFunctions];
const WITHOUT_LINTER = [
  unusedLocals,
  particular,
  undefinedNames,
  changedGlobals,
  sharedLines,
  commentedCode,
  ...WITH_LINTER,
];

/** In the order of their lines. */
export async function findingsIn(source: string, languageName: string): Promise<StaticFinding[]> {
  const language = languageNamed(languageName);
  const program = language && (await openProgram({ source, language }));
  if (!program) return [];
  const { checker } = program.syntax;
  const onTree = (checker ? WITH_LINTER : WITHOUT_LINTER)
    .flatMap((check) => check(program).slice(0, MOST_FINDINGS))
    .map(([{ start }, message]) => ({ line: countLineBreaks(source.slice(0, start)) + 1, message }));
  const all = [...(checker?.lint(source) ?? []), ...onTree];
  const distinct = new Map(all.map((finding) => [`${finding.line} ${finding.message}`, finding]));
  return [...distinct.values()].sort((a, b) => a.line - b.line).slice(0, MOST_FINDINGS);
}

function previousStatement(statement: Node): Node | undefined {
  if (statement.field !== null) return undefined;
  const siblings = namedChildren(statement.parent);
  const previous = siblings[siblings.indexOf(statement) - 1];
  return previous && is(previous, "statement") ? previous : undefined;
}

function statementAround({ parent }: Node): Node | undefined {
  return parent && (is(parent, "statement") ? parent : statementAround(parent));
}

function conditionText(branch: Node): string {
  return bare(childOf(branch, "condition") ?? branch).text;
}

/** Its tokens, without those that only open and close it. */
function wordsOfArm(arm: Node | undefined): string | undefined {
  const leaves = arm && within(arm).filter(({ children }) => children.length === 0);
  return leaves
    ?.map(({ text }) => text.trim())
    .filter(Boolean)
    .join(" ")
    .replace(/^(else )?([:{] )?| }$/g, "");
}

/** An `else if` is no deeper than its `if`. */
function measureNesting(statement: Node): number {
  const outer = statementAround(statement);
  if (!outer) return 0;
  const isElseIf = statement.field === "alternative" || is(statement.parent, "else");
  const nests = (is(outer, "if") && !isElseIf) || is(outer, "loop");
  return measureNesting(outer) + Number(nests);
}
