import { outlineOf } from "../../syntax/brackets.js";
import { namesCaptured, namesIn, unqualifiedNamesIn, withNames } from "../../syntax/names.js";
import { indentedBlocks, type LogicalLine, logicalLines } from "../../syntax/statements/indented.js";
import { ELISION, type Reading, type StatementRules } from "../../syntax/statements/rules.js";
import { INDENTATION, isPython, OPENS_BLOCK } from "./lines.js";

const DEFINITION = withNames(/^(?:async\s+)?(?<keyword>def|class)\s+(?<name>NAME)/);
const IMPORT = /^(?:from\s+\S+\s+)?import\b([^;]*)$/;
const PLACEHOLDER = /^(?:[a-z]{0,2}"+|pass|\.\.\.|raise NotImplementedError.*|return(?: None)?)$/;
const CHANGED = withNames(/^(?:del\s+)?(NAME)\s*[.[]/g);
const BOUND_INSIDE = [
  /\bfor\s([^\n:]{1,200}?)\sin\b/g,
  withNames(/\bas\s+(NAME)/g),
  withNames(/(NAME)\s*:=/g),
];
const PARAMETER = withNames(/[(,]\s*\*{0,2}(NAME)(?=\s*[,:=)])/g);

export const statements: StatementRules = {
  blocks: indentedBlocks(INDENTATION),
  read(_head, { whole, isMember, mayBeCut, isUnchecked }) {
    const reading = read(logicalLines(whole.shape, INDENTATION), { mayBeCut });
    if (isMember || isUnchecked) return { ...reading, isBroken: false };
    const isElided = reading.kind !== "action" && ELISION.test(whole.text.slice(whole.shape.search(/\S/)));
    return { ...reading, isPartial: reading.isPartial || isElided, isBroken: !isPython(whole) };
  },
};

function read(lines: LogicalLine[], { mayBeCut }: { mayBeCut: boolean }): Reading {
  const headAt = lines.findIndex(({ code }) => !code.startsWith("@"));
  const head = lines[headAt]?.code ?? "";
  const body = lines.slice(headAt + 1);
  const { keyword, name = "" } = DEFINITION.exec(head)?.groups ?? {};
  const bound = lines.flatMap(({ code }) => boundBy(code));
  const changed = lines.flatMap(({ code }) =>
    simpleStatements(code).flatMap((part) => namesCaptured(part, CHANGED)),
  );
  if (/^from\s+__future__\b/.test(head)) return { kind: "import", names: [], mustLead: true };
  if (IMPORT.test(head) && body.length === 0) return { kind: "import", names: bound };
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
    return { ...common, kind: "function", isPartial: isStub || isElided || (mayBeCut && !endsWell(body)) };
  }
  const isPartial = body.every(({ code }) => PLACEHOLDER.test(code));
  // A method's name is no variable of the methods beside it.
  const methods = new Set(
    body.flatMap(({ code, indent }) => (indent === body[0]?.indent ? boundBy(code) : [])),
  );
  return { ...common, kind: "type", isPartial, locals: [...locals].filter((n) => !methods.has(n)) };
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
    const defined = DEFINITION.exec(part)?.groups?.name;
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
