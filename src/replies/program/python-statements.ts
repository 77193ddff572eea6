import { outlineOf, type Source, sliceOf } from "../../syntax/shape.js";
import { namesCaptured, namesIn, unqualifiedNamesIn, withNames } from "./names.js";
import { type LogicalLine, logicalLines, OPENS_BLOCK } from "./python-lines.js";
import { ELISION, MOST_STATEMENTS, type Reading, type Statement, statementOf } from "./statement.js";
import { isPython } from "./well-formed.js";

const DEFINITION = withNames(/^(?:async\s+)?(def|class)\s+(NAME)/);
const IMPORT = /^(?:from\s+\S+\s+)?import\b([^;]*)$/;
const PLACEHOLDER = /^(?:[a-z]{0,2}"+|pass|\.\.\.|raise NotImplementedError.*|return(?: None)?)$/;
const CHANGED = withNames(/^(?:del\s+)?(NAME)\s*[.[]/g);
const BOUND_INSIDE = [
  /\bfor\s([^\n:]{1,200}?)\sin\b/g,
  withNames(/\bas\s+(NAME)/g),
  withNames(/(NAME)\s*:=/g),
];
const PARAMETER = withNames(/[(,]\s*\*{0,2}(NAME)(?=\s*[,:=)])/g);

/** `isOpen` says that the text may have been cut off. */
export function pythonStatements(source: Source, isOpen: boolean): Statement[] {
  return grouped(logicalLines(source.shape)).map((lines, at, groups) => {
    const isLast = at === groups.length - 1;
    const piece = sliceOf(source, groups[at - 1]?.at(-1)?.end ?? 0, isLast ? undefined : lines.at(-1)?.end);
    const reading = read(source, lines, isOpen && isLast);
    reading.isPartial ||=
      reading.kind !== "action" && ELISION.test(piece.text.slice(piece.shape.search(/\S/)));
    return statementOf(piece, { ...reading, isBroken: !isPython(piece) }, "python");
  });
}

function grouped(lines: LogicalLine[]): LogicalLine[][] {
  const groups: LogicalLine[][] = [];
  let margin = lines[0]?.indent ?? 0;
  for (const line of lines) {
    const group = groups.at(-1);
    const follows = /^(?:else|elif|except|finally)\b/.test(line.code) || group?.at(-1)?.code.startsWith("@");
    if (group && (line.indent > margin || follows || groups.length > MOST_STATEMENTS)) group.push(line);
    else groups.push([line]);
    margin = Math.min(margin, line.indent);
  }
  return groups;
}

function read(source: Source, lines: LogicalLine[], isOpen: boolean, isMember = false): Reading {
  const headAt = lines.findIndex(({ code }) => !code.startsWith("@"));
  const head = lines[headAt]?.code ?? "";
  const body = lines.slice(headAt + 1);
  const [, keyword, name = ""] = DEFINITION.exec(head) ?? [];
  const bound = lines.flatMap(({ code }) => boundBy(code));
  const changed = lines.flatMap(({ code }) =>
    simpleStatements(code).flatMap((part) => namesCaptured(part, CHANGED)),
  );
  if (IMPORT.test(head) && body.length === 0)
    return { kind: "import", names: /__future__/.test(head) ? [] : bound };
  if (!keyword) return { kind: "action", names: bound, changes: changed };

  const globals = new Set(lines.flatMap(({ code }) => namesCaptured(code, /^global\s(.*)/g)));
  const locals = new Set([...bound, ...lines.flatMap(({ code }) => parametersOf(code))]);
  for (const outer of globals) locals.delete(outer);
  const common = {
    names: [name],
    locals: [...locals],
    changes: [...globals, ...changed.filter((changedName) => !locals.has(changedName))],
    isImplicit: headAt > 0 && !/^@(?:pytest|functools|lru_cache|cache|dataclass)/.test(lines[0]?.code ?? ""),
  };
  if (keyword === "def") {
    const inline = simpleStatements(head).slice(1);
    const isStub = [...inline, ...body.map(({ code }) => code)].every((code) => PLACEHOLDER.test(code));
    const isElided = body.some(({ code }) => code === "...");
    return { ...common, kind: "function", isPartial: isStub || isElided || (isOpen && !endsWell(body)) };
  }
  const members = (isMember ? [] : grouped(body)).map((member, at, all) =>
    statementOf(
      sliceOf(source, member[0]?.start ?? 0, member.at(-1)?.end),
      read(source, member, isOpen && at === all.length - 1, true),
      "python",
    ),
  );
  const isPartial = body.every(({ code }) => PLACEHOLDER.test(code));
  // A method's name is no variable of the methods beside it.
  const methods = new Set(members.flatMap(({ names }) => names));
  return { ...common, kind: "type", members, isPartial, locals: [...locals].filter((n) => !methods.has(n)) };
}

/** Whether the last statement returns on every path that gets so far. */
function endsWell(body: LogicalLine[]): boolean {
  const last = body.at(-1);
  if (!last) return true;
  const clause = body.findLast(({ indent }) => indent === body[0]?.indent)?.code ?? "";
  return /^(?:return\s+\S|raise\b)/.test(last.code) && /^(?:return|raise|else|except)\b/.test(clause);
}

/** The parts of `if a: b = 1; c = 2`. */
function simpleStatements(code: string): string[] {
  const outline = outlineOf(code);
  const colon = OPENS_BLOCK.test(code) ? outline.search(/:(?!=)/) : -1;
  const ends = [colon, ...[...outline.matchAll(/;/g)].map(({ index }) => index), code.length];
  return ends.map((end, at) => code.slice((ends[at - 1] ?? -1) + 1, Math.max(0, end)).trim()).filter(Boolean);
}

function boundBy(code: string): string[] {
  return simpleStatements(code).flatMap((part) => {
    const imported = IMPORT.exec(part)?.[1];
    if (imported !== undefined)
      return imported.split(",").flatMap((item) => namesIn(item.split(/\bas\b/).at(-1) ?? "").slice(0, 1));
    const defined = DEFINITION.exec(part)?.[2];
    return defined ? [defined] : [...assignedBy(part), ...namesCaptured(part, ...BOUND_INSIDE)];
  });
}

function assignedBy(code: string): string[] {
  const last = [...outlineOf(code).matchAll(/(?<![=!<>:])=(?!=)|<<=|>>=/g)].at(-1);
  if (!last || OPENS_BLOCK.test(code.replace(/^(?:match|case)/, ""))) return [];
  const targets = code.slice(0, last.index).split(/:|\blambda\b/)[0] ?? "";
  // `a[i] = 1` and `a.b = 1` bind nothing.
  return unqualifiedNamesIn(targets.replace(/(?<!\w)\w+(?:\.\w+|[[(][^=]{0,200}?[\])]+)+/g, " "));
}

function parametersOf(code: string): string[] {
  const declared = /^(?:async\s+)?def\b/.test(code) ? outlineOf(code.slice(code.indexOf("(") + 1)) : "";
  const list = declared.slice(0, declared.indexOf(")") + 1);
  return [...namesCaptured(`(${list}`, PARAMETER), ...namesCaptured(code, /\blambda\b([\w\s,*]{0,200}):/g)];
}
