/** Blocks that open with a colon, and end where their indent does. */
import { bracketChange, outlineOf } from "../brackets.js";
import { indentWidth, isBalanced, type Piece, type Source, sliceOf, withIndent } from "../shape.js";
import type { Blocks } from "./rules.js";

/** Each is tried on the start of a line. */
export interface Indentation {
  /** No bracket can hold such a line, so it ends one that was left open. */
  freshStart: RegExp;
  /** A clause that belongs to the statement before it. */
  clause: RegExp;
  /** A line that belongs to the statement after it. */
  decorator: RegExp;
}

/** A line with those that continue it. */
export interface LogicalLine {
  /** Offsets of the whole line. */
  start: number;
  end: number;
  indent: number;
  /** Its shape, trimmed. */
  code: string;
}

export function indentedBlocks(rules: Indentation): Blocks {
  return {
    split: (source, most) =>
      groupLines(logicalLines(source.shape, rules), most, rules).map((lines, at, groups) =>
        sliceOf(
          source,
          groups[at - 1]?.at(-1)?.end ?? 0,
          at === groups.length - 1 ? undefined : lines.at(-1)?.end,
        ),
      ),
    findBody: (statement) => findBody(statement, rules),
    isClosed: isBalanced,
    isFinished: (shape) => !shape.endsWith(":"),
    close: ({ text }) => text,
    join: (starter, body, mask) => join(mask(starter), mask(body.replace(/^(?:[ \t]*\n)+/, "")), rules),
  };
}

export function logicalLines(shape: string, { freshStart }: Indentation): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let depth = 0;
  let continues = false;
  let start = 0;
  for (const line of shape.split("\n")) {
    const end = start + line.length;
    const last = lines.at(-1);
    if (freshStart.test(line)) depth = 0;
    if (last && (depth > 0 || continues)) last.end = end;
    else if (line.trim() !== "") lines.push({ start, end, indent: indentWidth(line), code: "" });
    depth = Math.max(0, depth + bracketChange(line));
    continues = line.endsWith("\\");
    start = end + 1;
  }
  for (const line of lines) line.code = shape.slice(line.start, line.end).replaceAll("\\\n", "  ").trim();
  return lines;
}

function groupLines(lines: LogicalLine[], most: number, { clause, decorator }: Indentation): LogicalLine[][] {
  const groups: LogicalLine[][] = [];
  let margin = lines[0]?.indent ?? 0;
  for (const line of lines) {
    const group = groups.at(-1);
    const follows = clause.test(line.code) || decorator.test(group?.at(-1)?.code ?? "");
    if (group && (line.indent > margin || follows || groups.length > most)) group.push(line);
    else groups.push([line]);
    margin = Math.min(margin, line.indent);
  }
  return groups;
}

function findBody(statement: Source, rules: Indentation): Piece | undefined {
  const head = logicalLines(statement.shape, rules).find(({ code }) => !rules.decorator.test(code));
  if (!head) return undefined;
  const colon = outlineOf(statement.shape.slice(head.start, head.end)).indexOf(":");
  return sliceOf(statement, (colon < 0 ? head.end : head.start + colon) + 1);
}

function join(starter: Source, body: Source, rules: Indentation): string[] {
  const last = logicalLines(starter.shape, rules).at(-1);
  const margin = /^[ \t]*/.exec(starter.text.slice(last?.start))?.[0] ?? "";
  // With no docstring to show it, the body's second line may show the indent.
  const indents = last?.code.endsWith(":")
    ? [`${margin}    `, /\n([ \t]+)\S/.exec(body.text)?.[1] ?? "\t"]
    : [margin];
  const asItIs = /^[ \t]/.test(body.text) ? [body.text] : [];
  const bodies = [...asItIs, ...indents.flatMap((indent) => indentings(body, indent))];
  return bodies.map((each) => `${starter.text.trimEnd()}\n${each}`);
}

/** Trimming a body strips its first line's indent; some tools strip every line's. */
function indentings(body: Source, indent: string): string[] {
  const first = indent + body.text.trimStart();
  return /^\s/.test(body.text) ? [first] : [first, withIndent(body, indent)];
}
