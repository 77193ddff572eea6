/** Pieces of `CheckRules` that several languages share. */
import { openBrackets } from "../../syntax/brackets.js";
import { FRAGMENT, type Value, type Variable } from "../../syntax/outline/outline.js";
import { BAD, type Source } from "../../syntax/shape.js";
import type { Use } from "../parts/checks.js";

/** Turns a table of lists of names around. */
export function byName<Key extends string>(table: Record<Key, string>): Map<string, Key> {
  return new Map(
    Object.entries<string>(table).flatMap(([key, names]) =>
      names.split(/\s+/).map((name) => [name, key as Key]),
    ),
  );
}

/** Without the dots that stand for code which was left out. */
export function withoutElisions(text: string): string {
  return text.replace(/^[ \t]*(?:\.\.\.|…)[ \t]*$/gm, "").replace(/\{ ?\.\.\. ?\}/g, "{}");
}

/** Puts a class around members that were shown without theirs. */
export function asMembers(text: string): string {
  return `class ${FRAGMENT} {${text}\n};`;
}

/** The start of the line on which an unfinished statement stands, and how many blocks are open before it. */
export function findCut({ text, shape }: Source, blockOpener?: string): { end: number; openBlocks: number } {
  const open = openBrackets(shape) ?? [];
  const unfinished = open.find((at) => shape[at] !== blockOpener) ?? shape.indexOf(BAD);
  const end = unfinished < 0 ? text.length : Math.max(0, text.lastIndexOf("\n", unfinished));
  return { end, openBlocks: open.filter((at) => at < end).length };
}

export function closeBraces(source: Source, closer = "}"): string {
  const { end, openBlocks } = findCut(source, "{");
  return source.text.slice(0, end) + `\n${closer}`.repeat(openBlocks);
}

/** The zero of a variable's type. `otherwise` is that of a type which is no number, boolean or string. */
export function findZero({ type = "" }: Variable, otherwise?: string): Value | undefined {
  let text = otherwise;
  if (/^(?:u?int\d*|long|short|float\d*|double)$/.test(type)) text = "0";
  if (/^bool(?:ean)?$/.test(type)) text = "false";
  if (/^(?:std::)?string$/.test(type)) text = '""';
  return text === undefined ? undefined : { text, kind: "literal" };
}

/** Where a `const` may hold any value, it is a constant if it is shared or is written out. */
export function isSharedOrLiteral({ role, isStatic, value }: Variable): boolean {
  return role === "global" || isStatic === true || (value?.items?.[0]?.value ?? value)?.kind === "literal";
}

/** Functions that scripts call without an import, and that are often methods too. */
export const USUAL_BUILT_INS =
  /^(?:eval|exec|compile|print|open|input|sum|min|max|abs|round|pow|map|filter|any|all|format|sorted|len|set|list|exit)$/;

/** Where a type is called to make a value. In `isinstance(x, list)` the name is only compared with. */
export function listImportedOrCalled({ kind, role, path, paths }: Use): string[] {
  if (kind === "library") return paths.flat();
  return role === "call" && kind === "free" ? path.slice(0, 1) : [];
}
