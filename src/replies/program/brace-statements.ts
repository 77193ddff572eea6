import type { Dialect } from "../../languages/dialect.js";
import { sourceOf } from "../../languages/dialect.js";
import { openBrackets, outlineOf, type Source, sliceOf } from "../../syntax/shape.js";
import { HEAD_READERS } from "./brace-heads.js";
import { splitStatements } from "./brace-split.js";
import { namesCaptured, withNames } from "./names.js";
import { ELISION, isDefinition, type Statement, statementOf } from "./statement.js";
import { isBalanced } from "./well-formed.js";

type BraceDialect = Exclude<Dialect, "python">;

const LONGEST_HEAD = 1000;
const CHANGED = withNames(/(?:^|[;{})\n])[ \t]{0,40}(NAME)[.[]/g);
const DECLARED = withNames(
  /(?:(?<!\b(?:return|new|else|throw|case|in|of|typeof|range))(?<=[\w>\]])[ *&]{1,3}|\b(?:const|let|var) )(NAME)(?= ?(?:[,;:)]|=(?!=)|of\b|in\b))/g,
);
const LOCALS: Record<BraceDialect, RegExp[]> = {
  javascript: [
    /\b(?:const|let|var)\s+([\w$]+|[[{][\w\s,$]{0,200})/g,
    /\bfunction\b[\w\s*$]{0,80}\(([^()=]{0,200})/g,
    /\(([^()=]{0,200})\)\s{0,9}=>/g,
    /\b(\w{1,80}) ?=>/g,
  ],
  java: [DECLARED],
  cpp: [DECLARED],
  go: [/\b(\w{1,80}(?:, \w{1,80}){0,9}) :=/g, /\bvar (\w+)/g],
};
const PLACEHOLDER = /^(?:|\.\.\.|throw\b[^;]*;?|panic\("+\)|return(?: (?:null|nil|0|false|"")?)?;?)$/;

export function braceStatements(source: Source, dialect: BraceDialect, isMember = false): Statement[] {
  return splitStatements(source, dialect)
    .flatMap((piece) => (dialect === "go" ? withSingleImports(piece) : [piece]))
    .map((piece) => read(piece, dialect, isMember));
}

function read(piece: Source, dialect: BraceDialect, isMember: boolean): Statement {
  const code = sliceOf(piece, piece.shape.search(/\S/), piece.shape.trimEnd().length);
  const outline = outlineOf(code.shape);
  // The end of a long body is kept, since readers look at what follows it.
  const short = outline.length > LONGEST_HEAD ? outline.replace(/\{ +/g, "{") : outline;
  const head = { ...sliceOf(code, 0, LONGEST_HEAD), outline: short.slice(0, LONGEST_HEAD) };
  const reading = HEAD_READERS[dialect](head, isMember);
  const isUnfinished =
    dialect === "java" || dialect === "cpp"
      ? !/^#|[;}:]$/.test(outline)
      : /[=,.(+]$|^func [^{]*$/.test(outline.slice(-LONGEST_HEAD));
  const statement = statementOf(
    piece,
    {
      ...reading,
      changes: reading.changes ?? namesCaptured(code.shape, CHANGED),
      locals: namesCaptured(code.shape, ...LOCALS[dialect]),
      isBroken: !isBalanced(code.shape) || isUnfinished,
    },
    dialect,
  );
  const body = isDefinition(statement) ? bodyOf(code) : undefined;
  if (!body) return statement;
  const isStub = statement.kind === "function" && PLACEHOLDER.test(body.shape.trim());
  return {
    ...statement,
    isPartial: isStub || ELISION.test(body.text) || /^[ \t]*\.\.\.[ \t]*$/m.test(body.shape),
    members: statement.kind === "type" && !isMember ? braceStatements(body, dialect, true) : undefined,
  };
}

/** What stands in the last pair of outermost braces. The closing one may be missing. */
export function bodyOf(source: Source): (Source & { start: number }) | undefined {
  const outline = outlineOf(source.shape);
  const start = outline.lastIndexOf("{") + 1;
  const end = outline.indexOf("}", start);
  return start === 0 ? undefined : { ...sliceOf(source, start, end < 0 ? undefined : end), start };
}

/** Go refuses an import that is repeated or unused, so each must be able to go alone. */
function withSingleImports(piece: Source): Source[] {
  if (!/^\s*import\s*\(/.test(piece.shape) || !isBalanced(piece.shape)) return [piece];
  return [...piece.shape.matchAll(/(?:(?<![\w.])[\w.]+ +)?"+/g)].map(({ 0: { length }, index }) =>
    sourceOf(`\nimport ${piece.text.slice(index, index + length)}`, "go"),
  );
}

/** The code with the closing braces that it lacks. If anything else is open, it was cut off, and stays as it is. */
export function withClosingBraces(code: string, dialect: Dialect): string {
  const { shape } = sourceOf(code, dialect);
  const open = openBrackets(shape) ?? [];
  if (dialect === "python" || open.length === 0 || open.some((at) => shape[at] !== "{")) return code;
  // Closing a loop that stops midway could give a function with no `return`, which C++ may pass by luck.
  const heads = open.map(
    (at) =>
      shape
        .slice(Math.max(0, at - 200), at)
        .trimEnd()
        .split("\n")
        .at(-1) ?? "",
  );
  const isInBlock = heads.some((head) => /\b(?:if|else|for|while|switch|do|try)\b/.test(head));
  if (isInBlock && !/\breturn [^;{}]+;?[\s}]*$/.test(shape.trimEnd().slice(-500))) return code;
  const closers = open.map((at) => {
    const isType = /\b(?:class|struct)\b[^;(){}]*$/.test(shape.slice(Math.max(0, at - 200), at));
    return dialect === "cpp" && isType ? "\n};" : "\n}";
  });
  return `${code.trimEnd()}${closers.reverse().join("")}\n`;
}
