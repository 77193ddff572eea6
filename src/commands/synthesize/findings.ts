/** Static analysis for the calibration subset: Ruff for Python, and checks on the syntax tree for every language. */
import { countLineBreaks } from "../../base/text.js";
import type { Span } from "../../edits/edit.js";
import { functionsOf, isStatement, sizeOf, statementsOf } from "../../edits/functions.js";
import { JUMPS } from "../../edits/grammar.js";
import { isWrite, localsOf, variablesOf } from "../../edits/scopes.js";
import { startsLine } from "../../edits/splice.js";
import { bare, contains, type Node, nodesOf, type Program, within } from "../../edits/tree.js";
import { openProgram } from "../../edits/variants.js";
import type { ParsedLanguage } from "../../languages/dialect.js";
import { pythonLint } from "../../languages/python/ruff.js";
import { unboundNames } from "../../scorers/evidence/inspect/javascript-names.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import type { StaticFinding } from "./item.js";

type Check = (program: Program) => [place: Span, message: string][];

const MOST_FINDINGS = 50;
const DEEPEST_NESTING = 4;
const MOST_STATEMENTS = 40;

const unusedLocals: Check = (program) =>
  localsOf(program)
    .filter(({ name, kind }) => kind !== "parameter" && !name.startsWith("_"))
    .filter(({ uses }) => uses.every((use) => isWrite(program, use) && !isRead(use)))
    .map(({ name, declaration }) => [declaration, `The local \`${name}\` is never read`]);

/** A write such as `a[n++]` gives a value too. */
function isRead({ parent }: Node): boolean {
  return parent?.type === "update_expression" && parent.parent?.type !== "expression_statement";
}

const unusedImports: Check = (program) =>
  nodesOf(program, "import_declaration").flatMap((declaration) => {
    const name = program.dialect === "java" ? /\.(\w+);$/.exec(declaration.text)?.[1] : undefined;
    const uses = program.nodes.filter(({ text, children }) => children.length === 0 && text === name);
    return uses.length === 1 ? [[declaration, `\`${name}\` is imported but never used`]] : [];
  });

const undefinedNames: Check = ({ dialect, root, source }) =>
  dialect === "javascript"
    ? unboundNames(root, source).map((name) => [
        name,
        `\`${source.slice(name.start, name.end)}\` is not declared`,
      ])
    : [];

const changedGlobals: Check = (program) =>
  variablesOf(program)
    .filter(({ owner, uses }) => !owner && uses.slice(1).some((use) => isWrite(program, use)))
    .map(({ name, declaration }) => [declaration, `\`${name}\` is shared state that functions change`]);

const sharedLines: Check = (program) =>
  statementsOf(program)
    .filter((statement) => previousStatement(statement) && !startsLine(program, statement))
    .map((statement) => [statement, "Several statements stand on one line"]);

/** A `return`, a line that ends as statements do, or an assignment. */
const LIKE_CODE = /^\/\/\s*(return\b|\w.*(;|\+\+|--)$|[\w.[\]]+ ?[-+*:]?= )/;

const commentedCode: Check = (program) =>
  program.comments
    .filter(({ start, end }) => LIKE_CODE.test(program.source.slice(start, end)))
    .filter((comment) => functionsOf(program).some(({ body }) => contains(body, comment)))
    .map((comment) => [comment, "Code is commented out"]);

const unreachable: Check = (program) =>
  statementsOf(program)
    .filter((statement) => JUMPS.has(previousStatement(statement)?.type ?? ""))
    .filter(({ type }) => !/^(case|labeled)_statement$|^function_/.test(type))
    .map((statement) => [statement, "This statement can never run"]);

const confusableNames: Check = (program) =>
  localsOf(program)
    .filter(({ name }) => /^([lI1]{2,}|[Oo0]{2,})$/.test(name))
    .map(({ name, declaration }) => [declaration, `The name \`${name}\` is easy to misread`]);

const needlessBranches: Check = (program) =>
  nodesOf(program, "if_statement").flatMap((branch): ReturnType<Check> => {
    const [then, otherwise] = [childOf(branch, "consequence"), childOf(branch, "alternative")].map(
      wordsOfArm,
    );
    if (then === otherwise) return [[branch, "Both branches are the same"]];
    if (/^return (true|false)( ;)?$/i.test(then ?? "") && /^return (true|false)( ;)?$/i.test(otherwise ?? ""))
      return [[branch, "The condition could be returned as it is"]];
    const outer = statementAround(branch);
    const isRepeated =
      outer?.type === "if_statement" &&
      !previousStatement(branch) &&
      conditionOf(outer) === conditionOf(branch);
    return isRepeated ? [[branch, "This condition has just been checked"]] : [];
  });

const tangledFunctions: Check = (program) =>
  functionsOf(program).flatMap(({ node, statements }): ReturnType<Check> => {
    const size = sizeOf(statements);
    const deep = within(node).find((each) => isStatement(each) && nestingOf(program, each) > DEEPEST_NESTING);
    if (deep) return [[deep, `Loops and branches are nested more than ${DEEPEST_NESTING} deep`]];
    return size > MOST_STATEMENTS ? [[node, `This function has ${size} statements`]] : [];
  });

const WITH_RUFF = [unreachable, confusableNames, needlessBranches, tangledFunctions];
const WITHOUT_RUFF = [
  unusedLocals,
  unusedImports,
  undefinedNames,
  changedGlobals,
  sharedLines,
  commentedCode,
  ...WITH_RUFF,
];

/** In the order of their lines. */
export async function findingsIn(source: string, language: ParsedLanguage): Promise<StaticFinding[]> {
  const program = await openProgram({ source, language });
  if (!program) return [];
  const isPython = language === "python";
  const onTree = (isPython ? WITH_RUFF : WITHOUT_RUFF)
    .flatMap((check) => check(program).slice(0, MOST_FINDINGS))
    .map(([{ start }, message]) => ({ line: countLineBreaks(source.slice(0, start)) + 1, message }));
  const all = [...(isPython ? pythonLint(source) : []), ...onTree];
  const distinct = new Map(all.map((finding) => [`${finding.line} ${finding.message}`, finding]));
  return [...distinct.values()].sort((a, b) => a.line - b.line).slice(0, MOST_FINDINGS);
}

function previousStatement(statement: Node): Node | undefined {
  if (statement.field !== null) return undefined;
  const siblings = namedChildren(statement.parent);
  const previous = siblings[siblings.indexOf(statement) - 1];
  return previous && isStatement(previous) ? previous : undefined;
}

function statementAround({ parent }: Node): Node | undefined {
  return parent && (isStatement(parent) ? parent : statementAround(parent));
}

function conditionOf(branch: Node): string {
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
function nestingOf(program: Program, statement: Node): number {
  const outer = statementAround(statement);
  if (!outer) return 0;
  const isElseIf = statement.field === "alternative" || statement.parent?.type === "else_clause";
  const nests = (outer.type === "if_statement" && !isElseIf) || program.grammar.loops.has(outer.type);
  return nestingOf(program, outer) + Number(nests);
}
