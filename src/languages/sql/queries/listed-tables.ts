/** Tables that prose gives with a list of their columns, such as `orders(id, total)`. */
import { closerAt, splitOutside } from "../../../syntax/brackets.js";
import { syntax } from "../syntax.js";
import { readType, type SketchedTable } from "./sketched-table.js";

const MOST_TRIED = 500;
const IN_BRACKETS = /\b(?<name>[a-z_]\w*)(?<gap>(?: table)?:? ?)\(/gi;
/** Each is followed by the columns, on its line or in a list below. */
const HEADINGS = [
  /\btable:? (?:called |named )?(?<name>\w+),?\s+(?:(?:with|has|having|that has|which has|contains) (?:the )?(?:following )?)?(?:columns|fields)\b\s?[:=]?/gi,
  /\b(?<name>\w+)(?: table)? (?:with|has|having|that has|contains) (?:the )?(?:following )?(?:columns|fields)\b:?/gi,
  /\btable:? (?<name>\w+) ?:?(?=\s*\n\s*[-•] )|\btable (?<other>\w+):/gi,
  /\b(?<name>\w+) table ?:|^[-•] (?<other>\w+):(?= \w+, )/gim,
];
const COLUMN = /^(?<name>[\p{L}_][\p{L}\w]*)(?<type>(?:[\s:(].*)?)$/su;
const REMARK =
  /^\W*(?:$|PK\b|FK\b|primary\b|foreign\b|references\b|unique\b|nullable\b|not null\b)|^\s*(?:\(|->|→)/i;
const NO_TABLE =
  /^(?:count|sum|avg|min|max|round|coalesce|ifnull|concat|date|year|month|substr|varchar|decimal|enum|columns?|fields?|tables?|key|returns?|output|the|a|an|it|that|which|of|following)$/i;

export function findListedTables(statement: string): SketchedTable[] {
  const text = statement.replace(/[`"]|\*\*/g, "").replace(/^([ \t]*)\* /gm, "$1- ");
  const headed = HEADINGS.flatMap((heading) =>
    findFirst(text, heading).map(({ 0: { length }, index, groups = {} }) =>
      readTable(
        groups.name ?? groups.other ?? "",
        splitList(text.slice(index + length, index + length + 2000)),
      ),
    ),
  );
  const bracketed = findFirst(text, IN_BRACKETS).map(({ 0: { length }, index, groups = {} }) => {
    const { name = "", gap = "" } = groups;
    const open = index + length - 1;
    const items = splitItems(text.slice(open + 1, Math.max(open, closerAt(text, open))));
    // With a space before it, a bracket is more often an aside.
    const lead = text.slice(Math.max(0, index - 12), index);
    const isTable =
      gap === "" || gap.includes("table") || /(?:^|\n\W*|tables?:? |\)(?:,|;| and|, and) |: )$/i.test(lead);
    const hasId = items.some((item) => /^(?:\w+_)?id\b/i.test(item));
    // As in `id (INT, PK)`.
    const isColumn = gap !== "" && items.every((item) => readType(item) || REMARK.test(item));
    return (isTable || hasId) && !isColumn && (items.length > 1 || gap === "")
      ? readTable(name, items)
      : undefined;
  });
  return [...headed, ...bracketed].filter((table) => table !== undefined);
}

function findFirst(text: string, pattern: RegExp): RegExpExecArray[] {
  return [...text.matchAll(pattern)].slice(0, MOST_TRIED);
}

function splitList(rest: string): string[] {
  const bullets = /^[ \t]*(?:\n[ \t]*[-•] .*)+/.exec(rest.replace(/^\s*\n/, "\n"))?.[0];
  if (bullets)
    return bullets
      .split(/\n[ \t]*[-•] /)
      .slice(1)
      .map((item) => item.replace(/ [-–—] /, ": ").trim());
  const line = rest.trimStart();
  if (/^[([]/.test(line)) return splitItems(line.slice(1, Math.max(0, closerAt(line, 0))));
  const items = splitItems((line.split(/[.;](?:\s|$)|\n/, 1)[0] ?? "").replace(/,? and /g, ", "));
  // The sentence may go on after the list.
  const end = items.findIndex((item) => !readColumn(item));
  return end < 0 ? items : items.slice(0, end);
}

function splitItems(list: string): string[] {
  return splitOutside(list, ",").filter((item) => !/^(?:\*|\.\.\.|…|etc\.?)$/.test(item));
}

function readTable(name: string, items: string[]): SketchedTable | undefined {
  const columns = items.map(readColumn).filter((column) => column !== undefined);
  const isName = !NO_TABLE.test(name) && !syntax.keywords.has(name.toLowerCase());
  const distinct = new Set(columns.map((column) => column.name.toLowerCase())).size;
  return isName && distinct > 0 && distinct === items.length ? { name, columns } : undefined;
}

function readColumn(item: string): SketchedTable["columns"][number] | undefined {
  const { name, type = "" } = COLUMN.exec(item)?.groups ?? {};
  return name && (readType(type) || REMARK.test(type) || type.startsWith(":"))
    ? { name, type: type.trim() }
    : undefined;
}
